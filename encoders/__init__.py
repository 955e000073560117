"""Text to `Puzzle`, and back."""

from typing import TYPE_CHECKING

from reason_engine.lazy import exports

__all__ = [
    "Finding",
    "answer",
    "audit",
    "generate",
    "grade",
    "load",
    "load_all",
    "parse",
    "parse_sentence",
    "read_label",
    "to_dimacs",
    "to_text",
]

if TYPE_CHECKING:
    from reason_engine.encoders.answers import answer
    from reason_engine.encoders.datasets.auditing import Finding, audit
    from reason_engine.encoders.datasets.generating import generate
    from reason_engine.encoders.datasets.labels import grade, read_label
    from reason_engine.encoders.dimacs import to_dimacs
    from reason_engine.encoders.formats import load, load_all, parse
    from reason_engine.encoders.language.reader import parse_sentence
    from reason_engine.encoders.language.writer import to_text
else:
    __getattr__ = exports(
        __name__,
        {
            "answers": "answer",
            "datasets.auditing": "Finding audit",
            "datasets.generating": "generate",
            "datasets.labels": "grade read_label",
            "dimacs": "to_dimacs",
            "formats": "load load_all parse",
            "language.reader": "parse_sentence",
            "language.writer": "to_text",
        },
    )
