"""Who is in the puzzle. A name is of the cast only if the text uses it as a person."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from reason_engine.encoders.prose.kinds import singular
from reason_engine.encoders.prose.names import LIST, SOME, Names
from reason_engine.encoders.prose.shapes import Shape, Word
from reason_engine.encoders.prose.words import COMMON, FOLK, HONESTY, MEETING, TITLES
from reason_engine.text.words import NUMBERS, ORDINALS

_JUDGED = "[ not ] [ both|all|each|also|either ] [ a|an|the ] R|G|guilty|innocent|honest|right|wrong|E"
_AS_A_PERSON = [
    f"<it {SOME} > [ both|all|each|never|always|don't|doesn't|didn't / do|does|did not ] T|L|D|E",
    f"<it {SOME} > is|are|was|were|isn't|aren't|wasn't {_JUDGED}",
    f"do|does|did|is|are|was|were <it {SOME} > ( T|L|D|lying|telling / {_JUDGED} )",
    f"( what is|are / one|N|each|which|neither of / it was ) <it {SOME} > &( $ / !( 's ) )",
    "everything|anything|what|whatever <it C > SAY",
    "<it C > ( SAY nothing / ( doesn't|didn't / does|did not ) M|speak"
    " / is|was|remains|remained|stays|stayed|keeps|kept silent|quiet )",
]
_MET = "meet|meets|met|encounter|encounters|encountered|across|into|FOLK|N|suspects"
_ALONE = "( meet|meets|met|encounter|encounters|encountered / FOLK [ , ] named|called ) <it C > !( 's )"
_EPITHET = "!( AT|FOLK|KIND|are|were|is|and|or|who ) ~|C"
HEAD_COUNT = (
    f"!( one ) N ( of them / [ of the|its|their|her|his|my ] [ {_EPITHET} [ {_EPITHET} ]? ]? <noun !("
    " KIND|is|was|has|says|contains|includes ) FOLK|~s > )"
)
_EVERYONE = frozenset(
    "people persons suspects inhabitants islanders natives residents players characters individuals".split()
)


# These mean everyone too, unless the story uses them of only some.
_COLLECTIVES = frozenset(
    """children kids friends animals creatures students pupils classmates roommates housemates flatmates
    triplets colleagues coworkers members siblings cousins speakers
    strangers locals citizens robots figures""".split()
)


class Passage(NamedTuple):
    """Someone's claim, or with no `speaker` a sentence of the story's own. "" is a speaker with no name."""

    speaker: str | None
    shape: Shape


class Cast:
    """`aliases` are other ways to speak of the `people`, and `nouns` and `singulars` other words for them.

    `introduced` are those whom the story lists, and `placed` has each one's place.
    """

    def __init__(self, names: Names, passages: Sequence[Passage]) -> None:
        narration = [shape for speaker, shape in passages if speaker is None]
        used = dict.fromkeys(name for passage in passages for name in _people_in(passage))
        used |= dict.fromkeys(speaker for speaker, _ in passages if speaker)
        for before, after in pairwise(passages):  # 'Ann lit a lamp. "Ben lies," she said.'
            if before.speaker is None and after.speaker == "" and before.shape.tags.count("C") == 1:
                used |= dict.fromkeys(before.shape[:1].values("C") if before.shape.search("^ C ~") else ())
        self.aliases: dict[str, str] = {}
        self.placed: dict[str, str] = {}
        self._find_places(narration, names.places)
        lists = list(self._lists(narration, used))
        self.introduced = dict.fromkeys(name for each in lists for name in each)
        self._find_aliases(narration, names, used)
        self.introduced = dict.fromkeys(self.aliases.get(name, name) for name in self.introduced)
        self.people = self.introduced | dict.fromkeys(self.aliases.get(name, name) for name in used)
        self.described = {*names.descriptions.values()} & {*self.people}
        self.strangers = [place for place in names.places if place in self.people]
        self.nouns = set(_EVERYONE)
        self._complete(narration, [*names.descriptions.values()] * bool(self.described))
        self.nouns -= (
            {"speakers"} if {*self.people} - {self.person(each or "") for each, _ in passages} else set()
        )
        self.singulars = {singular(noun, ()) for noun in self.nouns} - {"people"}
        self.aliases = {
            alias: name for alias, name in self.aliases.items() if self.person(name) and alias != name
        }

    def person(self, name: str) -> str:
        name = self.aliases.get(name, name)
        return name if name in self.people or name in self.placed else ""

    def tagged(self, shape: Shape) -> Shape:
        """With P for each of them."""

        def known(word: Word) -> Word:
            person = word.tag == "C" and self.person(word.value)
            return word._replace(tag="P", value=person) if person else word

        return Shape(shape.source, tuple(map(known, shape.words)))

    def _find_places(self, narration: Sequence[Shape], places: Sequence[str]) -> None:
        for shape in narration:
            if found := shape.fits("C is <place at|in the ( ~ )+ >") if places else None:
                self.placed[shape.words[0].value] = " ".join(["the person", *found.part("place").keys])
        for place in places:
            occupants = [name for name, where in self.placed.items() if where == place]
            if len(occupants) == 1:
                self.aliases[place] = occupants[0]

    def _lists(self, narration: Sequence[Shape], used: dict[str, None]) -> Iterator[list[str]]:
        """The lists that bring people in."""
        words = {word for name in used for word in name.split()[-1:]}
        for shape in narration:
            if not shape.has("C") or (shape.source.endswith("?") and not shape.fits(f"was it {LIST}")):
                continue
            shape = without_epithets(shape)
            if shape.fits("C") and shape.words[0].value.split()[-1] in words:
                yield shape.values("C")
            for found in shape.each(LIST):
                names = found.part().values("C")
                known = not words.isdisjoint(name.split()[-1] for name in names)
                cue = found.before.search(_MET) or found.before.mentions(MEETING) or shape.fits(LIST)
                each = found.after.search("^ [ , ] [ are ] ( each / FOLK / N / a|an R ,|and / ~ FOLK )")
                known |= bool(found.before.search("FOLK [ ,|: ] $")) and str(
                    len(names)
                ) in found.before.values("N")
                whole = bool(used) and {*names} >= {*used}
                if (
                    known
                    and (cue or each or whole or found.before.search("it [ was|is ] $"))
                    and not (found.before.search("of $") and shape.has("RTL"))
                ):
                    yield names
            for found in shape.each(_ALONE):
                if found.part("it").words[0].value.split()[-1] in words:
                    yield found.part("it").values("C")

    def _find_aliases(self, narration: Sequence[Shape], names: Names, used: dict[str, None]) -> None:
        everyone = [*self.introduced, *(name for name in used if name not in self.introduced)]
        longer: dict[str, list[str]] = {}
        for name in everyone:
            for short in (
                _short_forms(name, name in self.introduced) if name not in names.descriptions else ()
            ):
                longer.setdefault(short, []).append(name)
        for short, owners in longer.items():
            owners = [name for name in owners if name in self.introduced] or owners
            if short not in self.introduced and len({name.replace(".", "") for name in owners}) == 1:
                self.aliases[short] = self.aliases.get(owners[0], owners[0])
            elif short in self.introduced and owners[0] not in self.introduced and len(owners) == 1:
                self.aliases[owners[0]] = short
        named = [name for name in self.introduced if name not in names.descriptions]
        for description, name in names.descriptions.items():
            rank = ORDINALS.index(name.split()[1]) if name.split()[1] in ORDINALS else len(named)
            if description.startswith("the "):
                self.aliases[description] = named[rank] if rank < len(named) else name
        for shape in narration:
            for found in shape.each("<name C > [ , ] <epithet C / the ~ >") if shape.has("C") else ():
                name, epithet = found.part("name").words[0].value, found.text("epithet").lower()
                if epithet.startswith("the ") and name in named and epithet not in self.introduced:
                    self.aliases[epithet] = name
        self.aliases = {alias: self.aliases.get(name, name) for alias, name in self.aliases.items()}

    def _complete(self, narration: Sequence[Shape], described: Sequence[str]) -> None:
        """Add those whom a head count implies, and learn the story's own nouns for the cast."""
        counts = [
            (int(found.part().words[0].value), found.part("noun").keys)
            for shape in narration
            for found in (shape.each(HEAD_COUNT) if shape.has("N") else ())
        ]
        for shape in (shape for shape in narration if shape.has("D")):
            self.nouns |= {
                found.text("noun").lower() for found in shape.each("one of ( ~|N )+? <noun ~s > D")
            }
        for shape in narration:
            self.nouns |= {
                each.text("it").lower() for each in shape.each("among the <it ~s > ( _ )* one of each")
            }
        sizes = {size for size, noun in counts if FOLK.issuperset(noun)}
        if len(self.people | dict.fromkeys(self.placed)) in sizes:
            self.people |= dict.fromkeys(self.placed)
        if len(self.people | dict.fromkeys(described)) in sizes:
            self.people |= dict.fromkeys(described)
            self.described |= {*described}
        ranks = [name.split() for name in self.people if name in self.described]
        if len(ranks) == len(self.people) and all(words[1] in ORDINALS for words in ranks) and ranks:
            last = max([*(ORDINALS.index(words[1]) + 1 for words in ranks), *(n for n in sizes if n <= 12)])
            known = {words[1]: " ".join(words) for words in ranks}
            self.people = {
                known.get(each, " ".join(["the", each, *ranks[0][2:]])): None for each in ORDINALS[:last]
            }
        self.is_counted = any(size == len(self.people) for size, _ in counts)
        self.nouns |= {noun[0] for size, noun in counts if size == len(self.people) and noun}
        for shape in narration:
            if shape.has("C") and {*map(self.person, shape.values("C"))} >= {*self.people}:
                found = shape.search(
                    "<noun ~s|FOLK > [ [ that|this|AT [ the ] ] ~ &( are|were ) ] [ are|were ] [ ,|: ]"
                    f" {LIST} / {LIST} are|were [ ~ ] <also FOLK >"
                )
                self.nouns |= {*found.part("noun").keys, *found.part("also").keys} if found else set()
        self.nouns |= _COLLECTIVES - {*_of_a_part(narration, len(self.people))}
        self.nouns -= COMMON | HONESTY | MEETING | {"statements", "names", "claims", *NUMBERS}


