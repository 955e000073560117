"""How a label or a reply stands to its puzzle."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache
from threading import Lock
from typing import Literal, TypeAlias

from reason_engine.encoders.datasets.fields import label_text
from reason_engine.encoders.datasets.grading.claims import ClaimReader
from reason_engine.encoders.datasets.grading.final import Final, Link
from reason_engine.encoders.datasets.grading.layout import after_thinking, breaks_off, lines
from reason_engine.encoders.datasets.grading.sentences import sentences
from reason_engine.encoders.datasets.grading.sheet import NO_WORLD, UNKNOWN, Sheet
from reason_engine.encoders.datasets.grading.surroundings import standing
from reason_engine.encoders.datasets.grading.symbols import Speller
from reason_engine.encoders.datasets.retelling import read_question
from reason_engine.encoders.render.answers import answer
from reason_engine.model.formula import Is, Not, all_of, any_of
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.inquiry import Inquiry
from reason_engine.queries.verdict import Verdict, solve
from reason_engine.text.words import abridged, joined

Grade: TypeAlias = Literal["ok", "wrong", "impossible", "open", "unlabelled", "unreadable"]
Label: TypeAlias = dict[str, str | None]

REMEMBERED = 4096  # puzzles


@dataclass(frozen=True)
class Reward:
    """`score` is 1 exactly when `verdict` is "ok". `reason` says why, in words."""

    score: float
    verdict: Grade
    reason: str


def reward(puzzle: Puzzle | str, reply: object, *, partial: bool = False) -> Reward:
    """Score a model's reply, which is text or chat messages. No reply raises an error; a bad puzzle does.

    With `partial`, a single answer that is wrong in places gets up to a half, by the share that is right.
    """
    return _grader(puzzle).reward(label_text(reply), partial=partial)


def grade(puzzle: Puzzle | str, text: object, verdict: Verdict | None = None) -> Grade:
    """How a label stands to the puzzle. Only "ok" deserves credit. Pass the verdict if it is at hand."""
    grader = Grader(puzzle, verdict) if verdict and isinstance(puzzle, Puzzle) else _grader(puzzle)
    return grader.reward(label_text(text), as_label=True).verdict


def read_label(puzzle: Puzzle | str, text: object) -> Label | None:
    """The value that the text gives to each name, with None for "unknown"; None if it has no clear answer."""
    grader = _grader(puzzle)
    claims = grader.read(label_text(text)).claims
    known = grader.puzzle.domains
    return {
        name: min(values, default=None)
        for name, values in claims.items()
        if len(values) < 2 and name in known
    } or None


class Grader:
    """One puzzle, ready for any number of replies. Once it is built, they change nothing in it."""

    def __init__(self, puzzle: Puzzle, verdict: Verdict | None = None) -> None:
        self.puzzle, self._given, self._sheet = puzzle, verdict, Sheet(puzzle)
        self._speller, self._reader = Speller(self._sheet), ClaimReader(self._sheet)

    @cached_property
    def _verdict(self) -> Verdict:
        return self._given or solve(self.puzzle)

    def read(self, text: str) -> Final:
        if (said := after_thinking(text)) is None:
            return Final({}, "the thinking never ends")
        if breaks_off(said):
            return Final({}, "the reply is cut off")
        return standing(list(sentences(lines(said, self._speller))), self._sheet, self._reader)

    def reward(self, text: str, *, partial: bool = False, as_label: bool = False) -> Reward:
        """A label may pass over what the puzzle leaves open, where a reply must say that it is."""
        verdict = self._verdict
        if text.strip() == answer(self.puzzle, verdict):
            return Reward(1.0, "ok", "the answer is right")
        claims, fault, links, _ = self.read(text)
        if verdict.status == "impossible":
            if NO_WORLD in claims:
                return Reward(1.0, "ok", "the answer is right")
            return Reward(0.0, "impossible", "the puzzle has no solution, and the answer does not say so")
        if fault:
            return (
                Reward(0.0, "unreadable", fault) if text.strip() else Reward(0.0, "unlabelled", "it is empty")
            )
        if NO_WORLD in claims:
            return Reward(0.0, "wrong", "the puzzle does have a solution")
        sheet = self._sheet
        possible, claims = sheet.possible(verdict), sheet.closed(claims)
        wrong, missing, guessed = list[str](), list[str](), list[str]()
        for name in (name for name in sheet.wanted | claims if name in possible):
            values, said, wanted = possible[name], claims.get(name), sheet.wanted.get(name)
            forced = len(values) == 1 or (wanted is not None and values.isdisjoint(wanted))
            if said is not None and (forced if said == UNKNOWN else said.isdisjoint(values)):
                wrong.append(name)
            elif said and not said >= values:
                guessed.append(name)
            elif wanted and not sheet.settles(claims, name) and (forced or not as_label):
                missing.append(name)
        if links and not wrong:
            wrong += self._broken(links)
        faults = {"wrong about": wrong, "nothing on": missing, "the puzzle does not settle": guessed}
        if not (
            reason := "; ".join(f"{how} {joined(abridged(names))}" for how, names in faults.items() if names)
        ):
            return Reward(1.0, "ok", "the answer is right")
        share = 0.0 if missing else max(0, 1 - len(wrong + guessed) / max(1, len(sheet.wanted)))
        return Reward(share / 2 if partial else 0.0, "wrong" if wrong or missing else "open", reason)

    def _broken(self, links: Collection[Link]) -> list[str]:
        """The names of the first link that some world goes against."""
        with Inquiry(self.puzzle) as inquiry:
            for first, second, alike in sorted(links):
                values = self.puzzle.domains[first]
                same = any_of(all_of([Is(first, each), Is(second, each)]) for each in values)
                if inquiry.allows(Not(same) if alike else same):
                    return [first, second]
        return []


_PARSING = Lock()


def _grader(puzzle: Puzzle | str) -> Grader:
    return _remembered(puzzle if isinstance(puzzle, str) else _Same(puzzle))


class _Same:
    """A puzzle as a key, by identity: to hash it would take as long as to grade a reply."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle

    def __hash__(self) -> int:
        return id(self.puzzle)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.puzzle is self.puzzle


@lru_cache(maxsize=REMEMBERED)
def _remembered(puzzle: str | _Same) -> Grader:
    if isinstance(puzzle, _Same):
        return Grader(puzzle.puzzle)
    with _PARSING:  # the parser's caches are shared
        return Grader(read_question(puzzle))
