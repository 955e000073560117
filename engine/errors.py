"""The errors that callers can expect."""

from dataclasses import dataclass

_SHOWN = 100  # characters of the offending line


class ReasonError(Exception):
    """The base of every error that this package raises on purpose."""


class LimitError(ReasonError):
    """A stated resource limit was reached, so there is no answer."""


class TimeLimitError(LimitError):
    """The time that was given as `timeout` ran out."""


class VerificationError(ReasonError):
    """An independent route gave another answer. This is a bug in the package."""

    def __str__(self) -> str:
        return f"verification failed: {super().__str__()}. Please report this, with the input"


@dataclass(frozen=True)
class Problem:
    """One fault in the input. Lines and columns count from 1; 0 means that there is none."""

    cause: str
    line: int = 0
    column: int = 0
    text: str = ""
    hint: str = ""
    whole: bool = False  # whether a long text is quoted in full
    file: str = ""  # the rulebook that it is in, if not the input itself

    def describe(self, file: str = "") -> str:
        file = self.file or file
        place = ":".join(str(part) for part in (file, self.line, self.line and self.column) if part)
        lines = [f"{place}: {self.cause}" if place else self.cause]
        if self.text.strip():
            width = 10 * _SHOWN if self.whole else _SHOWN
            start = max(0, self.column - width + 20) if len(self.text) > width else 0
            lead = "    ..." if start else "    "
            shown = self.text[start : start + width].replace("\t", " ").rstrip()
            lines.append(lead + shown + ("..." if len(self.text) > start + width else ""))
            if self.column:
                lines.append(" " * (len(lead) + self.column - 1 - start) + "^")
        lines += [f"    {line}" for line in self.hint.splitlines()]
        return "\n".join(lines)


class InputError(ReasonError):
    """The input or the request is wrong. `problems` holds every fault that was found.

    For a story that was read in part, `draft` is that part as `.puzzle` text, and the rest on `?? ` lines.
    """

    def __init__(self, *problems: Problem | str, file: str = "", draft: str = "") -> None:
        super().__init__(*problems)
        self.problems = tuple(Problem(each) if isinstance(each, str) else each for each in problems)
        self.file, self.draft = file, draft

    def __str__(self) -> str:
        return "\n".join(problem.describe(self.file) for problem in self.problems)
