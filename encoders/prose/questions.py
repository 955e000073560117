"""What the story asks.

There are many ways to ask who is what, or who did it, and all have the same answer. So those two are known
by their words, in any order. Any other question goes to the grammar as it is written.
"""

from collections.abc import Collection
from itertools import pairwise
from typing import Literal, NamedTuple

from reason_engine.encoders.prose import words
from reason_engine.encoders.prose.cast import Cast
from reason_engine.encoders.prose.names import LIST, SOME
from reason_engine.encoders.prose.shapes import Shape
from reason_engine.text.words import plurals

_FIND = "|".join(sorted(words.REQUESTS))
_WH = "who|which|what|whose|whom|whether|whodunit"
_SO = "( so|and|now|then|well|ok|okay|please|first|finally|also|hence|but|, )*+"
_MOST_CLAUSES = 12  # before a question, in its sentence
_LEAD = (
    f"{_SO} [ for each [ ~ ] / based|going on|by ( ~ )+?"
    " / from|using|given|with the|this|these|their [ ~ ] [ ~ ]"
    f" [ alone ] ] {_SO}"
    " [ ( can|could|do|will|how [ can|do ] ( you|anyone|someone|we|i|one"
    " / the|my|our FOLK|C|detective|police )"
    " / [ apparently ] you can ) [ please|actually|even|really|still ] [ be sure|certain ] / try to"
    " / is there|this|that enough [ here|information ] [ for the|my FOLK ] to"
    " / can it be &( determined|decided )"
    " / is it possible to / let's|lets"
    " / the|your|my task|goal|job|question|challenge|puzzle is [ to|: ]"
    " / you|i|we must|need|have|want [ to ] ]"
)
_OPENS = f"^ {_LEAD} ( {_FIND} / [ AT ] {_WH} / of|among ( _ )+ {_WH} / is|are ( _ )+ R or )"
_IDLE = (
    "if possible|any|anyone|anything|either / [ , ] or show|prove|explain that|why there is|are none|no"
    " ( _ )*"
    " / all [ possible ] &( assignments|solutions ) / consistent with / if you can / truth table"
    " / help C / C &( to|work|find|figure|solve|arrest )"
    " / if they address|SAY|say|speak|make ( ~ )* described|following|follows|below [ statements ]"
    " / with|and|in no [ other|extra|further|additional ] text|words|explanation|commentary"
    " / [ , ] ( as far as possible / where possible / with justification|proof|reasons ) [ , ] / must be"
    " / only $ / true &( KIND|identity|identities|nature ) / just|only &( the|with )"
    " / and nothing else / before|by supper|dinner|lunch|bedtime|midnight|nightfall|dawn $"
    " / [ the ] transcript|dialogue|conversation"
    " / , or list the candidates ( _ )* / , not guilty , or whether it cannot be determined / the case"
    " / and who isn't|doesn't $ / one &( per|line|word|sentence ) / say|tell [ me|us ]"
)
_ASIDE = (
    "R|G|D|T|L|lying|truth <it at|during the [ ~ ] party|picnic|feast|fair|dinner|table"
    " / that|last night|evening > $"
)
_ALL_WHO = (
    "^ circle|tick|underline|colour|color|name|list|find|determine|identify"
    " ( everyone|those / [ all ] the|all|every|each FOLK ) &( who ( T|L / could|might|may have D ) $ )"
)
_PROVING = "[ , ] and prove|show|explain|justify|argue [ that ] your|how|why ( ~|N )* $"
_PLAIN = (words.COMMON | words.IN_THE_TASK | words.STAGE | words.REQUESTS) | {
    *"nature status correct really actually mystery think detective real whodunit testimony".split(),
    *"concluded deduced inferred learn propositional job scenario story evidence said".split(),
    *"result mark sure players arrest party assignment assignments certainly definitely".split(),
}
_LOADED = (words.DENIALS | words.EXCEPTIONS | words.TWISTS | words.AMOUNTS) - {"respectively", "either"} | {
    *"would might may ask asked many most more least possible consistent unique why where when".split(),
    *"assume suppose knows others else today yesterday tomorrow called named seen met heard".split(),
}
_GENERAL = frozenset(
    """, so but and now then what who whom which can could may should must be been have is are
    was were it i we
    you do does the a of about them they their each one all anything anyone there at if any as far with for
    from this these possible possibilities consistent follows follow say said tell deduce deduced conclude
    concluded infer inferred determine determined identify identified find list work figure out know known
    certain certainty certainly sure definitely actually really statements truth table using or otherwise
    many where decide how much pin down
    to comes come get able would will my players guests that solve""".split()
)
_OF_KINDS = frozenset(
    """match name job part playing sort classify assignments status identity identities unmask
    kind type belong belongs party tribe""".split()
)
_OF_GUILT = frozenset("arrest arrested accuse blame police inspector detective".split())
_OF_TRUST = frozenset("trust trusted believe believed".split())
_GENERAL_CUE = (
    "follows|possibilities|assignments|deduced|deduce|concluded|conclude|inferred|infer|identified|identify"
    "|trust|trusted|believe|believed|arrest|arrested|accuse|blame|status|unmask|belong|belongs"
    "|match|playing"
    " / pin down / comes|come out / figure|work out all / able to get|solve / sure about|of"
    " / ^ what is|are|was|were each of the N / say|said about|of / what ( _ )* each ( _ )* be"
    " / could it ( be / have been )"
)
_ASSERTS = (
    "P|FOLK|everyone|everybody|nobody|all|they|them|there|he|she [ both|all ] is|are|was|were [ a|an|the ]"
)
_CHOICE = "R ( [ , ] [ or|\\/ ] [ a|an ] R )+"
_CONDITION = (
    "[ , ] if|given|assuming|knowing|supposing !( possible|any|anyone|either|you|they|the|this|these|their )"
)


