"""Everyday ways to speak of people, groups and amounts."""

from dataclasses import replace
from functools import partial

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.forms.core import EVERYONE, HAS, IS, NEIGHBOURS, PEOPLE, being, listed
from reason_engine.encoders.language.parser import Form
from reason_engine.encoders.language.syntax import EVERY, MANY, NONE, SOME, Bounds, Described, Group, SoMany

NOBODY, SOMEONE = "(nobody|no-one / no one)", "someone|somebody"
EXCEPT = "(but|except|besides / except for / other than / apart from)"
ALL_PEOPLE = f"({EVERYONE} / all [of us|them] / every|all person|people)"
_PLURAL = "{<word>* &PLURAL|liars|truth-tellers|culprits|innocents <word>}"
_ANYONE = "child|kid|student|guest|friend|player|resident|islander|inhabitant"
_OTHERS = Group(refers="others")
_BUILT_IN = {
    s.CULPRIT: ("culprit", "culprits"),
    s.INNOCENT: ("innocent", "innocents"),
    s.LIAR: ("liar|untruthful|dishonest", "liars"),
    s.HONEST: ("truth-teller|truthteller|honest|truthful / truth teller", "truth-tellers|truthtellers"),
}


def narrowed(group: Group, such: tuple[s.Predicate, ...]) -> Group:
    return replace(group, such=group.such + such)


def _sized(group: Group, size: int | None) -> Group:
    """ "The two of us" may be fewer than "us", which is everyone."""
    plain = not (group.words or group.listed or group.beside or group.such or group.variable)
    return replace(group, size=size, refers=group.refers or ("us" if plain and size else ""))


def _doer(word: s.Word, attribute: str | None, verb: str = "does") -> Described:
    """ "The owner of the red house" need not be said with the verb that houses were declared with."""
    said = s.Predicate((s.Words((word,), "", attribute or "", True),), s.Verb("does" if attribute else verb))
    return Described(Group(such=(said,)))


def _with(_: str | None, words: tuple[s.Word, ...], attribute: str | None) -> s.Predicate:
    return s.Predicate((s.Words(words, "a", attribute or "", True),), s.Verb("does"))


def _beside(person: s.Person, words: tuple[s.Word, ...]) -> Described:
    return Described(Group(words, beside=person), each=True)


def _either(*ends: int) -> Bounds:
    return Bounds(min(ends), max(ends), max(ends) - min(ends) or 1)