def _of_a_part(narration: Sequence[Shape], size: int) -> Iterator[str]:
    for shape in (shape for shape in narration if shape.has("N")):
        found = shape.search("!( one ) N [ !( of ) ~ ] <noun FOLK > !( T|L|D|are|were )")
        yield from found.part("noun").keys if found and found.part().values("N") != [str(size)] else ()
    for shape in (shape for shape in narration if shape.has(["FOLK"]) and 0 < shape.tags.count("C") < size):
        for each in shape.each("C is|are|was|were|, [ a|an|the ] [ ~ ] <noun FOLK > / <also FOLK > [ , ] C"):
            noun = (each.text("noun") or each.text("also")).lower()
            yield from (noun, f"{noun}s", f"{noun}ren")


def _people_in(passage: Passage) -> list[str]:
    """The names that it uses as people. Not Tolm, in "everyone on Tolm is a knight or a knave"."""
    speaker, shape = passage
    if speaker is not None:
        matters = is_about_honesty(shape) or shape.search(
            "same|different|like|type|kind|alike / it was|wasn't|is|isn't"
        )
        return [*filter(None, [speaker]), *shape.values("C")] if matters else []
    if not (
        shape.has("C")
        and (is_about_honesty(shape) or shape.has(["what", "SAY", "silent", "quiet", "it", "speak"]))
    ):
        return []
    spans = [found.span("it") for pattern in _AS_A_PERSON for found in shape.each(pattern)]
    spans = [span for span in spans if len(span) > 1 or not shape[: span.start].search("AT [ the [ ~ ] ] $")]
    return [name for span in sorted(spans, key=min) for name in shape[span.start : span.stop].values("C")]