class Asked(NamedTuple):
    """A `roll` asks for everyone's kind. The others have a `text` for the grammar.

    `each` marks a plain yes-or-no question about one person. `given` is what "both wolves" takes for granted.
    """

    sort: Literal["roll", "culprit", "each", "other"]
    text: str = ""
    given: str = ""


def asked_in(shape: Shape, cast: Cast, roles: Collection[str]) -> tuple[list[Asked], Shape]:
    """The questions of a sentence, and what is left of it."""
    shape = shape.dropping(_ALL_WHO, "who <it might|may > have D")
    shape = shape.dropping(_PROVING) if shape.has(["your", "how", "why"]) else shape
    asks = shape.source.rstrip(")!").endswith("?")
    if not (asks or shape.search(f"{_FIND}|{_WH} / ^ is|does|how")):
        return [], shape
    if (among := shape.fits(f"[ so ] was|is it {LIST}")) and {*among.part().values("P")} == {*cast.people}:
        return [Asked("culprit", "Who is guilty")], shape[:0]
    if roles and shape.fits(
        f"{_LEAD} [ tell ] which [ _ / of them ] is|was which / who does what"
        " / how should|can|must ( ~|N )+ be classified"
    ):
        return [Asked("roll")], shape[:0]
    shape = shape.dropping(_ASIDE) if asks else shape
    if shape.fits("( can anyone / ( who / which [ FOLK ] ) [ , if any|anyone , ] can ) be cleared"):
        return [Asked("other", "Who is innocent")], shape[:0]
    if _is_general(shape, cast, roles):
        return [Asked("roll") if roles else Asked("culprit", "Who is guilty")], shape[:0]
    if found := shape.fits("what might|could|can|must <who P > be / must <whom P > be <what a|an|the R|G >"):
        text = (
            f"What is {found.text('who')}"
            if found.part("who")
            else f"Is {found.text('whom')} {found.text('what')}"
        )
        return [Asked("other", text)], shape[:0]
    if each := _one_by_one(shape):
        return each, shape[:0]
    condition = shape.search(f"_ <it {_CONDITION} ( _ )+ >")
    if condition and shape.search(_OPENS):
        asked, rest = asked_in(shape[: condition.span("it").start], cast, roles)
        if asked and not rest:
            return asked, condition.part("it").dropping("^ ,")
    for start in (0, *[found.span().stop for found in shape.each("( ,|:|and|so|then )+")][:_MOST_CLAUSES]):
        relative = start and not asks and shape.tags[start - 1] != ":" and shape[start:].search(f"^ {_WH}")
        if not relative and (asked := _questions(shape[start:], cast, roles, asks)):
            return asked, shape[:start]
    return [], shape


def _is_general(shape: Shape, cast: Cast, roles: Collection[str]) -> bool:
    """Like "What follows?" and "Who can I trust?": it has no word of the story's own, and asks for all."""
    nouns = cast.nouns | cast.singulars
    allowed = _GENERAL | (_OF_KINDS if roles else _OF_GUILT) | (_OF_TRUST if len(roles) == 2 else set())
    if not all(
        (word.is_plain or word.tag == "C")
        and (word.key in allowed or word.key in nouns or word.value == str(len(cast.people)))
        for word in shape.words
    ):
        return False
    if shape.search("^ how many / would [ ~ ] say|tell"):
        return False
    if shape.fits(
        "[ so|but ] ( can you tell which / who is|was it / who are|were they"
        " / which [ one ] [ is|was it ] / who / do|can you )"
    ):
        return True
    return bool(shape.search(_GENERAL_CUE) and (shape.search(_OPENS) or shape.source.endswith("?")))


def _one_by_one(shape: Shape) -> list[Asked]:
    found = shape.fits(
        f"[ so|and|now [ , ] ] <verb do|does|is|are > <who {SOME} >"
        " <what T|L|lying|telling [ the truth ] / [ a|an|the ] R|G|honest|truthful|guilty|innocent >"
    )
    if not found or found.part("who").has(["or", "nor", "C"]):
        return []
    verb = "Does" if found.text("verb").lower().startswith("do") else "Is"
    return [
        Asked("each", f"{verb} {person} {found.text('what')}") for person in found.part("who").values("P")
    ]


