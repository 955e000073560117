"""Who speaks in a sentence, and what they say."""

import re
from typing import NamedTuple

from reason_engine.encoders.prose.layout import sentences_in
from reason_engine.encoders.prose.shapes import Found, Shape, Word
from reason_engine.encoders.prose.words import COMMON, GESTURES, HONESTY, TWISTS, UNSAID

_WHO = "[ the &( C ) ] <who C|he|she / the other [ one|FOLK ] >"
_HOW = "( ~ly|then|also|now|just|next|first|later|again|simply )*"
_SAYS = "<verb ( was|is heard SAY|saying / was|is heard to say / goes|went on [ to say|add ] "
_SAYS += (
    " / tells|told|informs|informed|assures|assured|warns|warned you|me|us|them|him|her"
    " / points|pointed out / shoots|shot|fires|fired|hits back / puts|put|cuts|cut|butts|butted in"
    " / would say only / goes|went &( [ ,|: ] Q ) / is|was|'s like &( [ ,|: ] Q )"
    " / SAY [ in|up|out|back &( $ / ,|:|Q|that ) ] ) >"
)
_TO = (
    "[ to|at you|me|us|them|him|her|everyone / ( to|at / &( C that|Q / C ,|: Q ) ) <to C >"
    " / [ to ] the police|inspector|detective|teacher|judge ]"
)
_ASIDE = "( , ( !( Q|SAY ) _ )+? , )?"
_DOING = "( ( !( Q|SAY|C ) _ )+? [ C ] [ , ] and|then|before )?"
_STATES = "( 's [ own ] statement|statements|claim|words|answer|reply|testimony [ is|was|are|were ]"
_STATES += " / makes|made|gives|gave ( a|N|this|these|the following ) [ following ] statement|statements )"
_QUOTING = [
    f"{_WHO} {_ASIDE} {_DOING} {_HOW} {_SAYS} {_HOW} {_TO}",
    f"{_SAYS} {_WHO} [ to <to C > ]",
    f"( according to / in a statement by / in the words of ) {_WHO}",
    f"[ in ] {_WHO} {_STATES}",
    f"as {_WHO} put|puts it",
    f"^ {_WHO} [ , ( !( Q ) _ )+ ] :",
    f"Q , {_WHO} $",
    f"^ {_WHO} , &( Q $ )",
]
_REPORTING = [
    f"{_WHO} {_ASIDE} [ ~ed|~s and ] {_HOW} {_SAYS} [ ~ly &( that|,|: ) ] {_TO} [ , ] [ that|: ]",
    f"( according to / in a statement by / in the words of ) {_WHO} ,|:",
    f"[ in ] {_WHO} {_STATES} ( that / : / , )",
    f"as {_WHO} put|puts it ,|:",
    f"^ {_WHO} :",
    f"^ {_WHO} <dash , >",
]
# Speech that is told of without its words, and the words that it comes to.
_INDIRECT = [
    ("SAY to be <what ( _ )+ >", "I am {what}"),
    ("SAY not to be <what ( _ )+ >", "I am not {what}"),
    ("calls|called <whom C > <what a|an ( _ )+ >", "{whom} is {what}"),
    ("accuses|accused <whom C > of being <what ( _ )+ >", "{whom} is {what}"),
    ("accuses|accused <whom C > of lying", "{whom} is lying"),
    ("accuses|accused|blames|blamed <whom C >", "{whom} did it"),
    ("denies|denied that <what ( _ )+ >", "It is false that {what}"),
    ("describes|described <whom C > as <what a|an ( _ )+ >", "{whom} is {what}"),
    (
        "denies|denied ( [ doing / having done ] it / everything / the charge|accusation|theft|crime )",
        "I did not do it",
    ),
    ("protests|protested|maintains|maintained his|her innocence", "I did not do it"),
    ("denies|denied being <what ( _ )+ >", "I am not {what}"),
    ("confesses|confessed", "I did it"),
]
_ALSO_DEEDS = ("call", "observ", "offer", "not", "continu", "beg", "add")  # as in "called them in"
_A_VERB = "R|G|D|T|L|is|are|am|was|were|did|'s|isn't|wasn't|didn't|aren't|it|liar|yes|no"
_NEXT = f"<it , [ and|but|while|whereas|then ] / and|but|while|whereas > [ then ] ( Q / C {_HOW} SAY )"
_NUMBERED = re.compile(r"^\(?[1a]\) ")
_ADDRESS = (
    "sir|madam|ma'am|miss|mum|mom|dad|officer|inspector|detective|constable|sergeant|teacher|your honou?r"
    "|your majesty|my lord|(?:my |dear )?(?:friend|dear)|stranger|travell?er|matey?"
)
_VOICE = (
    "actually|honestly|frankly|clearly|obviously|of course|in fact|believe me|trust me|mark my words|i tell"
    " you"
    "|if you (?:want|must) (?:to )?know|if you ask me|as it happens|to tell the truth|i assure you|i"
    " swear|i promise|to be honest|you know|you see|i'm afraid|naturally|really|indeed"
)
_FILLER = re.compile(
    rf"(?i)^(?:(?:{_ADDRESS}|{_VOICE}|well|ah|aha|ha|oh|why|look|listen|besides|also|now|hmm+|alas|arr+"
    r"|please|whoever did it"
    r"|for the record)[,:!] *(?:that (?!is |was ))?|(?:and|but|well|oh) (?!so |neither |nor )"
    r"|i (?:swear|promise|assure you|tell you|can tell you|confess|admit)(?: that)? (?!it$))+"
    rf"|(?:, (?:{_ADDRESS}|{_VOICE}|honest))+$"
)
GREETING = re.compile(
    rf"(?i)(?:(?:{_VOICE}|hello|hi|greetings|welcome|halt|well met|good"
    r" (?:morning|day|afternoon|evening)|well"
    r"|ah|aha|(?:ha ?)+|oh|oh dear|hmm+|ahoy|arr+|listen|look|let me see|thank you|honest|how dare you|be"
    r" careful|beware|watch out"
    r"|goodness(?: me)?|good heavens|oh no|dear me|listen carefully|listen to me|don't look at me|who,"
    r" me\?|me\?"
    r"|what\?|excuse me|i beg your pardon|quack|squawk|ribbit|croak|hoot|beep(?: boop)?|neigh|cluck|oink"
    r"|woof|miaow|meow|baa+|moo+|(?:tee[ -]?)?hee(?: hee)*)"
    rf"(?:,? (?:there|{_ADDRESS}|(?-i:[A-Z][a-z]+)))?)"
)


