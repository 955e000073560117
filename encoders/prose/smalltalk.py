"""Small talk is true or false too, so it matters if anything else in the text bears on it."""

from collections.abc import Sequence

from reason_engine.encoders.prose.shapes import Shape
from reason_engine.encoders.prose.words import COMMON, WEATHER


def contested(said: Sequence[Shape], narration: Sequence[Shape]) -> list[bool]:
    """For each remark, whether the story or a different remark has the same topic."""
    told = {topic for shape in narration for topic in _topics(shape)} if said else set()
    remarks: dict[tuple[str, str], set[tuple[str, ...]]] = {}
    for shape in said:
        for topic in _topics(shape):
            remarks.setdefault(topic, set()).add(tuple(shape.keys))
    return [any(topic in told or len(remarks[topic]) > 1 for topic in _topics(shape)) for shape in said]


def _topics(shape: Shape) -> set[tuple[str, str]]:
    person = next((word.value for word in shape.words if word.tag in ("P", "C")), "")
    return {(person, "weather" if key in WEATHER else key) for key in shape.keys if key not in COMMON}