PEOPLE_FORMS = [
    *(
        Form("word", pattern, partial(word._replace, plural=bool(n)))
        for word, patterns in _BUILT_IN.items()
        for n, pattern in enumerate(patterns)
    ),
    # One person
    Form(
        "name", "the [NOUN] <bare_name> / [the] <bare_name> NOUN / the <bare_name> THING / NOUN <bare_name>"
    ),
    Form("bare_name", "<NAME>", lambda _: s.Named()),
    Form("named", "myself / this NOUN|THING", s.Speaker),
    Form("named", "he|she|him|her", lambda: s.Pronoun("he")),
    Form("named", "they|them", lambda: s.Pronoun("they")),
    Form("named", "you", lambda: s.Pronoun("you")),
    Form("named", "himself|herself|themselves|themself|itself|yourself", s.Oneself),
    Form("owner", "<described> 's"),
    Form("owner", "this NOUN 's / my own", s.Speaker),
    Form("owner", "his|her [own]", lambda: s.Pronoun("he")),
    Form("owner", "their [own]", lambda: s.Pronoun("they")),
    Form("owner", "your", lambda: s.Pronoun("you")),
    Form("described", "<description>"),
    Form("described", "the {<word> <word>+} [person]", lambda words: Described(Group(words))),
    Form("described", "the other [person|one]", lambda: Described(replace(_OTHERS, size=1))),
    Form("description", "the {<word>+} one", lambda words: Described(Group(words))),
    Form("description", "the <word> [<attribute>] <doer>", _doer),
    Form(
        "description",
        "the <doer> of [the|a|an] <word> [<attribute>]",
        lambda verb, *said: _doer(said[0], said[1], verb),
    ),
    Form("description", "the <word> <attribute> ['s] owner / the owner of the <word> <attribute>", _doer, -1),
    Form("described", "the <word> <attribute>", _doer),
    Form(
        "description",
        f"the ({{<word>*}} person|one|{_ANYONE} / {{<word>* !PLURAL <word>}}) {{<modifier>+}}",
        lambda words, such: Described(Group(words, such=such)),
    ),
    Form("doer", "<DOER>", lambda token: token.means["DOER"]),
    # Groups. `members` is what may follow "exactly two of".
    Form("group", "[of] <new_head> / [of] <narrowed>"),
    Form("group", "among|amongst (<listing> / <head>)"),
    Form("members", "<head> / <narrowed> / <listing>"),
    Form("narrowed", "<head> {<modifier>+}", narrowed),
    Form("narrowed", "(one|ones|those / the ones) {<modifier>+}", lambda such: Group(such=such)),
    Form("listing", listed("named", "and"), lambda people: Group(listed=people)),
    Form("listed", f"of {listed('person', 'or')}", lambda people: Group(listed=people)),
    Form("listed", f"of {listed('person', 'and')}", lambda people: Group(listed=people), -1),
    Form("head", "[the] <kind> / !of <neighbours> / <new_head>"),
    Form("head", f"[the] {PEOPLE} / us", Group),
    Form("new_head", "<counted_head> / <others>"),
    Form("new_head", "them", lambda: Group(refers="them")),
    Form("group", "of you", lambda: Group(refers="you")),
    Form("new_head", "these|those people", lambda: Group(refers="those")),
    Form("new_head", "other <kind>", lambda group: replace(group, refers="others")),
    Form("new_head", f"other {PEOPLE} / others", lambda: replace(_OTHERS)),
    Form("new_head", "us here|all / people here", Group),
    Form("new_head", f"the {NEIGHBOURS} of <person>", lambda person: Group(beside=person)),
    Form("counted_head", "the <number> [people]", lambda size: Group(size=size, refers="those")),
    Form("counted_head", "these|those <number> [people]", lambda size: Group(size=size, refers="those")),
    Form("counted_head", "the <number> of them", lambda size: Group(size=size, refers="them")),
    Form("counted_head", "the <number> of us / us|we <number>", lambda size: _sized(Group(), size)),
    Form("counted_head", "the <number> <kind>", lambda size, group: _sized(group, size)),
    Form("counted_head", f"<owner> <number> {NEIGHBOURS}", lambda who, size: Group(beside=who, size=size)),
    Form("others", "the (others / rest [of us|them] / other people)", lambda: replace(_OTHERS)),
    Form("others", "the other <number> [people / of us|them]", lambda size: replace(_OTHERS, size=size)),
    Form("others", "the other &PLURAL <kind>", lambda group: replace(group, refers="others")),
    Form("modifier", "who|that|which (<predicate> / <in_full>)"),
    Form("in_full", "{<full> (and|but <full>)+}", lambda said: being(s.Several("and", said))),
    Form("modifier", "<whereabouts>", being),
    Form("modifier", "with [<article>] {<word>+} [<attribute>]", _with),
    Form("modifier", "among|amongst (<head> / <listing>)", lambda group: being(s.Member(group))),
    Form("modifier", "other than <person>", lambda person: being(s.Same(person), affirmed=False)),
    Form("whereabouts", "&in|at|on|next|beside <quality>", lambda quality: quality, -1),
    # Subjects
    Form("subject", "<others> / <counted_head>", lambda group: Described(group, each=True)),
    Form("subject", "these|those people", lambda: Described(Group(refers="those"), each=True)),
    Form("subject", "[the] <plural>", lambda group: Described(group, each=True), 5),
    Form("subject", "<owner> {<word>*} neighbours|neighbors", _beside),
    Form("plural", f"{_PLURAL} {{<modifier>*}}", lambda words, such: Group(words, noun=True, such=such)),
    Form("plural", "{<word>*} people {<modifier>*}", lambda words, such: Group(words, such=such)),
    Form("plural", "those|ones {<modifier>+}", lambda such: Group(such=such)),
    Form("subject", f"{SOMEONE} <else>", lambda group: SoMany(SOME, group)),
    Form("subject", f"{NOBODY} <else>", lambda group: SoMany(NONE, group)),
    Form("every", f"{EVERYONE} <else>", lambda group: SoMany(EVERY, group)),
    Form("else", "else {<modifier>*}", lambda such: narrowed(_OTHERS, such)),
    Form("else", "here / of us / !other {<modifier>+}", lambda such=(): Group(such=such)),
    Form("every", "(each / each|every one &of) <group>", lambda group: SoMany(EVERY, group)),
    Form(
        "subject",
        "anyone|anybody {<modifier>+} / whoever {<predicate>}",
        lambda such: Described(Group(such=such), each=True),
    ),
    Form("every", "all <number> <group>", lambda size, group: SoMany(EVERY, _sized(group, size))),
    Form("every", "all <number>", lambda size: SoMany(EVERY, Group(size=size, refers="those"))),
    Form("subject", "both <group>", lambda group: SoMany(EVERY, _sized(group, 2)), -1),
    Form("subject", "neither <group>", lambda group: SoMany(NONE, _sized(group, 2))),
    Form(
        "subject",
        f"<some> &{IS}|{HAS}|lied|told|lie|lies|tell|tells|DEED",
        lambda n: SoMany(n, Group(refers="those")),
        -1,
    ),
    Form("subject", f"(only / {NOBODY} {EXCEPT} / none but) <people>", lambda these: s.Except(these, True)),
    Form("subject", "{<person>} alone", lambda these: s.Except(these, True)),
    Form("subject", f"{ALL_PEOPLE} {EXCEPT} <people>", lambda those: s.Except(those, False)),
    Form("people", f"{{<person>}} / {listed('person', 'and')}"),
    # Amounts
    Form("some", "only|just|precisely <number>", lambda n: Bounds(n, n)),
    Form("some", "[only|just] a single / one and only one", lambda: s.ONE),
    Form("some", "not one|any / not a single", lambda: NONE),
    Form("some", "more than <number>", lambda n: Bounds(n + 1)),
    Form("some", "fewer|less than <number>", lambda n: Bounds(0, n - 1)),
    Form("some", "<number> or more / no|not fewer|less than <number>", Bounds),
    Form(
        "some", "<number> or fewer|less / no|not more than <number> / up to <number>", lambda n: Bounds(0, n)
    ),
    Form("some", "between <number> and <number>", lambda *ends: Bounds(min(ends), max(ends))),
    Form("some", "[exactly|either] <number> or <number>", _either),
    Form("some", "all but|except <number>", lambda n: Bounds(n, n, of="do not")),
    Form("some", "most / more than half / a|the majority", lambda: Bounds(1, of="lead")),
    Form("some", "[exactly|just|only|precisely] half", lambda: Bounds(0, 0, of="lead")),
    Form("some", "at least half / half or more", lambda: Bounds(0, of="lead")),
    Form("some", "at most half / no|not more than half", lambda: Bounds(-MANY, 0, of="lead")),
    Form("some", "fewer|less than half / a minority", lambda: Bounds(-MANY, -1, of="lead")),
    Form("amount", "each", lambda: EVERY),
]
