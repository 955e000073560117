"""Everyday ways to speak of truth and lies: rules, statements, and how someone speaks on other days."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.forms.claims import DO, WILL_NOT, denied, doing
from reason_engine.encoders.language.forms.core import (
    AND,
    DO_NOT,
    HAS,
    IS,
    IS_NOT,
    STATEMENTS,
    being,
    listed,
    some,
)
from reason_engine.encoders.language.forms.people import ALL_PEOPLE, EXCEPT
from reason_engine.encoders.language.limits import MAX_STATEMENTS
from reason_engine.encoders.language.parser import Form
from reason_engine.encoders.language.syntax import EVERY, Bounds, Claim, Group, RuleLine, StatementIs, Which
from reason_engine.encoders.language.tokens import Refusal
from reason_engine.model.puzzle import Manner

_SAY, _SAYS = "(say|claim / tell you|me|us)", "say|says|said"
_TELL, _TOLD = "tell|tells|speak|speaks", "told|spoke|spoken"
_LIES = "([the|only] lies / a lie|falsehood|fib / falsely|falsehoods|fibs)"
_TRUTH = "([only] the truth / truthfully|truly)"
_DID_NOT, _DOES_NOT = "(did not / didn't)", "(do|does not / don't|doesn't)"
_OTHERWISE = "(otherwise / on [all|every] [the] other day|days / [on] the rest of the week|time)"


def _by_truth(truth: bool) -> Manner:
    return Manner.TELLS_TRUTH if truth else Manner.LIES


def _turns(who: s.Named, first: RuleLine, second: RuleLine) -> s.Rules:
    return s.Rules(tuple(_spanned(replace(each, who=who), each) for each in (first, second)))


def _spanned(line: RuleLine, like: RuleLine) -> RuleLine:
    line.span = like.span
    return line


def _together(rules: tuple[RuleLine | s.Rules, ...]) -> s.Rules:
    first, *later = lines = tuple(line for each in rules for line in getattr(each, "lines", [each]))
    fronted = getattr(first, "when", None) and first.who and first.when.span.start < first.who.span.start
    if fronted and not all(getattr(each, "when", None) for each in later):
        raise Refusal("the day may cover the second rule too, or not", "Give each rule its day.")
    return s.Rules(lines)


def _counts(counts: tuple[s.Making, ...]) -> s.Predicate:
    return doing(counts[0] if len(counts) == 1 else s.Several("and", tuple(map(doing, counts))))


def _so_many(amount: s.Amount, count: s.StatementCount, truth: bool) -> s.StatementCount:
    return replace(count, amount=amount, truth=truth)


def _statements(
    owner: s.Person | None, which: Literal["other", "before", "after"] | None, size: int | None
) -> s.StatementCount:
    return s.StatementCount(EVERY, owner, True, size, which or "")


def _numbered(numbers: Sequence[int], owner: s.Person | None = None) -> tuple[Which, ...]:
    """A number past what any file has makes one statement that is not there."""
    return tuple(Which(owner, each) for each in (numbers if len(numbers) < MAX_STATEMENTS else [s.MANY]))


def _of_each(owners: tuple[s.Person, ...]) -> tuple[Which, ...]:
    return tuple(Which(owner, None) for owner in owners)


def _are(ones: tuple[Which, ...], truth: bool) -> tuple[StatementIs, ...]:
    return tuple(StatementIs(each, truth) for each in ones)


TESTIMONY_FORMS = [
    # Who speaks
    Form("speakers", "<name> / [the] statement on|of <name> / <name> 's statement"),
    Form("speakers", listed("name", "and"), lambda people: Group(listed=people)),
    # Rules
    Form("rule", "<new_rule>"),
    Form("rule", f"{{<one_rule> (([,] {AND}|while|whereas / ,|;) <one_rule>)+}}", _together),
    Form("one_rule", "<new_rule>"),
    Form("new_rule", "<who> always do|does", lambda who: s.EchoedRule(who, True)),
    Form("new_rule", "[the] <kind> do", lambda who: s.EchoedRule(who, True)),
    Form("new_rule", "[the] <kind> (do not / don't)", lambda who: s.EchoedRule(who, False)),
    Form(
        "new_rule",
        "[the] <kind> (do not / don't) [ever] <tell> [<condition>]",
        lambda who, truth, when: RuleLine(who, _by_truth(not truth), when),
    ),
    Form("new_rule", "<who> never do|does", lambda who: s.EchoedRule(who, False)),
    Form("one_rule", "<who> [always] <manner> [when <sentence>]", RuleLine),
    Form("new_rule", "<who> [always] <manner> !when <condition>", RuleLine),
    Form("new_rule", f"<who> <turn> {AND}|,|; ([he|she|they] <turn> / <other_turn>)", _turns),
    Form(
        "new_rule",
        "&on <condition> [,] <who> [always] <manner>",
        lambda when, who, how: RuleLine(who, how, when),
    ),
    Form("turn", "[always] <manner> <condition>", lambda *parts: RuleLine(None, *parts)),
    Form(
        "other_turn",
        f"[he|she|they] <manner> {_OTHERWISE} / {_OTHERWISE} [,] [he|she|they] <manner>",
        lambda how: RuleLine(None, how, None),
    ),
    Form("condition", "[,] when|if|whenever <sentence>"),
    Form("condition", f"on (<days> / {listed('value', 'or')})", lambda days: s.Setting(None, True, days)),
    Form("condition", "[,] (unless <sentence> / except <condition>)", s.Denial),
    Form("days", f"{{<value>}} / {listed('value', 'and')}"),
    Form("who", "a|an|each|any <kind> / [all] [the] <narrowed> / <listing>"),
    Form("who", "<description>", lambda described: described.group),
    Form("who", "everyone|everybody|anyone {<modifier>+}", lambda such: Group(such=such)),
    Form("who", f"{ALL_PEOPLE} {EXCEPT} <people>", lambda people: Group(but=people)),
    Form("who", "[all] the (others / rest) / all others / anyone else", lambda: None),
    Form("manner", f"{IS} [always] [a] (liar|liars|untruthful|dishonest)", lambda: Manner.LIES),
    Form(
        "manner",
        f"{IS} [always] [a] (truth-teller|truth-tellers|truthteller|truthtellers|honest|truthful"
        " / truth teller)",
        lambda: Manner.TELLS_TRUTH,
    ),
    Form(
        "manner",
        "(can|might / sometimes) lie|lies / may|can [either] (lie or tell the truth / tell the truth or lie)"
        " / may|can (say anything / do either)",
        lambda: Manner.MAY_LIE,
    ),
    Form(
        "habit",
        f"(speak|speaks the truth / [only] {_TELL} only the truth / only {_TELL} the truth"
        f" / {_TELL} truthfully|truly / never (lies|lie / {_TELL} {_LIES}))",
        lambda: Manner.TELLS_TRUTH,
    ),
    Form("habit", f"[only] {_TELL} {_LIES} / only lie|lies / never {_TELL} {_TRUTH}", lambda: Manner.LIES),
    # How someone speaks, and has spoken
    Form("predicate", f"{_DOES_NOT} [always] <habit>", lambda manner: denied(doing(s.Habit(manner)))),
    Form("predicate", "(do|does|will / will always / also) <habit>", lambda manner: doing(s.Habit(manner))),
    Form("predicate", f"{_DID_NOT} <tell>", lambda truth: denied(doing(s.Telling(truth)))),
    Form("predicate", "did <tell>", lambda truth: doing(s.Telling(truth))),
    Form("doing", "<told>", lambda truth: doing(s.Telling(truth))),
    Form(
        "predicate",
        f"[{HAS}] (never {_TOLD} {_TRUTH} / {_TOLD} (only / nothing but) lies / only {_TOLD} lies)",
        lambda: doing(s.Making(s.NONE, True)),
        1,
    ),
    Form("tell", f"{_TELL} {_TRUTH}", lambda: True),
    Form("tell", f"lie|lies / {_TELL} {_LIES}", lambda: False),
    Form("told", f"{_TOLD} {_TRUTH}", lambda: True),
    Form("told", f"lied|fibbed / {_TOLD} {_LIES}", lambda: False),
    Form("quality", "right|correct / speaking the truth / being honest|truthful", lambda: s.Telling(True)),
    Form(
        "quality",
        "wrong|mistaken|incorrect|fibbing / telling (lies|fibs / a lie|fib)",
        lambda: s.Telling(False),
    ),
    Form("doing", "(<tell> / <told>) <times>", lambda truth, amount: doing(s.Making(amount, truth))),
    Form("doing", f"{_TELL}|{_TOLD} {{<truths> (and <truths>)*}}", _counts),
    Form("doing", f"made {{<true_ones> ([{STATEMENTS}] and <true_ones>)*}} {STATEMENTS}", _counts),
    Form("doing", f"make|makes {{<true_ones> ([{STATEMENTS}] and <true_ones>)*}} {STATEMENTS}", _counts, -1),
    Form("truths", "<amount> truth|truths", lambda amount: s.Making(amount, True)),
    Form("truths", "<amount> lie|lies", lambda amount: s.Making(amount, False)),
    Form("true_ones", "<amount> [of] <truth>", s.Making),
    Form("true_ones", "a <truth>", lambda truth: s.Making(s.SOME, truth)),
    Form("times", "<some> time|times"),
    Form("times", "[exactly|only|just|precisely] <once>", lambda n: Bounds(n, n)),
    Form("times", "at least <once>", Bounds),
    Form("times", "at most <once> / no|not more than <once>", lambda n: Bounds(0, n)),
    Form("times", "more than <once>", lambda n: Bounds(n + 1)),
    Form("times", "fewer|less than <once>", lambda n: Bounds(0, n - 1)),
    *(Form("once", word, lambda n=n: n) for n, word in enumerate(["once", "twice", "thrice"], 1)),
    Form("clause", "<person> would|could (claim / tell you|me|us) that <scope>", s.WouldSay),
    Form(
        "clause",
        f"<person> (would|could not|never / wouldn't|couldn't) {_SAY} (that <scope> / !that <clause> &END)",
        lambda person, said: s.Denial(s.WouldSay(person, said)),
    ),
    Form("clause", f"<person> would|could {_SAY} !that <clause> &END", s.WouldSay),
    Form(
        "clause",
        f"only a|an <word> would|could {_SAY} that <scope>",
        lambda word, said: s.OnlyWouldSay(word.name, said),
    ),
    Form(
        "clause",
        "you can [always] trust everything|whatever|what <named> says",
        lambda person: Claim(person, being(s.Habit(Manner.TELLS_TRUTH))),
    ),
    Form(
        "clause",
        f"({DO_NOT} / never / you cannot|can't) trust anything <named> says",
        lambda person: Claim(person, being(s.Habit(Manner.LIES))),
    ),
    # Statements
    Form("truth", "correct|right|truthful / the truth", lambda: True),
    Form("truth", "untrue|wrong|incorrect|lies / a lie", lambda: False),
    Form("which", f"what <person> [{HAS}] [just] {_SAYS}", lambda owner: Which(owner, None)),
    Form("which", "the [<ordinal>] statement of|on|by <person>", lambda n, owner: Which(owner, n)),
    Form("which", "<owner> last|final statement", lambda owner: Which(owner, -1)),
    Form("which", "<owner> statement <number>", Which),
    Form("which", "~ (statement [number] <number> / the <ordinal> statement)", Which),
    Form("which", "the last|final statement", lambda: Which(None, -1)),
    Form(
        "which", "(the ~ / <owner>) previous|preceding statement|one", lambda owner: Which(owner, -1, "this")
    ),
    Form("which", "(the ~ / <owner>) next|following statement|one", lambda owner: Which(owner, 1, "this")),
    Form("which", "the statement (above / before this one)", lambda: Which(None, -1, "this")),
    Form("which", "the statement (below / after this one)", lambda: Which(None, 1, "this")),
    Form("which", "the <bare_name> [NOUN] statement", lambda owner: Which(owner, None)),
    Form("which", "that [statement]", lambda: Which(None, -1, "that")),
    Form("short_which", "<which>"),
    Form("short_which", "<owner> !ATTRIBUTE", lambda owner: Which(owner, None)),
    Form("short_which", "the ~ <ordinal> [one]", Which),
    Form("short_which", "this one", lambda: Which(None, 0, "this")),
    Form("short_which", "mine", lambda: Which(s.Speaker(), None)),
    Form("clause", "<short_which> <affirmed> [too]", lambda which, yes: StatementIs(which, None, yes)),
    Form("clause", f"so {IS} <short_which>", lambda which: StatementIs(which, None)),
    Form("clause", f"neither {IS} <short_which>", lambda which: StatementIs(which, None, False)),
    Form(
        "clause", "<short_which> <affirmed> <truth>", lambda one, yes, truth: StatementIs(one, truth, yes), -1
    ),
    Form("whiches", listed("which", "and")),
    Form("whiches", f"{STATEMENTS} {listed('number', 'and')}", _numbered),
    Form("whiches", f"the {listed('ordinal', 'and')} statements", _numbered),
    Form(
        "whiches",
        f"<owner> {listed('ordinal', 'and')} statements",
        lambda owner, ones: _numbered(ones, owner),
    ),
    Form(
        "whiches",
        "(the ~ / <owner>) first <number> statements",
        lambda who, n: _numbered(range(1, n + 1), who),
    ),
    Form(
        "whiches", "(the ~ / <owner>) last <number> statements", lambda who, n: _numbered(range(-n, 0), who)
    ),
    Form("whiches", f"the statements of|on|by {listed('person', 'and')}", _of_each),
    Form("whiches", f"{listed('owner', 'and')} statements", _of_each),
    Form(
        "clause", f"[both] <whiches> {IS} [both|all] <truth>", lambda ones, t: s.Joined("and", _are(ones, t))
    ),
    Form(
        "clause",
        f"<whiches> ({IS} not / {IS_NOT}) both|all <truth>",
        lambda ones, truth: s.Denial(s.Joined("and", _are(ones, truth))),
    ),
    Form(
        "clause", f"<amount> of <whiches> {IS} <truth>", lambda n, ones, t: s.SentenceCount(n, _are(ones, t))
    ),
    Form(
        "clause",
        f"neither {{<which> (nor <which>)+}} {IS} <truth>",
        lambda ones, t: s.Joined("and", _are(ones, not t)),
    ),
    Form(
        "clause",
        f"[either] {listed('which', 'or')} {IS} <truth>",
        lambda ones, t: s.Joined("or", _are(ones, t)),
    ),
    Form(
        "clause",
        "{<which> and <which>} have <same> (truth value|values / truth-value|truth-values)",
        lambda ones, same: s.Joined("iff" if same else "one", _are(ones, True)),
    ),
    Form(
        "clause",
        f"everything|whatever [that] <person> {_SAYS} {IS} <truth>",
        lambda owner, truth: s.StatementCount(EVERY, owner, truth),
    ),
    Form("statements", f"([the|these] ~ / <owner>) [<other>] [<number>] {STATEMENTS}", _statements),
    Form("other", "other|remaining", lambda: "other"),
    Form("other", "previous|preceding|earlier|above", lambda: "before"),
    Form("other", "following|later", lambda: "after"),
    Form("statements", f"[the] {STATEMENTS} <side_of_this>", lambda which: _statements(None, which, None)),
    Form("side_of_this", "above [this one] / before this one", lambda: "before"),
    Form("side_of_this", "below [this one] / after this one", lambda: "after"),
    Form(
        "clause",
        "<some> is|are|was|were &true|false <truth>",
        lambda n, t: s.StatementCount(n, None, t, None, "those"),
    ),
    Form("clause", f"<amount> [of] <statements> {IS} <truth>", _so_many, -1),
    Form(
        "clause",
        f"not all [of] <statements> {IS} <truth> / <statements> ({IS} not / {IS_NOT}) both|all <truth>",
        lambda count, truth: _so_many(s.SOME, count, not truth),
    ),
    Form(
        "clause",
        "<some> [of] <statements> <verb> <truth>",
        lambda n, of, is_, t: _so_many(n, of, t == is_[1]),
        -2,
    ),
    Form(
        "clause",
        "!statement <statements> are|were [all] <truth>",
        lambda count, truth: _so_many(EVERY, count, truth),
    ),
    Form(
        "clause",
        f"both [of] <statements> {IS} <truth> / <statements> {IS} both <truth>",
        lambda count, truth: replace(count, truth=truth, size=2),
    ),
    Form(
        "clause",
        f"neither [of] <statements> {IS} <truth>",
        lambda count, truth: replace(count, truth=not truth, size=2),
    ),
    # Other days
    Form("day", "yesterday", lambda: -1),
    Form("day", "tomorrow", lambda: 1),
    Form("day", "the day before yesterday", lambda: -2),
    Form("day", "the day after tomorrow", lambda: 2),
    Form("day", "<number> day|days ago", lambda days: -days),
    Form("day", "in <number> day|days / <number> day|days from now|today"),
    Form("clause", f"<day> [it] <affirmed> [either] {some('value')}", s.DayIs),
    Form(
        "clause", f"it <affirmed> {some('value')} <day>", lambda yes, values, days: s.DayIs(days, yes, values)
    ),
    Form("clause", f"it <affirmed> {some('value')} today", lambda yes, values: s.DayIs(0, yes, values)),
    Form("predicate", "<speaking> <date>", lambda said, days: doing(s.Dated(said, days))),
    Form(
        "clause",
        "<date> [,] <subject> <speaking>",
        lambda on, who, said: Claim(who, doing(s.Dated(said, on))),
    ),
    Form("date", "<day> / on <days>"),
    Form("date", "today", lambda: 0),
    Form("speaking", f"[{DO}|will] [always|also] <speaks>", lambda truth: doing(s.Habit(_by_truth(truth)))),
    Form(
        "speaking",
        f"({DO_NOT} / {WILL_NOT} / never) <speaks>",
        lambda truth: denied(doing(s.Habit(_by_truth(truth)))),
    ),
    Form("speaking", "<verb> <speaker>", lambda verb, truth: s.Predicate((s.Habit(_by_truth(truth)),), verb)),
    Form("speaks", "<tell> / <told>"),
    Form("speaker", "telling the truth / honest|truthful / a truth-teller", lambda: True),
    Form("speaker", "lying / a liar", lambda: False),
]
