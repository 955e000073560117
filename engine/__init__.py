"""A reasoning engine for testimony: what must be true, what stays open, and why."""

from typing import TYPE_CHECKING

from reason_engine.lazy import exports

__version__ = "0.1.0"
__all__ = [
    "Answer", "Count", "Counts", "Explanation", "Fact", "InputError", "Is", "LimitError", "Manner", "Not",
    "Puzzle", "ReasonError", "Report", "Rule", "Statement", "Step", "TimeLimitError", "Unknown", "Verdict",
    "ask", "check", "count", "explain", "solve", "worlds",
]  # fmt: skip

if TYPE_CHECKING:
    from reason_engine.counting.census import Counts, count
    from reason_engine.errors import InputError, LimitError, ReasonError, TimeLimitError
    from reason_engine.explaining.chain import Explanation, Step, explain
    from reason_engine.explaining.report import Report, check
    from reason_engine.model.formula import Count, Is, Not
    from reason_engine.model.puzzle import Fact, Manner, Puzzle, Rule, Statement, Unknown
    from reason_engine.queries.inquiry import Answer, ask, worlds
    from reason_engine.queries.verdict import Verdict, solve
else:
    _HOMES = {
        "counting.census": "Counts count",
        "errors": "InputError LimitError ReasonError TimeLimitError",
        "explaining.chain": "Explanation Step explain",
        "explaining.report": "Report check",
        "model.formula": "Count Is Not",
        "model.puzzle": "Fact Manner Puzzle Rule Statement Unknown",
        "queries.inquiry": "Answer ask worlds",
        "queries.verdict": "Verdict solve",
    }
    __getattr__ = exports(__name__, _HOMES)
