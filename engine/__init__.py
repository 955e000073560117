"""A reasoning engine for testimony: what must be true, what stays open, and why."""

from typing import TYPE_CHECKING

from reason_engine.lazy import exports

__version__ = "0.1.0"
__all__ = [
    "Answer",
    "Count",
    "Counts",
    "Explanation",
    "Fact",
    "InputError",
    "Is",
    "LimitError",
    "Manner",
    "Not",
    "Puzzle",
    "ReasonError",
    "Report",
    "Rule",
    "Statement",
    "Step",
    "Unknown",
    "Verdict",
    "ask",
    "check",
    "count",
    "explain",
    "solve",
    "worlds",
]

if TYPE_CHECKING:
    from reason_engine.checking import Report, check
    from reason_engine.counting.census import Counts, count
    from reason_engine.errors import InputError, LimitError, ReasonError
    from reason_engine.explaining.chain import Explanation, Step, explain
    from reason_engine.formula import Count, Is, Not
    from reason_engine.model import Fact, Manner, Puzzle, Rule, Unknown
    from reason_engine.queries import Answer, ask, worlds
    from reason_engine.solving import Verdict, solve
    from reason_engine.transcript import Statement
else:
    __getattr__ = exports(
        __name__,
        {
            "checking": "Report check",
            "counting.census": "Counts count",
            "errors": "InputError LimitError ReasonError",
            "explaining.chain": "Explanation Step explain",
            "formula": "Count Is Not",
            "model": "Fact Manner Puzzle Rule Unknown",
            "queries": "Answer ask worlds",
            "solving": "Verdict solve",
            "transcript": "Statement",
        },
    )
