"""The forms of the language, each with the tree that it makes. `parser.py` explains the patterns.

Letter case is folded, and a comma before a joining word is dropped, before the words get here.
A sentence that the `CORE` forms can read is read by them alone, so `MORE` can grow without changing any.
"""

from dataclasses import replace

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.parser import Form
from reason_engine.encoders.language.syntax import EVERY, MANY, NONE, SOME, Bounds, Claim, Group, Joined, Verb
from reason_engine.model.puzzle import Manner

_IS, _HAS = "is|are|am|was|were|'s|'re|'m", "has|have|had"
_IS_NOT, _HAS_NOT = "isn't|aren't|wasn't|weren't", "hasn't|haven't|hadn't"
_BE, _BE_NOT = f"{_IS}|{_HAS}", f"({_IS}|{_HAS} not / {_IS_NOT}|{_HAS_NOT})"
_DO_NOT = "(do|does|did not / don't|doesn't|didn't)"
_AND, _NOT_BOTH = "and|but", "but not both"
_EVERYONE, _PEOPLE = "everyone|everybody", "people|person"
_NEIGHBOURS, _STATEMENTS = "neighbours|neighbors|neighbour|neighbor", "statement|statements"
_TELL, _SAY = "tell|tells", "(say|claim / tell you) that"


def _list(item: str, word: str) -> str:
    """Two or more, as in "A, B and C"."""
    return f"{{<{item}> (, <{item}>)* ({word} <{item}>)+}}"


def _some(item: str) -> str:
    return f"({{<{item}>}} / {_list(item, 'or')})"


def _number(digits: str) -> int:
    return min(MANY, int(digits.lstrip("0")[:20] or 0))


def _is(*qualities: s.Quality, affirmed: bool = True) -> s.Predicate:
    return s.Predicate(qualities, Verb("is", affirmed))


def _being(verb: Verb, qualities: tuple[s.Quality, ...], together: str = "") -> s.Predicate:
    return s.Predicate(qualities, verb, together, plain=verb.affirmed)


def _alike(first: s.Person, affirmed: bool, attribute: str | None, second: s.Person) -> Claim:
    return Claim(first, _is(s.Like(second, attribute), affirmed=affirmed))


def _one_count_or_another(
    either: bool | None,
    first: s.SoMany,
    said: s.Predicate,
    amount: s.Amount,
    size: int | None,
    other: s.Predicate | None,
) -> s.Sentence:
    exact = Bounds(amount.number, amount.number) if isinstance(amount, s.Bare) else amount
    second = s.SoMany(exact, replace(first.group, size=size))
    return Joined("or", (Claim(first, said), Claim(second, other or said)), bool(either))