def without_epithets(shape: Shape) -> Shape:
    """ "Ann the baker and Ben, a smith" as "Ann and Ben"."""
    if not shape.has(["the", "a", "an"]):
        return shape
    spans = [
        found.span("it")
        for found in shape.each("C|P <it [ , ] the|a|an [ ~ ] ~ > &( $ / ,|and|or )")
        if HONESTY.isdisjoint(found.part("it").keys) and COMMON.isdisjoint(found.part("it").keys[1:])
    ]
    return shape.without(*spans).dropping("<it , > ,") if len(spans) > 1 else shape


def is_about_honesty(shape: Shape) -> bool:
    return shape.has(["R", "G", "D", "T", "L", "M", "A", "E"]) or bool(shape.mentions(HONESTY))


def _short_forms(name: str, introduced: bool) -> set[str]:
    """Other ways to write "Dr. Mary Voss" or "Suspect B"."""
    words = name.split()
    if len(words) == 1 or name.startswith("the "):
        return set()
    title = words[0].rstrip(".")
    if title.lower() not in TITLES | FOLK:
        return {words[0], words[-1]} if introduced else set()
    forms = {f"{each} {rest}" for each in (title, f"{title}.") for rest in (" ".join(words[1:]), words[-1])}
    forms |= {" ".join(words[1:]), words[1], words[-1], *([title] if title.lower() in TITLES else [])}
    return {form for form in forms - {name} if not form.isdecimal()}
