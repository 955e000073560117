"""What a story declares: its kinds and their rules, its deed and its cast."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reason_engine.deadline import check_time
from reason_engine.encoders.prose import kinds
from reason_engine.encoders.prose.cast import Cast, Passage
from reason_engine.encoders.prose.deed import deed_in
from reason_engine.encoders.prose.kinds import GUILTY, INNOCENT, OTHERS, Custom, Customs
from reason_engine.encoders.prose.layout import Sentence
from reason_engine.encoders.prose.names import Names
from reason_engine.encoders.prose.shapes import Shape
from reason_engine.encoders.prose.speech import Speech, plain, speeches_in
from reason_engine.encoders.prose.words import DOERS, KNOWN, TITLES
from reason_engine.model.puzzle import Manner, Puzzle, Rule, Unknown, Vocabulary
from reason_engine.text.english import habit
from reason_engine.text.words import ORDINALS, plurals

_USUAL = [("knight", "knave"), ("truth-teller", "liar")]
_SORTS = "tribe clan role party species faction team side caste guild".split()
_TWO_WAYS = Manner.TELLS_TRUTH, Manner.LIES


class Line(NamedTuple):
    """A sentence, with all that is recognised in it but its rules, which are `customs`."""

    sentence: Sentence
    shape: Shape
    customs: list[Custom]
    speeches: list[Speech]


class Story:
    """`roles` has the manner of each kind, and `guilt` those of the guilty and the innocent.

    `faults` says of a sentence why its rules cannot stand.
    """

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.faults: dict[Sentence, str] = {}
        self._known: dict[str, Shape] = {}
        text = " ".join(each.text for each in sentences).lower()
        self._compounds = kinds.compounds_in(text)
        text = self._compounds(text)
        shapes = [self._mannered(each.text) for each in sentences]
        quoted = [self._mannered(text) for shape in shapes for text in shape.values("Q")]
        finder = Customs(
            {*re.findall(r"\b(?:an?|every|each|the|one) ([\w-]+)", text)} - _plurals(text), _speakers(shapes)
        )
        taken = [([], shape) if _is_speech(shape) else finder.take(shape) for shape in shapes]
        if all(rule.who == OTHERS for rules, _ in taken for rule in rules):  # then it goes with a head count
            taken = [([], shape) for shape in shapes]
        customs = [(each, rule) for each, (rules, _) in zip(sentences, taken, strict=True) for rule in rules]
        self._sorts = [word for word in _SORTS if re.search(rf"\b{word}s?\b", text)]
        self.roles, self.guilt = self._manners(customs, text)
        narration = [shape for _, shape in taken]
        self.deed = deed_in(
            [each for each in narration if not _is_speech(each)], [*shapes, *quoted], self.roles
        )
        if not self.roles and (not self.deed or any(_is_two_ways(shape) for shape in narration)):
            self.roles = dict(zip(_USUAL[1], _TWO_WAYS, strict=True))
        self._roles = kinds.phrases_for(self.roles)
        for sentence, rule in customs:
            if rule.doing and not self._worded(Shape.of(f"who {rule.doing}")).fits("who D / who is guilty"):
                self.faults[sentence] = f"it is not said who {rule.doing}"
        narration = list(map(self._worded, narration))
        running = [shape for each, shape in zip(sentences, narration, strict=True) if not each.heading]
        self._names = Names(narration, [*running, *map(self._worded, quoted)])
        lines = [
            Line(sentence, shape, rules, [] if rules or _is_label(sentence, shape) else speeches_in(shape))
            for sentence, shape, (rules, _) in zip(
                sentences, map(self._names.tagged, narration), taken, strict=True
            )
        ]
        self.cast = Cast(self._names, [passage for line in lines for passage in self._passages(line)])
        self.lines = [line._replace(shape=self.cast.tagged(line.shape)) for line in lines]

    def shape(self, text: str) -> Shape:
        return self.cast.tagged(self._named(text))

    def _passages(self, line: Line) -> Iterator[Passage]:
        if not line.speeches:
            yield Passage(None, line.shape)
        for speech in line.speeches:
            speaker = speech.who.value if speech.who and speech.who.tag == "C" and not _asks(speech) else ""
            yield from (Passage(speaker, self._named(plain(claim))) for claim in speech.claims or [""])

    def _mannered(self, text: str) -> Shape:
        check_time()
        return kinds.with_habits(kinds.with_manners(Shape.of(self._compounds(text))))

    def _worded(self, shape: Shape) -> Shape:
        shape = _with_surnames(shape.recognising(self._roles, 2))
        return self.deed.tagged(shape) if self.deed else shape

    def _named(self, text: str) -> Shape:
        if text not in self._known:
            self._known[text] = self._names.tagged(self._worded(self._mannered(text)))
        return self._known[text]

    def _manners(
        self, customs: Sequence[tuple[Sentence, Custom]], text: str
    ) -> tuple[dict[str, Manner], dict[str, Manner]]:
        stated = {rule.who for _, rule in customs}
        doers = DOERS | {who for who in stated if INNOCENT in stated and f"{who[:-2]}ed " in text}
        has_kinds = bool(stated - doers - {GUILTY, INNOCENT, OTHERS})
        roles, guilt = dict[str, Manner](), dict[str, Manner]()
        for sentence, rule in customs:
            who = GUILTY if rule.who in doers and not has_kinds else rule.who
            who = INNOCENT if who == OTHERS and not has_kinds and stated != {OTHERS} else who
            table = guilt if who in (GUILTY, INNOCENT) else roles
            if table.setdefault(who, rule.manner) is not rule.manner:
                self.faults[sentence] = "it gives a second rule for the same people"
        if OTHERS in roles:
            manner = roles.pop(OTHERS)
            word = (
                "villager" if "villager" in text else dict(zip(_TWO_WAYS, _USUAL[1], strict=True)).get(manner)
            )
            roles |= {word: manner} if word and roles and word not in roles else {"": manner}
        usual = dict(zip(_USUAL[not re.search(r"\bkn(?:ight|ave)s?\b", text)], _TWO_WAYS, strict=True))
        if roles.items() <= usual.items() and (roles or "knight" in usual):
            roles = usual
        elif roles and {*_TWO_WAYS}.isdisjoint(roles.values()) and "knight" in usual:
            roles |= usual
        if "" in roles or len({*roles.values()}) == 1 or (roles and guilt):
            self.faults[customs[0][0]] = "the text does not say how each kind of person speaks"
            roles = {role: manner for role, manner in roles.items() if role} if len(roles) > 2 else usual
        order = list(Manner)
        return dict(sorted(roles.items(), key=lambda pair: order.index(pair[1]))), guilt

    @property
    def two_kinds(self) -> bool:
        """Whether all that anyone says goes by their kind."""
        return {*self.roles.values()} == {*_TWO_WAYS}

    def declared(self, deeds: Sequence[str]) -> Puzzle:
        """The cast, the words and the rules. `deeds` are the story's spellings of *guilty*."""
        spellings: dict[str, tuple[str, ...]] = {}
        attributes = []
        if self.roles:
            attributes.append(Unknown("kind", tuple(self.roles)))
            spellings["kind"] = ("type", "sort", *self._sorts)
            for role, usual in zip(self.roles, _USUAL[1], strict=False):
                fits = len(self.roles) == 2 and self.two_kinds and (usual == role or usual not in self.roles)
                spellings[role] = (usual, *kinds.SPELLINGS.get(usual, ()))[usual == role :] if fits else ()
            for role in self.roles:
                spellings[role] = spellings.get(role, ()) + kinds.irregular_plurals(role)
        if self.deed:
            attributes.append(Unknown(GUILTY))
            spellings[GUILTY] = tuple(deeds)
        vocabulary = Vocabulary(
            {word: others for word, others in spellings.items() if others}, dict.fromkeys(self.roles, "is a")
        )
        return Puzzle(
            people=tuple(self.cast.people),
            attributes=tuple(attributes),
            rules=tuple(self._rules()),
            format="prose",
            vocabulary=vocabulary,
        )

    def _rules(self) -> Iterator[Rule]:
        for role, manner in self.roles.items():
            yield Rule(
                manner, (("kind", role),), text=f"{plurals(role)[0].capitalize()} {habit(manner, 'many')}"
            )
        if self.guilt:
            manner = self.guilt.get(GUILTY, Manner.MAY_LIE)
            yield Rule(manner, ((GUILTY, "true"),), text=f"Guilty people {habit(manner, 'many')}")
        if INNOCENT in self.guilt:
            yield Rule(self.guilt[INNOCENT], text=f"Everyone else {habit(self.guilt[INNOCENT], 'one')}")


