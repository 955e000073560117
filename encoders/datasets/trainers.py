"""The reward, in the shape that each trainer calls it. None of them is imported until it is asked for."""

from collections.abc import Sequence
from typing import Any

from reason_engine.encoders.datasets.fields import spoken
from reason_engine.encoders.datasets.grading.grader import reward
from reason_engine.errors import InputError


def verl_reward(
    data_source: object = None,
    solution_str: object = None,
    ground_truth: object = None,
    extra_info: object = None,
    *,
    partial: bool = False,
    **others: Any,
) -> dict[str, float | str] | list[dict[str, float | str]]:
    """For verl, with the puzzle as `ground_truth`. Its `batch` manager passes lists, and gets a list."""

    def scored(puzzle: object, reply: object) -> dict[str, float | str]:
        found = reward(_text(puzzle), reply, partial=partial)
        return {"score": found.score, "acc": float(found.verdict == "ok"), "reason": found.reason}

    if "solution_strs" in others:
        return [scored(*pair) for pair in zip(others["ground_truths"], others["solution_strs"], strict=True)]
    return scored(ground_truth, solution_str)


def trl_reward(
    prompts: Sequence[object],
    completions: Sequence[object],
    *,
    puzzle: Sequence[object] | None = None,
    partial: bool = False,
    **others: Any,
) -> list[float | None]:
    """For TRL. The puzzles are in the column `puzzle`, or if there is none, they are the prompts.

    A row whose `puzzle` is None belongs to another task, and gets None.
    """
    pairs = zip(prompts if puzzle is None else puzzle, completions, strict=True)
    return [None if own is None else reward(_text(own), reply, partial=partial).score for own, reply in pairs]


def register_gym() -> None:
    """Add the data set "testimony" to reasoning-gym. A second call does nothing."""
    from reason_engine.encoders.datasets.gym import register

    register()


def _text(puzzle: object) -> str:
    if not (text := spoken(puzzle, "user")):
        raise InputError(f"a reward needs the text of the puzzle, and was given {puzzle!r:.80}")
    return text