class Speech(NamedTuple):
    """`who` is None for a quotation with no speaker, and `aside` is what else the sentence says.

    With no `claims`, they are still to come. `labelled` is for `Ann: ...` without quotation marks.
    """

    who: Word | None
    claims: list[str]
    aside: Shape
    reported: bool = False
    labelled: bool = False
    to: Word | None = None
    verb: str = ""


def speeches_in(shape: Shape) -> list[Speech]:
    """None, if the sentence is the story's own."""
    shape = shape.dropping(
        "C|he|she <it , however|meanwhile|though , > SAY",
        "C|he|she <it once > SAY",
        "C|he|she <it SAY and > SAY",
        "^ <it suppose [ that ] [ FOLK ] > C SAY",
        "and <it FOLK > C SAY",
    )
    if shape.has("Q") and shape.has("C") and not shape.has(["SAY"]):
        shape = _with_any_verb(shape)
    patterns = (_NEXT, f"Q <it > &( C {_HOW} SAY [ ,|: ] Q )") if shape.tags.count("SAY") > 1 else ()
    found = (each.span("it") for pattern in patterns for each in shape.each(pattern))
    cuts = sorted(found, key=lambda cut: cut.start)
    speeches: list[Speech] = []
    start = 0
    for cut in cuts:
        part, rest = shape[start : cut.start], shape[cut.stop :]
        whole = rest.has(["SAY"]) and (part.has("Q") or not rest.has("Q")) and part.tags[-1:] != ["SAY"]
        if (
            whole
            and not rest.search("SAY nothing $")
            and (speech := _speech(part))
            and speech.claims
            and speech.who
        ):
            speeches.append(speech)
            start = cut.stop
    last = _speech(shape[start:])
    return [*speeches, last] if last else []


def _with_any_verb(shape: Shape) -> Shape:
    """Whatever someone does with a quotation is to say it, but for the verbs that tell otherwise."""
    verb = "<it ~s|~ed >"
    for pattern in (f"Q [ , ] {verb} [ the ] C", f"C {verb} [ ~ly ] ,|: Q", f"^ Q [ , ] C {verb} [ ~ly ] $"):
        found = shape.search(pattern)
        if found and not found.part("it").mentions(UNSAID | HONESTY | TWISTS | COMMON):
            words = list(shape.words)
            words[found.span("it").start] = found.part("it").words[0]._replace(tag="SAY")
            return Shape(shape.source, tuple(words))
    return shape