CORE = [
    Form("line", "<rule> / <sentence>"),
    # Rules
    Form("rule", "<who> [always] <manner> [when <sentence>]", s.RuleLine),
    Form("who", "<name>"),
    Form("who", "[the] <kind>"),
    Form("who", _EVERYONE, Group),
    Form("who", f"{_EVERYONE} else / otherwise [,] {_EVERYONE}", lambda: None),
    Form("manner", "<habit>"),
    Form("manner", "may lie", lambda: Manner.MAY_LIE),
    Form("manner", "alternates|alternate", lambda: Manner.ALTERNATES),
    Form("habit", f"{_TELL} the truth", lambda: Manner.TELLS_TRUTH),
    Form("habit", "lies|lie", lambda: Manner.LIES),
    # Joining
    Form("sentence", "<chain>"),
    Form("sentence", "{if <chain> then|, <chain> / <chain> only if <chain>}", lambda p: Joined("if", p)),
    Form("sentence", "{<chain> if and only if <chain>}", lambda parts: Joined("iff", parts)),
    Form("chain", "<clause>"),
    Form("chain", _list("and_part", _AND), lambda parts: Joined("and", parts)),
    Form("chain", f"[<either>] {_list('or_part', 'or')}", lambda either, p: Joined("or", p, bool(either))),
    Form("chain", f"[either] {_list('or_part', 'or')} {_NOT_BOTH}", lambda parts: Joined("one", parts)),
    Form("and_part", "<clause>"),
    Form("and_part", "[either] {<clause> (or <clause>)+}", s.Mixed),
    Form("or_part", "<clause>"),
    Form("or_part", f"{{<clause> ({_AND} <clause>)+}}", s.Mixed),
    Form("either", "either", lambda: True),
    # Clauses. A bracket right after "that" is a SCOPE and no BRACKET, so it cannot start a longer sentence.
    Form("clause", "<BRACKET>"),
    Form("scope", "<SCOPE> / <sentence>"),
    Form("clause", "<subject> <predicate>", Claim),
    Form("clause", f"it ({_BE_NOT} the case / {_BE} false) that <scope>", s.Denial),
    Form("clause", "not <every> <predicate>", lambda subject, said: s.Denial(Claim(subject, said))),
    Form(
        "clause",
        f"<subject> {_BE_NOT} <together> <qualities>",
        lambda subject, together, qualities: s.Denial(
            Claim(subject, _being(Verb(), qualities, f"not {together}"))
        ),
    ),
    Form("clause", "<person> would|could say that <scope>", s.WouldSay),
    Form(
        "clause",
        f"[either] {{<person> or <person>}} <predicate> {_NOT_BOTH}",
        lambda people, said: Claim(s.People("one", people), said),
    ),
    Form("clause", f"<described> <affirmed> {_some('named')}", s.Identity),
    Form(
        "clause",
        f"<person> and <person> {_BE} [of] <same> <attribute>",
        lambda first, second, same, attribute: _alike(first, same, attribute, second),
    ),
    Form("clause", f"[the] <unknown> <affirmed> {_some('value')}", s.Setting),
    Form(
        "clause",
        f"it <affirmed> {_some('value')}",
        lambda affirmed, values: s.Setting(None, affirmed, values),
    ),
    Form("clause", f"there {_BE} <amount> <group>", s.ThereAre),
    Form("clause", f"there {_BE} a|an <group>", lambda group: s.ThereAre(SOME, group)),
    Form("clause", f"there {_BE} more <group> than <group>", s.More),
    Form("clause", f"there {_BE} fewer <group> than <group>", lambda fewer, more: s.More(more, fewer)),
    Form(
        "clause",
        f"<amount> ([of] [<owner>] / of the <nothing>) {_STATEMENTS} {_BE} <truth>",
        s.StatementCount,
    ),
    Form(
        "clause",
        "(<owner> [<ordinal>] / this <nothing> <nothing>) statement <affirmed> <truth>",
        lambda owner, number, affirmed, truth: s.StatementIs(owner, number, affirmed == truth),
    ),
    # Subjects
    Form("subject", "<person> / <every>"),
    Form("subject", _list("person", "and"), lambda people: s.People("and", people)),
    Form("subject", f"both {_list('person', 'and')}", lambda people: s.People("and", people, both=True)),
    Form("subject", f"[<either>] {_list('person', 'or')}", lambda either, p: s.People("or", p, bool(either))),
    Form("subject", "neither {<person> (nor <person>)+}", lambda people: s.People("nor", people)),
    Form("subject", "<some> <group>", s.SoMany),
    Form("subject", "both <neighbours>", lambda group: s.SoMany(EVERY, group)),
    Form("subject", "we", lambda: s.SoMany(EVERY, Group(), we=True)),
    Form("subject", "someone|somebody", lambda: s.SoMany(SOME, Group())),
    Form("subject", "nobody|no-one / no one", lambda: s.SoMany(NONE, Group())),
    Form("every", "every|all <group>", lambda group: s.SoMany(EVERY, group)),
    Form("every", _EVERYONE, lambda: s.SoMany(EVERY, Group())),
    # What is said of them
    Form("predicate", "<verb> <qualities>", _being),
    Form("predicate", "<affirming> <together> <qualities>", lambda verb, all, each: _being(verb, each, all)),
    Form(
        "predicate",
        "<affirming> neither {<quality> (nor <quality>)+}",
        lambda verb, qualities: s.Predicate(qualities, verb._replace(affirmed=False)),
    ),
    Form(
        "predicate", f"makes|make <amount> [of] <truth> {_STATEMENTS}", lambda *parts: _is(s.Making(*parts))
    ),
    Form("predicate", "[always] <habit>", lambda manner: _is(s.Habit(manner))),
    Form("qualities", f"{_some('quality')} / either {_list('quality', 'or')}"),
    Form("quality", "[<lead>] {<word>+}", lambda lead, words: s.Words(words, lead or "")),
    Form("quality", "next to <person>", s.NextTo),
    Form("quality", "lying", lambda: s.Telling(False)),
    Form("quality", "telling the truth", lambda: s.Telling(True)),
    Form("lead", "<article> / <place>"),
    Form("lead", "<place> <article>", "{} {}".format),
    Form("article", "a|an", lambda: "a"),
    *(
        Form(sort, word, word.lower)
        for sort, words in [("article", "the"), ("place", "in at on")]
        for word in words.split()
    ),
    *(Form("together", word, word.lower) for word in ("both", "all")),
    Form("affirming", _IS, Verb),
    Form("affirming", _HAS, lambda: Verb("has")),
    Form("verb", "<affirming>"),
    Form("verb", f"{_IS} not / {_IS_NOT}", lambda: Verb("is", False)),
    Form("verb", f"{_HAS} not / {_HAS_NOT} / {_DO_NOT} have", lambda: Verb("has", False)),
    Form("affirmed", "<verb>", lambda verb: verb.affirmed),
    Form("same", "the same", lambda: True),
    Form("same", "different", lambda: False),
    Form("truth", "true", lambda: True),
    Form("truth", "false", lambda: False),
    # s.People and groups
    Form("person", "<named> / <described>"),
    Form("named", "<name>"),
    Form("named", "i|me", s.Speaker),
    Form("described", "the <word> [person]", lambda word: s.Described(word.name)),
    Form("owner", "<name> 's|'"),
    Form("owner", "my", s.Speaker),
    Form("group", "[of [the]] <kind> / <neighbours> / <listed>"),
    Form("group", f"[of [the]] {_PEOPLE} / of us", Group),
    Form("kind", "{<word>+}", lambda words: Group(words, noun=True)),
    Form("kind", f"{{<word>+}} {_PEOPLE}", Group),
    Form("listed", f"of {_list('named', 'and')}", lambda people: Group(listed=people)),
    Form(
        "neighbours",
        f"[of] <owner> {{<word>*}} {_NEIGHBOURS}",
        lambda owner, words: Group(words, beside=owner),
    ),
    # Amounts
    Form("amount", "<some>"),
    Form("amount", "every|all", lambda: EVERY),
    Form("some", "exactly <number>", lambda n: Bounds(n, n)),
    Form("some", "at least <number>", Bounds),
    Form("some", "at most <number>", lambda n: Bounds(0, n)),
    Form("some", "some", lambda: SOME),
    Form("some", "no|none", lambda: NONE),
    Form("some", "an odd number", lambda: Bounds(1, step=2)),
    Form("some", "an even number", lambda: Bounds(0, step=2)),
    Form("some", "<number>", s.Bare),
    # The puzzle's own vocabulary, and numbers
    Form("name", "<NAME>", lambda _: s.Named()),
    Form("word", "<WORD>", lambda token: s.Word(token.means["WORD"], "PLURAL" in token.means)),
    Form("attribute", "<ATTRIBUTE>", lambda token: token.means["ATTRIBUTE"]),
    Form("unknown", "<UNKNOWN>", lambda token: token.means["UNKNOWN"]),
    Form("value", "<VALUE>", lambda token: token.means["VALUE"]),
    Form("number", "<NUMBER>", lambda token: _number(token.means["NUMBER"])),
    Form("ordinal", "<ORDINAL>", lambda token: _number(token.means["ORDINAL"])),
    Form("nothing", "", lambda: None),
]