def _questions(shape: Shape, cast: Cast, roles: Collection[str], asks: bool) -> list[Asked]:
    """None, unless all of these words are questions."""
    if usual := _usual(shape, cast, roles):
        return usual
    cuts = [found.span() for found in shape.each(f"( [ , ] and / , ) &( {_WH} / how many )")]
    parts = [shape[a.stop : b.start] for a, b in pairwise([range(0), *cuts, range(len(shape), 0)])]
    asked = [_usual(part, cast, roles) or _other(part, asks) for part in parts]
    return [each for part in asked for each in part] if all(asked) else []


def _usual(shape: Shape, cast: Cast, roles: Collection[str]) -> list[Asked]:
    if not shape.search(_OPENS):
        return []
    rest = shape.dropping(
        _IDLE,
        "which|each|the <it one > !( R )",
        "^ which <it !( FOLK|KIND|N ) ~s > are|were R",
        "each|every <it !( other ) ~ > $",
        "KIND <it of ~ > is|was",
    )
    if rest.search("G 's !( name|identity ) / ^ what did|does|do ( _ )* G"):
        return []
    if found := rest.search("the <it single|lone|only|sole > R $"):
        given = f"There is exactly one {found.part().values('R')[0]}"
        return [each._replace(given=given) for each in _usual(rest.without(found.span("it")), cast, roles)]
    if found := rest.search(
        "( <it both|N > / which <also N > [ FOLK / of them ] [ are|were [ the ] ] ) R|G|D|guilty $"
    ):
        number, role = found.part("it") or found.part("also"), found.part().values("R")
        what = plurals(role[0])[0] if role else "guilty"
        given = f"Exactly {number.text.lower().replace('both', 'two')} people are {what}"
        bare = rest.without(found.span("it"), found.span("also"))
        exact = (number.values("N") != ["1"] or found.before.search("the $")) and not found.before.search(
            "least|most|than $"
        )
        return [each._replace(given=given) for each in _usual(bare, cast, roles) if exact]
    people, size = list(dict.fromkeys(rest.values("P"))), str(len(cast.people))
    plain = all(key in _PLAIN or key in cast.nouns or f"{key}s" in cast.nouns for key in _uncounted(rest))
    loaded = rest.mentions(_LOADED) or {*rest.values("N")} - {size} or rest.has(["C", "M", "A"])
    stated = rest.dropping(_CHOICE, f"{_WH} [ one|ones|~ ] [ of|among ( ~|N )* [ {SOME} ] ]")
    if not plain or loaded or stated.search(f"{_ASSERTS} R|G|guilty / P|FOLK|they [ both|all ] T|L|D"):
        return []
    whole = len(people) in (0, len(cast.people))
    if rest.has(["D", "G", "guilty", "whodunit"]):
        deed = rest.search(f"{_WH} ( _ )* <it D >")
        question = Asked("culprit", f"Who {deed.text('it') if deed else 'is guilty'}")
        return [question] if whole and not rest.has("RTL") else []
    of_kinds = rest.has(["R", "KIND"]) or (rest.has("TL") and len(roles) == 2)
    of_kinds = of_kinds or bool(
        rest.search(
            "classify|classified / unmask all|each|them / what can|could|must ( _ )+ be $"
            " / identity|identities|nature"
            " / conclude|deduce|infer|determine|learn|concluded|deduced|inferred|determined about"
            " / what about P / assignment|assignments"
            " / SAY about|of P / who|which [ ~ ] is|was|'s who|what|which"
            " / what is|are|was|were [ the|these [ N ] ] P|they|each|everyone|everybody|FOLK|N"
            " / what ( _ )+ is|are &( $ / ,|and )"
        )
    )
    if not (roles and of_kinds) or (rest.has("TL") and len(roles) != 2):
        return []
    if not whole and rest.search("who|which ( _ )* is|are|was|were|T|L ( _ )* P"):  # "Who is of Ben's kind?"
        return []
    return [Asked("roll")] if whole else [Asked("other", f"What is {person}") for person in people]


def _uncounted(shape: Shape) -> list[str]:
    plain = (word.key for word in shape.words if word.is_plain and word.tag != "N")
    return [key for key in plain if key.isalpha() and key not in ("guilty", "innocent")]


def _other(shape: Shape, asks: bool) -> list[Asked]:
    opening = "how many / who|which|what|whether" + " / is|are|does|do|did|was" * asks
    found = shape.fits(f"{_LEAD} [ {_FIND} [ out|me|us ] ] <it ( {opening} ) ( _ )+ >")
    if not found or not found.part("it").has([*"PRGDTL", "guilty", "innocent", "statements", "statement"]):
        return []
    question = found.part("it")
    return [
        Asked("other", f"Is it true that {question[1:].text}" if question.has(["whether"]) else question.text)
    ]
