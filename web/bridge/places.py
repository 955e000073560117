"""Where things stand in the page's text."""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import TypedDict

from reason_engine import Fact, Puzzle
from reason_engine.encoders.language.pages import USE
from reason_engine.errors import Problem
from reason_engine.model.puzzle import Note, citable

_SENTENCE = re.compile(r"[^\n]?(?:[^\n.!?#]*[^\s.!?#])?")
_SLACK = 2_000  # characters past its line's start within which a sentence of a story must begin


class Span(TypedDict):
    """In UTF-16 units, as the editor counts."""

    start: int
    end: int


class Remark(TypedDict):
    """`fix` is a spelling to put in place of the span, or empty."""

    span: Span
    line: int
    cause: str
    hint: str
    fix: str


class Places:
    def __init__(self, text: str) -> None:
        self._text, lines = text, text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in lines)]
        self._units = [0, *accumulate(_units(line) + 1 for line in lines)]

    def clues(self, puzzle: Puzzle) -> dict[str, Span]:
        """The facts and statements that are written in the text. Those of one line are found in order."""
        found, ends = {}, dict[tuple[int, type], int]()
        for name, clue in citable(puzzle).items():
            if clue.line and not (isinstance(clue, Fact) and clue.file):
                start, end = self._find(clue.line, clue.text, ends.get((clue.line, type(clue)), 0))
                found[name], ends[clue.line, type(clue)] = self._span(clue.line, start, end), end
        return found

    def of_note(self, note: Note) -> Remark:
        span = self._span(note.line, *self._find(note.line, note.text))
        return Remark(span=span, line=note.line, cause=note.reason, hint=note.text, fix="")

    def of_problem(self, problem: Problem) -> Remark:
        """The word that the cause quotes, if it stands at the column. Otherwise the rest of the sentence."""
        if problem.file:
            cause = f"{problem.cause} (on line {problem.line} of the rulebook `{problem.file}`)"
            use = USE.search(self._text)
            line = self._text.count("\n", 0, use.start() if use else 0) + 1
            return self.of_problem(Problem(cause, line, hint=problem.hint))
        (start, end), fix = self._line(problem.line), ""
        if problem.whole:
            start, end = self._find(problem.line, problem.text)
        elif problem.column:
            start = min(start + problem.column - 1, end)
            quoted = re.findall(r"`([^`]+)`", problem.cause)
            word = next((each for each in quoted if self._text.startswith(each, start)), "")
            rest = _SENTENCE.match(self._text, start, end)
            end = start + len(word or (rest[0] if rest else ""))
            meant = re.fullmatch(r"Did you mean `?([^`?]+)`?\?", problem.hint)
            fix = meant[1] if word and meant else ""
        span = self._span(problem.line, start, end)
        return Remark(span=span, line=problem.line, cause=problem.cause, hint=problem.hint, fix=fix)

    def _index(self, line: int) -> int:
        return min(max(line, 1), len(self._starts) - 1) - 1

    def _line(self, line: int) -> tuple[int, int]:
        return self._starts[self._index(line)], self._starts[self._index(line) + 1] - 1

    def _find(self, line: int, words: str, after: int = 0) -> tuple[int, int]:
        """The words, which start on this line, as a whole sentence if they can be. Failing that, the line."""
        first, last = self._line(line)
        if not (pattern := r"\s+".join(map(re.escape, words.split()))):
            return first, last
        whole = rf"(?:^|[.:!?\"“])[^\S\n]*({pattern})(?=[^\S\n]*(?:[.!?#\"”]|$))"
        for frame in (whole, f"({pattern})"):
            for start in (max(first, after), first):
                found = re.compile(frame, re.I | re.M).search(self._text, start, last + len(words) + _SLACK)
                if found and found.start(1) <= last:
                    return found.span(1)
        return first, last

    def _span(self, line: int, start: int, end: int) -> Span:
        before = self._units[self._index(line)] + _units(self._text[self._line(line)[0] : start])
        return Span(start=before, end=before + _units(self._text[start:end]))


def spans_of(names: Iterable[str], clues: dict[str, Span]) -> list[Span]:
    return [clues[name] for name in names if name in clues]


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
