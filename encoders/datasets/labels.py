"""Read a label, or a model's reply, and grade it."""

import re
from collections.abc import Iterator
from typing import Literal, TypeAlias

from reason_engine.encoders.language.lexicon import Lexicon
from reason_engine.encoders.language.tokens import Token, pieces_of
from reason_engine.model.names import key
from reason_engine.model.puzzle import TRUTH_VALUES, Puzzle
from reason_engine.queries.verdict import Verdict, solve

Grade: TypeAlias = Literal["ok", "wrong", "impossible", "open", "unlabelled", "unreadable"]
Label: TypeAlias = dict[str, str | None]
_Claims: TypeAlias = list[tuple[str, str | None]]

_MARKER = re.compile(r"(?i)<answer>|\\boxed\{|\b(?:conclusion|(?:final )?answer|solution)(?: is\b:?|\s*:)")
_NOISE = re.compile(r"(?im)^\s*\d+[.)]\s|</answer>.*|\\text(?:bf)?|[*`<>\[\]{}$\"“”]", re.DOTALL)
_OPENING = re.compile(r"(?i)^(?:\W+|\d+[.)](?:\s|$)|(?:so|thus|therefore|hence|and|while|but)\b)+")
_UNKNOWN = re.compile(r"(?i)\b(?:unknown|undetermined|cannot be determined)\b")
_NO_WORLD = re.compile(r"(?i)\W*(?:impossible|(?:there is )?no solution|unsolvable|contradiction)\W*")
_FILLER = frozenset(
    ["is", "are", "a", "an", "the", "both", "all", ":", "-", "=", "must", "be", "of", "always"]
)
_EVERYONE = frozenset(["everyone", "everybody", "they", "them"])


def read_label(puzzle: Puzzle, text: str) -> Label | None:
    """The value that the text gives to each name, with None for "unknown"; None if it gives no clear answer.

    The answer is what follows the last marker, such as "CONCLUSION:", or else the last sentences.
    """
    *before, section = _MARKER.split(text.replace("**", ""))
    sentences = re.split(r"\n|(?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bMrs)[.!](?:\s|$)", _NOISE.sub(" ", section))
    sentences = [each for sentence in sentences if (each := _OPENING.sub("", sentence).strip())]
    if len(puzzle.asked) > 1 and all(
        re.fullmatch(r"(?i)yes|no|unknown", s) for s in sentences[-len(puzzle.asked) :]
    ):
        sentences[-len(puzzle.asked) :] = [", ".join(sentences[-len(puzzle.asked) :])]
    reader, label = _Reader(puzzle), Label()
    ordered = sentences if before else sentences[::-1]
    for index, sentence in enumerate(ordered):
        if (claims := reader.claims(sentence)) is None:
            if before and any(map(reader.is_on_topic, ordered[index:])):  # it may take the answer back
                return None
            break
        if any(label.setdefault(name, value) != value for name, value in claims):
            return None
    return label or None


def grade(puzzle: Puzzle, text: str, verdict: Verdict | None = None) -> Grade:
    """How a label stands to the puzzle. Only "ok" deserves credit. Pass the verdict if it is at hand."""
    verdict = verdict or solve(puzzle)
    if _NO_WORLD.fullmatch(_MARKER.split(text)[-1]):
        return "ok" if verdict.status == "impossible" else "wrong"
    if verdict.status == "impossible":
        return "impossible"
    if not text.strip():
        return "unlabelled"
    if (label := read_label(puzzle, text)) is None:
        return "unreadable"
    forced = verdict.forced
    required = [q.name for q in puzzle.asked] or [name for name in forced if name not in puzzle.testimony]
    if any(name in forced and label.get(name) != forced[name] for name in [*required, *label]):
        return "wrong"
    claimed = {name: value for name, value in label.items() if value is not None and name not in forced}
    if any(value not in verdict.possible[name] for name, value in claimed.items()):
        return "wrong"
    return "open" if claimed else "ok"