def _speech(shape: Shape) -> Speech | None:
    if shape.has("Q"):
        return _quoted(shape)
    if not shape.has(["C", "he", "she", "other"]):
        return None
    if shape.mentions(
        {"to", "calls", "called", "accuses", "accused", "blames", "blamed", "denies", "denied"}
    ) or shape.mentions({"confesses", "confessed", "innocence", "describes", "described"}):
        for pattern, words in _INDIRECT:
            if found := shape.fits(f"[ then ] {_WHO} {_HOW} {pattern}"):
                parts = {name: found.text(name) for name in found.match.re.groupindex}
                how = Shape(shape.source, tuple(word for word in shape[:3].words if word.tag.endswith("ly")))
                return Speech(_who(found), [words.format(**parts)], how, reported=True)
    if found := shape.fits(f"<what ( _ )+ > , ( SAY / according to ) {_WHO}") if shape.has(",") else None:
        return Speech(_who(found), [found.text("what")], shape[:0], reported=True)
    for index, pattern in enumerate(_REPORTING if shape.has(["SAY", ":", ",", "'s", "that"]) else ()):
        if (found := shape.search(pattern)) and not found.before.has(["SAY", ":"]):
            said, mark = found.after, found.part().words[-1]
            if mark.key == "(" and index < 5:
                said = shape[found.span().stop - 1 :]
            labelled = mark.tag == ":" or index == 5
            if index == 5 and (mark.key not in "-–—" or not said.search("^ ( C|i|we|it|i'm / ( _ )+ R|G )")):
                return None
            verb = found.text("verb").lower() if index == 0 else ""
            acts = (
                not said
                or said.search("^ ( and / !( of / at least|most ) AT / among the ~ $ )")
                or verb in GESTURES
            )
            acts = acts or bool(said.search("^ his|her ~ ~ $") and not said.search(_A_VERB))
            acts = acts or (verb.startswith(_ALSO_DEEDS) and not said.search(_A_VERB))
            acts = acts or bool(said.fits("no comment|answer|reply|statement / first|next|last|again"))
            if index == 0 and mark.tag not in (":", "that") and (acts or said.fits("nothing|not ( _ )*")):
                continue
            aside = _aside(shape[: found.span().stop], found)
            return Speech(
                _who(found),
                [_NUMBERED.sub("", said.text)] * bool(said),
                aside,
                not labelled,
                labelled,
                _to(found),
                verb,
            )
    return None


def _quoted(shape: Shape) -> Speech | None:
    for pattern in _QUOTING if shape.has(["C", "he", "she", "other"]) else ():
        if found := shape.search(pattern):
            verb = found.text("verb").lower()
            aside = _aside(shape, found).dropping("Q <it [ , ] ( and|then )+ SAY > &( [ ,|: ] Q )", "Q")
            return Speech(_who(found), _claims(shape), aside, to=_to(found), verb=verb)
    if shape.fits("Q ( [ , ] [ and ] Q )*"):
        return Speech(None, _claims(shape), shape[:0])
    return None


def _who(found: Found) -> Word:
    words = found.part("who").words
    return words[len(words) > 1]


def _to(found: Found) -> Word | None:
    return next(iter(found.part("to").words), None)


def _aside(shape: Shape, found: Found) -> Shape:
    """All but the words that tell who speaks, and to whom."""
    if "verb" not in found.match.re.groupindex:
        inner = [each.span("it") for each in shape.each("^ _ , <it ( _ )+ > :")]
        return shape.without(range(found.span().start, inner[0].start) if inner else found.span())
    first, verb = min(found.span("who").start, found.span("verb").start), found.span("verb")
    adverbs = [
        index for index in range(verb.stop, found.span().stop) if shape.words[index].key.endswith("ly")
    ]
    spoken = (index for index in range(verb.start, found.span().stop) if index not in adverbs)
    lead = range(first - 1, first) if shape.tags[first - 1 : first] == ["as"] else range(0)
    return shape.without(found.span("who"), lead, *(range(index, index + 1) for index in spoken))


def _claims(shape: Shape) -> list[str]:
    """A quotation that the speaker's name breaks into is one, and each sentence of it is a claim."""
    quotations: list[str] = []
    previous = -1
    for index, word in enumerate(shape.words):
        if word.tag == "Q":
            between = shape[previous + 1 : index]
            broken = between.has(["SAY"]) and not between.has(["then", "and"])
            if quotations and broken and not quotations[-1].endswith((".", "!", "?")):
                first = quotations.pop()
                first = (
                    first
                    if re.match(rf"(?i)(?:if|of|among)\b|(?:well|no|yes|{_VOICE}),", first)
                    else first.rstrip(",")
                )
                quotations.append(f"{first} {word.value}")
            else:
                quotations.append(word.value)
            previous = index
    return [each for quotation in quotations for each in sentences_in(quotation)]


def plain(claim: str) -> str:
    """Without its last stop, and without the words that only give it a voice: "Well, ...", "..., sir"."""
    return _FILLER.sub("", claim.strip(" ,;.!")).strip(" ,;")
