"""The options that say what to read, and the warnings that reading gives."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reason_engine.cli.output import say, warn
from reason_engine.encoders.formats import Format, as_puzzle, pick, read_cases
from reason_engine.encoders.source import file_name, named
from reason_engine.errors import InputError
from reason_engine.model.puzzle import Fact, Puzzle
from reason_engine.queries.verdict import Case
from reason_engine.text.words import counted

_WARNINGS = 20  # shown for each case


class Input(NamedTuple):
    file: str
    format: Format | None = None
    encoding: str = "utf-8"
    strict: bool = False
    case: int | None = None
    assume: Sequence[str] | None = None

    def cases(self, with_lines: bool = True) -> Iterator[Case]:
        """The chosen case, or each in turn."""
        cases = read_cases(self.file, self.format, self.encoding, self.strict, with_lines)
        with named(file_name(self.file)):
            yield from map(self._prepare, cases if self.case is None else [pick(cases, self.case)[0]])

    def puzzles(self, headings: bool) -> Iterator[Puzzle]:
        """Each case as a puzzle. With `headings`, several cases are told apart on standard output."""
        return map(as_puzzle, with_headings(self.cases()) if headings else self.cases())

    def puzzle(self, output: str | None = None) -> Puzzle:
        """One puzzle, for a command that makes one document, to be written to `output`."""
        if output and all(map(os.path.isfile, (output, self.file))) and os.path.samefile(output, self.file):
            raise InputError("the output would overwrite the input: choose another name", file=output)
        with named(file_name(self.file)):
            case, total = pick(read_cases(self.file, self.format, self.encoding, self.strict), self.case or 1)
        if total > 1 and self.case is None:
            warn(f"{file_name(self.file)}: this is case 1 of {total}; choose another with --case")
        return as_puzzle(self._prepare(case))

    def title(self) -> str:
        return "Puzzle" if self.file == "-" else os.path.splitext(os.path.basename(self.file))[0]

    def _prepare(self, case: Case) -> Case:
        if isinstance(case, Puzzle):
            for note in case.warnings[:_WARNINGS]:
                quoted = f"\n    {note.text[:200]}" if note.text else ""
                warn(f"{file_name(self.file)}:{note.line}: warning: {note.reason}{quoted}")
            if len(case.warnings) > _WARNINGS:
                warn(f"{file_name(self.file)}: and {len(case.warnings) - _WARNINGS:,} more warnings")
            if case.format == "prose" and case.ignored:
                listed = "".join(f"\n    {note.text}" for note in case.ignored)
                warn(f"{file_name(self.file)}: passed over {counted(len(case.ignored), 'sentence')}:{listed}")
        if not self.assume:
            return case
        from reason_engine.encoders.language.asking import assume

        with named("--assume"):
            return assume(as_puzzle(case), *self.assume)


def sentence_about(puzzle: Puzzle, text: str, label: str = "SENTENCE") -> Fact:
    from reason_engine.encoders.language.asking import fact_about

    with named(label):
        return fact_about(puzzle, text)


def with_headings(cases: Iterator[Case]) -> Iterator[Case]:
    """Print "Case 2" and so on before each case, if there is more than one."""
    current, number = next(cases, None), 1
    while current is not None:
        following = next(cases, None)
        if number > 1 or following is not None:
            say(f"Case {number}" if number == 1 else f"\nCase {number}")
        yield current
        current, number = following, number + 1