class _Reader:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._lexicon = Lexicon(puzzle)
        self._words = {value: (each.name, value) for each in puzzle.attributes for value in each.values}
        self._words |= {a.name: (a.name, "true") for a in puzzle.attributes if a.values == TRUTH_VALUES}
        # Where honesty is a person's kind, "yes" and "tells the truth" name the first one.
        self._roles = puzzle.attributes[0].values if puzzle.format == "prose" else ()

    def is_on_topic(self, sentence: str) -> bool:
        tokens = self._lexicon.tokens(pieces_of(sentence))
        telling = "yes", "no", "unknown", "lies", "truth"
        return any("WORD" in token.means or token.key in telling for token in tokens)

    def claims(self, sentence: str) -> _Claims | None:
        sentence = _UNKNOWN.sub("unknown", sentence)
        answers = re.findall(r"[\w-]+", re.sub(r"(?i)\band\b", "", sentence).lower())
        if self._roles and answers and set(answers) <= {"yes", "no", "unknown", "true", "false"}:
            return self._in_order(answers)
        if self._roles:
            honest = r"(?i)\b(?:tell(?:s|ing)? the truth|honest|truthful|yes|true)\b"
            sentence = re.sub(honest, self._roles[0], sentence)
            sentence = re.sub(r"(?i)\b(?:lies?|lying|no(?! one)|false)\b", self._roles[1], sentence)
        try:
            pieces = pieces_of(re.sub(r"\(\d+\)", ",", sentence))
            return list(self._pairs(self._lexicon.tokens(pieces))) or None
        except ValueError:
            return None

    def _in_order(self, answers: list[str]) -> _Claims | None:
        puzzle = self._puzzle
        asked = [(each.name, each.value) for each in puzzle.asked]
        asked = asked or [(key(person, "kind"), self._roles[0]) for person in puzzle.people]
        if len(asked) != len(answers):
            return None
        other = dict(zip(self._roles, reversed(self._roles), strict=True))
        return [
            (name, None if answer == "unknown" else value if answer in ("yes", "true") else other[value])
            for (name, value), answer in zip(asked, answers, strict=True)
        ]

    def _pairs(self, tokens: list[Token]) -> Iterator[tuple[str, str | None]]:
        """Subjects, then one word for them, again and again. Anything else is a ValueError."""
        subjects: list[str] = []
        denied = past_subjects = False
        for token in tokens:
            means = token.means
            if subjects and ("WORD" in means or "VALUE" in means or token.key == "unknown"):
                yield from (self._pair(subject, token, denied) for subject in subjects)
                subjects, denied, past_subjects = [], False, False
            elif (
                not past_subjects
                and (name := means.get("NAME") or means.get("UNKNOWN"))
                and token.raw != " a"
            ):
                subjects.append(name)
            elif token.key in _EVERYONE | {"all", "both", "nobody"} and not subjects:
                subjects, denied = list(self._puzzle.people), token.key == "nobody"
            elif subjects and token.key in ("not", "isn't", "aren't") and not denied:
                denied = past_subjects = True
            elif subjects and token.key in _FILLER | _EVERYONE:
                past_subjects = True
            elif token.key not in (",", ";", "and", "while", "but") or past_subjects:
                raise ValueError
        if subjects:
            raise ValueError

    def _pair(self, subject: str, token: Token, denied: bool) -> tuple[str, str | None]:
        if "WORD" in token.means:
            attribute, value = self._words.get(token.means["WORD"], ("", ""))
            name = key(subject, attribute)
        elif "VALUE" in token.means:
            name, value = subject, token.means["VALUE"]
        elif len(self._puzzle.attributes) == 1 and not denied:
            return key(subject, self._puzzle.attributes[0].name), None
        else:
            raise ValueError
        domain = self._puzzle.domains.get(name, ())
        (chosen,) = [each for each in domain if (each == value) != denied]  # a ValueError unless just one
        return name, chosen