def _with_surnames(shape: Shape) -> Shape:
    """In "Olivia Knight", the role's word is a plain one again."""
    words = list(shape.words)
    for found in shape.each("~ <it R >") if shape.has("R") else ():
        first, last = found.part().words
        named = (first.key in TITLES or first.key not in KNOWN) and found.text().istitle()
        if named and last.key == last.value:
            words[found.span("it").start] = last._replace(tag=last.key, value="")
    return Shape(shape.source, tuple(words))


def _is_label(sentence: Sentence, shape: Shape) -> bool:
    """Like "Answer:", or a title with a colon in it."""
    if sentence.heads_the_page:
        return not (shape.has("QTLD") or shape.search("is|are|am|was|were|did|not|'s|i|me|we"))
    return sentence.heading and bool(sentence.label) and sentence.text.rstrip("_ .").endswith(":")


def _plurals(text: str) -> set[str]:
    """The words that follow "the" or "one" and are plural, as far as their form and the text tell."""
    singulars = {*re.findall(r"\b(?:an?|every|each) ([\w-]+)", text)}
    return {*re.findall(r"\b(?:the|one) ([\w-]+(?:[^su]s|men))\b", text)} - singulars


def _may_speak(shape: Shape, index: int) -> bool:
    word = shape.words[index]
    named = shape.written(word)[0].isupper() and (word.key not in KNOWN or len(word.key) == 1)
    return word.is_plain and (named or word.key in ("he", "she", "one", *ORDINALS))


