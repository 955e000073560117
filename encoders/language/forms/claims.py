"""Everyday ways to say what people are and do, and to join such claims."""

from dataclasses import replace

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.forms.core import (
    AND,
    BE_NOT,
    DO_NOT,
    HAS,
    HAS_NOT,
    IS,
    IS_NOT,
    NEIGHBOURS,
    NOT_BOTH,
    PEOPLE,
    alike,
    being,
    listed,
    said_with,
    some,
)
from reason_engine.encoders.language.parser import Form
from reason_engine.encoders.language.syntax import NONE, SOME, Claim, Joined, Predicate, Several, Verb
from reason_engine.encoders.language.tokens import Token

DO, WILL_NOT = "do|does|did", "(will not / won't)"
_IF, _INSIDE = "if|when|whenever", "in|inside|behind|under"
_TOO = "[[,] too|also|either / as well]"
_HOLDS = "contains|contain|contained|holds|hold|held|hides|hide"
_PUT = "[hidden|kept|placed|located]"


def doing(*qualities: s.Quality) -> Predicate:
    return Predicate(qualities, Verb("does"))


def denied(said: Predicate) -> Predicate:
    return said_with(said.verb._replace(affirmed=not said.verb.affirmed), said.qualities, said.together)


def _deed(token: Token) -> Predicate:
    return doing(s.Words((s.Word(token.means["DEED"]),)))


def _did_it() -> Predicate:
    return doing(s.Words((s.CULPRIT,)))


def _own_verb(verb: Token, particles: tuple[Token, ...]) -> Verb:
    return Verb(" ".join([verb.means.get("DOES") or verb.means["DOING"], *(each.key for each in particles)]))


def _all_of(verb: Verb, qualities: tuple[s.Quality, ...]) -> Predicate:
    return being(Several("and", tuple(Predicate((each,), verb) for each in qualities)))


def _but_not(verb: Verb, first: s.Quality, others: tuple[s.Quality, ...]) -> Predicate:
    return being(Several("but", (Predicate((first,), verb), denied(Predicate(others, verb)))))


def _holder(said: Predicate, affirmed: bool, subject: s.Subject) -> s.Sentence:
    return Claim(subject, said) if affirmed else s.Denial(Claim(subject, said))


def _inside(word: s.Word, affirmed: bool, subject: s.Subject) -> s.Sentence:
    return _holder(Predicate((s.Words((word,), "the"),), Verb("has")), affirmed, subject)


def _alike(
    subject: s.Subject, affirmed: bool, together: str | None, same: bool, name: str | None
) -> s.Sentence:
    if isinstance(subject, s.People) and subject.join == "and" and len(subject.people) == 2:
        return alike(subject.people[0], affirmed == same, name, subject.people[1])
    return s.Alike(subject, affirmed, together, same, name)


def _only(group: s.Group, said: Predicate) -> Claim:
    """ "Only knaves are armed" does not say that any is."""
    return Claim(s.SoMany(s.EVERY, s.Group(such=(said,))), being(s.Member(group)))


def _one_of(group: s.Group, who: s.Person, said: Predicate) -> Claim:
    return Claim(who, being(Several("and", (being(s.Member(group)), said))))


def _one_way_or_another(subject: s.Subject, ways: tuple[Predicate, ...]) -> Joined:
    return Joined("or", tuple(Claim(subject, said) for said in ways))


def _one_count_or_another(
    either: bool | None, first: s.SoMany, said: Predicate, second: s.SoMany, other: Predicate | None
) -> Joined:
    """ "Exactly one of A, B and C lies, or all three of them do"."""
    amount = second.amount
    exact = s.Bounds(amount.number, amount.number) if isinstance(amount, s.Bare) else amount
    again = s.SoMany(exact, replace(first.group, size=second.group.size))
    return Joined("or", (Claim(first, said), Claim(again, other or said)), bool(either))


