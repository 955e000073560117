"""Text to `Puzzle`, and back."""

from typing import TYPE_CHECKING

from reason_engine.lazy import exports

__all__ = ["answer", "load", "load_all", "parse", "to_dimacs"]

if TYPE_CHECKING:
    from reason_engine.encoders.answers import answer
    from reason_engine.encoders.dimacs import to_dimacs
    from reason_engine.encoders.formats import load, load_all, parse
else:
    __getattr__ = exports(
        __name__, {"answers": "answer", "dimacs": "to_dimacs", "formats": "load load_all parse"}
    )
