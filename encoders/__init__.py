"""Text to `Puzzle`, and back."""

from typing import TYPE_CHECKING

from reason_engine.lazy import exports

__all__ = [
    "Finding", "Reward", "answer", "assume", "audit", "generate", "grade", "load", "load_all", "parse",
    "parse_sentence", "read_label", "register_gym", "reward", "to_dimacs", "to_dot", "to_html", "to_sheet",
    "to_svg", "to_text", "trl_reward", "verl_reward",
]  # fmt: skip

if TYPE_CHECKING:
    from reason_engine.encoders.datasets.audit import Finding, audit
    from reason_engine.encoders.datasets.generator import generate
    from reason_engine.encoders.datasets.grading.grader import Reward, grade, read_label, reward
    from reason_engine.encoders.datasets.trainers import register_gym, trl_reward, verl_reward
    from reason_engine.encoders.formats import load, load_all, parse
    from reason_engine.encoders.language.asking import assume, parse_sentence
    from reason_engine.encoders.language.writer import to_text
    from reason_engine.encoders.render.answers import answer
    from reason_engine.encoders.render.dimacs import to_dimacs
    from reason_engine.encoders.render.page import to_html
    from reason_engine.encoders.render.picture import to_dot, to_svg
    from reason_engine.encoders.render.sheet import to_sheet
else:
    _HOMES = {
        "datasets.audit": "Finding audit",
        "datasets.generator": "generate",
        "datasets.grading.grader": "Reward grade read_label reward",
        "datasets.trainers": "register_gym trl_reward verl_reward",
        "formats": "load load_all parse",
        "language.asking": "assume parse_sentence",
        "language.writer": "to_text",
        "render.answers": "answer",
        "render.dimacs": "to_dimacs",
        "render.page": "to_html",
        "render.picture": "to_dot to_svg",
        "render.sheet": "to_sheet",
    }
    __getattr__ = exports(__name__, _HOMES)