def _is_speech(shape: Shape) -> bool:
    """Whether someone may be speaking, as far as can be told before the cast is known."""
    if shape.has("Q") or shape.tags[:2] == ["according", "to"]:
        return True
    if shape.search("everything|anything|whatever|all|word|statement [ that ] a|an|any|the ~ SAY is"):
        return False
    for index, tag in enumerate(shape.tags[1:], 1):
        labels = (
            tag == ":" and index < 4 and shape.tags[index + 1 : index + 2] not in (["T"], ["L"], ["M"], ["A"])
        )
        if (tag == "SAY" or labels) and (_may_speak(shape, index - 1) or shape[index:].search("^ SAY that")):
            return not shape.search("^ it is SAY that")
    return False


def _speakers(shapes: Sequence[Shape]) -> set[str]:
    """The words that stand just before a verb of saying."""
    found = (
        each
        for shape in shapes
        if shape.has(["SAY"])
        for each in shape.each("[ <any a|an|any > ] <who _ > SAY")
    )
    return {each.part("who").words[0].key for each in found if not each.part("any")}


def _is_two_ways(shape: Shape) -> bool:
    """Whether it says that everyone always tells the truth or always lies."""
    always = any(word.tag == "E" and "always" in word.key for word in shape.words)
    return always or bool(shape.search("[ a ] truth-teller|truth-tellers or|and [ a ] liar|liars"))


def _asks(speech: Speech) -> bool:
    return bool(speech.claims) and all(claim.endswith("?") for claim in speech.claims)