CLAIM_FORMS = [
    # Joining
    Form("sentence", "<excepted>"),
    Form("excepted", "{<chain> [,] unless <chain>}", lambda parts: Joined("or", parts, trailing=True)),
    Form("sentence", "{if <chain> then|, <excepted>}", lambda parts: Joined("if", parts)),
    Form("sentence", "{unless <chain> then|, <chain>}", lambda parts: Joined("or", parts)),
    Form(
        "sentence",
        f"<chain> [,] ({_IF} / provided [that] / as|so long as) <chain>",
        lambda then, condition: Joined("if", (condition, then), trailing=True),
    ),
    Form(
        "sentence",
        "{when|whenever <chain> then|, <chain> / <chain> [,] (only when / implies [that]) <chain>}",
        lambda parts: Joined("if", parts),
    ),
    Form(
        "sentence",
        "{<chain> [,] (exactly|precisely|just when|if / iff / when and only when) <chain>}",
        lambda parts: Joined("iff", parts),
    ),
    Form("sentence", "{<clause> (,|; <clause>)+}", lambda parts: Joined("and", parts), -1),
    Form("chain", "both {<clause> and <clause>}", lambda parts: Joined("and", parts)),
    Form(
        "chain",
        "{<clause> ([,] while|whereas|yet <clause> / [and] <nor>)}",
        lambda parts: Joined("and", parts),
    ),
    Form("chain", "neither {<clause> (nor <clause>)+}", lambda parts: s.Denial(Joined("or", parts))),
    Form("chain", "[either] {<clause> or <clause>} or both", lambda parts: Joined("or", parts)),
    Form("chain", "[either] {<clause> or else <clause>}", lambda parts: Joined("or", parts, True)),
    Form("chain", f"[either] {{<clause> or else <clause>}} {NOT_BOTH}", lambda parts: Joined("one", parts)),
    Form("chain", f"i know that {{<clause> ({AND} that <clause>)*}}", lambda parts: Joined("and", parts)),
    Form(
        "chain",
        f"<amount> of the following {IS} true [:] {{[that] <clause> (or [that] <clause>)+}}",
        s.SentenceCount,
    ),
    Form("chain", "[<either>] <of_a_list> <predicate> or <of_them> [<predicate>]", _one_count_or_another, 2),
    Form("of_a_list", "<amount> <listed>", s.SoMany),
    Form("of_a_list", "<size> <listed>", lambda size, group: s.SoMany(s.EVERY, replace(group, size=size))),
    Form("of_them", "<amount> of them", lambda amount: s.SoMany(amount, s.Group())),
    Form("of_them", "<size> of them", lambda size: s.SoMany(s.EVERY, s.Group(size=size))),
    Form("size", "all <number>"),
    Form("size", "both", lambda: 2),
    # Clauses
    Form("clause", f"it {IS} (true / the case) that <scope>"),
    Form("clause", f"it {BE_NOT} true that <scope>", s.Denial),
    Form("clause", f"it {BE_NOT} false that <scope>"),
    Form("clause", "<subject> <several>", Claim),
    Form(
        "clause",
        f"<subject> {DO_NOT} <together> <doing>",
        lambda who, all, said: s.Denial(Claim(who, replace(said, together=f"not {all}"))),
    ),
    Form("clause", "<subject> <predicate> ([,] too|either / as well)", Claim, -2),
    Form(
        "clause",
        "[of] <listing> , <amount> <predicate>",
        lambda them, n, said: Claim(s.SoMany(n, them), said),
    ),
    Form(
        "clause",
        "[either] {<person> or <person>} <predicate> or both",
        lambda people, said: Claim(s.People("or", people), said),
    ),
    Form(
        "clause",
        "<person> <affirming> [either] {<quality> or <quality>} or both",
        lambda person, verb, qualities: Claim(person, Predicate(qualities, verb)),
    ),
    Form(
        "clause",
        f"<person> <affirming> [either] {{<quality> or <quality>}} {NOT_BOTH}",
        lambda who, verb, pair: Joined("one", tuple(Claim(who, Predicate((each,), verb)) for each in pair)),
    ),
    Form("clause", f"<subject> {IS} [either] {{<all_are> (or [{IS}] <all_are>)+}}", _one_way_or_another),
    Form("clause", "<subject> [either] {<all_do> (or <all_do>)+}", _one_way_or_another),
    Form("all_are", "<together> <quality>", lambda all, each: Predicate((each,), together=all)),
    Form("all_do", "<together> <bare_predicate>", lambda all, said: replace(said, together=all)),
    Form("clause", "<subject> <alike_verb> [<together>] [of|in|at|on|from] [a] <same> [<attribute>]", _alike),
    Form(
        "clause",
        "<subject> <together> <alike_verb> <same> <attribute>",
        lambda subject, together, affirmed, same, name: _alike(subject, affirmed, together, same, name),
    ),
    Form("alike_verb", "<affirmed>"),
    Form("alike_verb", "belong|belongs|belonged to", lambda: True),
    Form("alike_verb", f"{DO_NOT} belong to", lambda: False),
    Form("alike_verb", "DOES PARTICLE* !PARTICLE", lambda: True),
    Form("alike_verb", f"{DO_NOT} DOES PARTICLE* !PARTICLE", lambda: False),
    Form("same", "alike", lambda: True),
    Form("same", "[the] opposite", lambda: False),
    Form(
        "clause",
        f"<owned> <affirmed> [either] {some('own_value')}",
        lambda owned, affirmed, values: s.Setting(owned.name, affirmed, values, owned.owner),
    ),
    Form("owned", "<owner> <attribute>", s.Owned),
    Form("owned", "the <attribute> of <person>", lambda name, owner: s.Owned(owner, name)),
    Form("own_value", "[a|an|the] <word>", lambda word: word.name),
    Form(
        "clause",
        f"it <affirmed> <holder> [<cleft>] {_TOO}",
        lambda yes, who, said: _holder(said or _did_it(), yes, who),
    ),
    Form("clause", f"it {IS} !NUMBER <subject>", lambda who: Claim(who, _did_it()), -1),
    Form("clause", "(wasn't / was not) &me <named>", lambda who: _holder(_did_it(), False, who)),
    Form(
        "clause",
        f"[the] <word> <affirmed> <DOES> (by / {_INSIDE}) <holder>",
        lambda word, yes, verb, who: _holder(Predicate((s.Words((word,)),), _own_verb(verb, ())), yes, who),
    ),
    Form("clause", "only <plural> <predicate>", _only),
    Form(
        "clause",
        f"only {{<word>+}} {PEOPLE} <predicate>",
        lambda words, said: _only(s.Group(words), said),
        -1,
    ),
    Form("clause", "of|among <counted_head> , <person> <predicate>", _one_of),
    Form(
        "clause",
        "of|among <head> , <amount> <predicate>",
        lambda them, n, said: Claim(s.SoMany(n, them), said),
    ),
    Form("clause", "[the] <unknown> is|was <neither>", lambda name, values: s.Setting(name, False, values)),
    Form("clause", "it is|was|'s <neither>", lambda values: s.Setting(None, False, values)),
    Form("neither", "neither {<value> (nor <value>)+}"),
    Form(
        "clause",
        "<owned> is|was neither {<own_value> (nor <own_value>)+}",
        lambda owned, values: s.Setting(owned.name, False, values, owned.owner),
    ),
    Form("clause", "a|an <kind> did it", lambda group: Claim(s.SoMany(SOME, group), _did_it()), 1),
    Form(
        "clause", "a|an <kind> <predicate>", lambda group, said: Claim(s.SoMany(s.Bare(1), group), said), -9
    ),
    Form("clause", f"<described> <affirmed> either {listed('named', 'or')}", s.Identity),
    Form("cleft", "who|that <predicate>"),
    Form("holder", "<person>"),
    Form("holder", "one &of <group>", lambda group: s.SoMany(SOME, group), 1),
    Form("holder", f"[either] {listed('person', 'or')}", lambda people: s.People("or", people)),
    Form("clause", f"the|a|an <word> <affirmed> {_PUT} {_INSIDE} <holder>", _inside, -1),
    Form(
        "clause",
        f"the|a|an <word> {IS} {_PUT} {_INSIDE} <subject>",
        lambda word, who: _inside(word, True, who),
        -2,
    ),
    Form(
        "clause",
        f"the|a|an <word> <affirmed> {_PUT} [either] {{{_INSIDE} <person> (or {_INSIDE} <person>)+}}",
        lambda word, affirmed, people: _inside(word, affirmed, s.People("or", people)),
    ),
    Form("clause", "the|a|an <word> <affirmed> [in] here", lambda word, yes: _inside(word, yes, s.Speaker())),
    Form(
        "clause", f"there ({IS} not / {IS_NOT}) a|an|any <group>", lambda group: s.ThereAre(NONE, group), -1
    ),
    Form("clause", f"there {IS} !no|not|a|an <plural>", lambda group: s.ThereAre(SOME, group)),
    Form("clause", "[the] <group> outnumber|outnumbers [the] <group>", s.More),
    Form(
        "clause",
        f"<person> and <person> {IS} neighbours|neighbors",
        lambda a, b: Claim(a, being(s.NextTo(b))),
    ),
    # What is left out
    Form("predicate", f"<auxiliary> [one] {_TOO}", lambda verb: said_with(verb, (s.Gap(),)), -1),
    Form("clause", "so <echoed> <subject>", lambda said, subject: Claim(subject, said)),
    Form("clause", "neither <echoed> <subject>", lambda said, subject: Claim(subject, denied(said))),
    Form("nor", f"nor {DO} <subject> <doing>", lambda subject, said: Claim(subject, denied(said))),
    Form(
        "nor",
        "nor <affirming> <subject> <qualities>",
        lambda verb, who, each: Claim(who, denied(Predicate(each, verb))),
    ),
    Form("nor", "nor <echoed> <subject>", lambda said, subject: Claim(subject, denied(said))),
    Form("echoed", "!not <auxiliary>", lambda verb: Predicate((s.Gap(echo=True),), verb)),
    Form("auxiliary", "<verb>"),
    Form("auxiliary", f"{DO}|will|can", lambda: Verb("does")),
    Form("auxiliary", f"{DO_NOT} / {WILL_NOT} / can not / cannot|can't", lambda: Verb("does", False)),
    # Verbs
    Form("affirming", f"will be / {HAS} been / {IS} also|always|indeed|really|actually|definitely", Verb),
    Form("affirming", f"{DO}|also|will have / {HAS} got / also {HAS}", lambda: Verb("has")),
    Form("verb", f"{WILL_NOT} be / ({HAS} not / {HAS_NOT}) been / {IS} never", lambda: Verb("is", False)),
    Form("affirming", f"!DOES|DEED {_HOLDS} / {DO} !DOES|DEED contain|hold|hide", lambda: Verb("has"), -1),
    Form("verb", f"{DO_NOT} !DOES|DEED contain|hold|hide", lambda: Verb("has", False), -1),
    Form("affirming", f"{IS} <progressive>"),
    Form("verb", f"({IS} not / {IS_NOT}) <progressive>", lambda verb: verb._replace(affirmed=False)),
    Form("progressive", "<DOING> {<PARTICLE>*} !PARTICLE", _own_verb),
    Form("verb", f"{IS} no", lambda: Verb("is", False)),
    Form("verb", f"{HAS} no", lambda: Verb("has", False)),
    Form("predicate", "[also] <doing>"),
    Form("predicate", f"({DO}|will / {HAS} !WORD) <doing>"),
    Form(
        "predicate", f"({DO_NOT} / never / {WILL_NOT} / ({HAS} not|never / {HAS_NOT}) !WORD) <doing>", denied
    ),
    Form("predicate", "<together> <bare_predicate>", lambda all, said: replace(said, together=all)),
    Form("predicate", "each <bare_predicate>", lambda said: replace(said, together="all")),
    Form("bare_predicate", "!both|all|each <predicate>"),
    Form("doing", "<DEED>", _deed),
    Form("doing", f"{DO}|done it", _did_it),
    Form("doing", "<own_verb> <qualities>", lambda verb, qualities: Predicate(qualities, verb)),
    Form(
        "doing",
        "<own_verb> neither {<quality> (nor <quality>)+}",
        lambda verb, qualities: Predicate(qualities, verb._replace(affirmed=False)),
    ),
    Form("doing", "sit|sits|sat|stand|stands|stood &next|beside <quality>", doing),
    Form("own_verb", "<DOES> {<PARTICLE>*} !PARTICLE", _own_verb),
    Form("several", f"<affirming> [both] {listed('quality', 'and')}", _all_of),
    Form("several", f"<affirming> <quality> {AND}|, not <qualities>", _but_not),
    Form("several", f"{{<full> (, <full>)* ({AND} <full>)+}}", lambda said: being(Several("and", said))),
    Form("several", "[either] {<full> (, <full>)* (or <full>)+}", lambda said: being(Several("or", said))),
    Form("full", "!ADJECTIVE|both|all <predicate>"),
    # Qualities
    Form(
        "quality",
        "[<lead>] {<word>+} <attribute>",
        lambda lead, words, name: s.Words(words, lead or "", name, True),
    ),
    Form(
        "quality", "[<lead>] <attribute> {<word>}", lambda lead, name, words: s.Words(words, lead or "", name)
    ),
    Form("quality", "a|an|the {<word>+} person", lambda words: s.Words(words)),
    Form("quality", "<description>", lambda described: s.Member(described.group)),
    Form("quality", "one &of <group> / among <members>", s.Member),
    Form("quality", "the only <only>", lambda group: s.Member(group, only=True)),
    Form("only", "!of <group>"),
    Form("quality", f"beside <person> / [a] <owner> {NEIGHBOURS} / a {NEIGHBOURS} of <person>", s.NextTo),
    Form("quality", "sitting|standing|seated (next to / beside) <person>", s.NextTo),
    Form(
        "quality",
        "[of|in|at|on|from] [a] <same> [<attribute>] as|from|than|to <person>",
        lambda same, attribute, person: s.Like(person, attribute, same),
    ),
    Form("quality", "[of|in|at|on] <owner> <attribute> / like <person> ~", s.Like),
    Form("quality", "someone|somebody other than <person>", lambda who: s.Member(s.Group(but=(who,)))),
    Form("quality", "unlike <person>", lambda person: s.Like(person, None, False)),
    Form(
        "predicate", f"<verb> {some('named')}", lambda verb, who: said_with(verb, tuple(map(s.Same, who))), -1
    ),
]