MORE = [
    # Joining
    Form("chain", "both {<clause> and <clause>}", lambda parts: Joined("and", parts)),
    Form("chain", f"i know that {{<clause> ({_AND} that <clause>)*}}", lambda parts: Joined("and", parts)),
    Form(
        "chain",
        f"<amount> of the following {_IS} true [:] {{[that] <clause> (or [that] <clause>)+}}",
        s.SentenceCount,
    ),
    Form(
        "chain",
        "[<either>] <counted> <predicate> or (<amount> <nothing> / <whole> <size>) of them [<predicate>]",
        _one_count_or_another,
    ),
    # Clauses
    Form("clause", f"it {_IS} (true / the case) that <scope>"),
    Form("clause", f"it {_BE_NOT} true that <scope>", s.Denial),
    Form("clause", "<person> would|could (claim / tell you) that <scope>", s.WouldSay),
    Form(
        "clause", f"only a|an <word> would|could {_SAY} <scope>", lambda w, said: s.OnlyWouldSay(w.name, said)
    ),
    Form(
        "clause",
        "<person> and <person> <affirmed> [of] [a] <same> [<attribute>]",
        lambda first, second, affirmed, same, attribute: _alike(first, affirmed == same, attribute, second),
    ),
    Form(
        "clause",
        "(<person> / <pronoun>) <affirmed> [of] [a] <same> [<attribute>] as|from|than <person>",
        lambda first, affirmed, same, attribute, second: _alike(first, affirmed == same, attribute, second),
    ),
    Form(
        "clause",
        f"{{<person> and <person>}} {_IS} [either] both {{<quality> or both <quality>}}",
        lambda pair, qualities: Joined("or", tuple(Claim(s.People("and", pair), _is(q)) for q in qualities)),
    ),
    Form(
        "clause",
        "<listed> , <amount> <predicate>",
        lambda group, amount, said: Claim(s.SoMany(amount, group), said),
    ),
    Form(
        "clause",
        "you can [always] trust everything|whatever|what <named> says",
        lambda person: Claim(person, _is(s.Habit(Manner.TELLS_TRUTH))),
    ),
    Form(
        "clause",
        f"({_DO_NOT} / never / you cannot|can't) trust anything <named> says",
        lambda person: Claim(person, _is(s.Habit(Manner.LIES))),
    ),
    # Subjects
    Form(
        "subject", "<whole> <size> <listed>", lambda every, n, group: s.SoMany(every, replace(group, size=n))
    ),
    Form("counted", "<amount> <listed>", s.SoMany),
    Form(
        "counted", "<whole> <size> <listed>", lambda every, n, group: s.SoMany(every, replace(group, size=n))
    ),
    Form("whole", "", lambda: EVERY),
    Form("size", "all <number>"),
    Form("size", "both", lambda: 2),
    Form("pronoun", "they", s.Pronoun),
    # Amounts
    Form("some", "only|just|precisely <number>", lambda n: Bounds(n, n)),
    Form("some", "more than <number>", lambda n: Bounds(n + 1)),
    Form("some", "fewer|less than <number>", lambda n: Bounds(0, n - 1)),
    Form("some", "<number> or more / no|not fewer|less than <number>", Bounds),
    Form("some", "<number> or fewer|less / no|not more than <number>", lambda n: Bounds(0, n)),
    Form("some", "between <number> and <number>", lambda *ends: Bounds(*sorted(ends))),
    Form("some", "all but|except <number>", lambda n: Bounds(n, n, of="do not")),
    Form("some", "most / more than half / a|the majority", lambda: Bounds(1, of="lead")),
    Form("some", "[exactly|just|only|precisely] half", lambda: Bounds(0, 0, of="lead")),
    Form("some", "at least half / half or more", lambda: Bounds(0, of="lead")),
    Form("some", "at most half / no|not more than half", lambda: Bounds(-MANY, 0, of="lead")),
    Form("some", "fewer|less than half / a minority", lambda: Bounds(-MANY, -1, of="lead")),
    # What is said of them
    Form(
        "predicate",
        "<together> [always] <habit>",
        lambda all, manner: _being(Verb(), (s.Habit(manner),), all),
    ),
    Form("predicate", f"{_DO_NOT} <habit>", lambda manner: _being(Verb("is", False), (s.Habit(manner),))),
    Form("predicate", f"{_IS} always <qualities>", lambda qualities: _is(*qualities)),
    Form("predicate", f"{_IS} never <qualities>", lambda qualities: _is(*qualities, affirmed=False)),
    Form("predicate", "told the truth", lambda: _is(s.Telling(True))),
    Form("predicate", "lied / told ([the] lies / a lie)", lambda: _is(s.Telling(False))),
    Form(
        "habit",
        f"({_TELL}|speak|speaks only / speak|speaks) the truth / never lies|lie",
        lambda: Manner.TELLS_TRUTH,
    ),
    Form(
        "habit",
        f"{_TELL}|speak|speaks ([the] lies / a lie) / never {_TELL}|speak|speaks the truth",
        lambda: Manner.LIES,
    ),
    Form("quality", "honest|truthful", lambda: s.Habit(Manner.TELLS_TRUTH)),
    Form("quality", "dishonest|untruthful", lambda: s.Habit(Manner.LIES)),
    Form(
        "clause",
        f"<owner> <attribute> <affirmed> {_some('own_value')}",
        lambda who, name, affirmed, values: s.Setting(name, affirmed, values, who),
    ),
    Form("own_value", "[a|an|the] <word>", lambda word: word.name),
]
