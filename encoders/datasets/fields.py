"""The fields of a row as data sets keep them: nested, as chat messages, or as lists and mappings."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

ABSENT = object()

_SPEAKERS = {"user": ("user", "human"), "assistant": ("assistant", "gpt", "model")}
_DEEPEST = 20  # levels of a value that are turned into text


def field(row: object, path: str) -> object:
    """The value at a dotted path, in any letter case, or `ABSENT`.

    >>> field({"Extra": {"labels": ["yes", "no"]}}, "extra.labels.1")
    'no'
    """
    row = _decoded(row)
    if isinstance(row, list):
        row = {str(index): each for index, each in enumerate(row)}
    if not isinstance(row, Mapping):
        return ABSENT
    if path in row:
        return row[path]
    wanted = path.lower()
    for name, value in row.items():
        if (title := str(name).lower()) == wanted:
            return value
        if wanted.startswith(f"{title}.") and (found := field(value, path[len(title) + 1 :])) is not ABSENT:
            return found
    return ABSENT


def paths(row: Mapping[str, object], levels: int = 3) -> Iterator[str]:
    """The fields that a row has."""
    for name, value in row.items():
        if isinstance(value, Mapping) and value and levels > 1:
            yield from (f"{name}.{path}" for path in paths(value, levels - 1))
        else:
            yield str(name)


def is_chat(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(map(_is_message, value))


def spoken(value: object, speaker: str) -> str | None:
    """A text, or the last message of "user" or "assistant" in a chat. None if the value is neither."""
    decoded = _decoded(value)
    chat = [decoded] if _is_message(decoded) else decoded
    if not isinstance(chat, Sequence) or not is_chat(chat):
        return value if isinstance(value, str) else None
    own = [each for each in chat if str(each.get("role", each.get("from"))).lower() in _SPEAKERS[speaker]]
    content = own[-1].get("content", own[-1].get("value")) if own else ""
    if isinstance(content, list):  # parts, of which thinking and pictures are not text
        parts = (each.get("text") if isinstance(each, Mapping) else each for each in content)
        return "\n".join(part for part in parts if isinstance(part, str))
    return content if isinstance(content, str) else ""


def label_text(value: object) -> str:
    """A label or a reply as text, whether it is kept as a chat, a truth value, a list or a mapping."""
    text = spoken(value, "assistant")
    return written(value) if text is None else text


def samples(value: object) -> Sequence[object]:
    """The replies in a field: a list of texts or of chats holds several."""
    each = _decoded(value)
    if isinstance(each, list | tuple) and each and all(isinstance(one, str) or is_chat(one) for one in each):
        return each
    return [value]


def written(value: object, levels: int = _DEEPEST) -> str:
    """
    >>> written({"Ann": {"guilty": True, "liar": False}, "Ben": None})
    'Ann: guilty: yes, liar: no'
    """
    if value is None or not levels:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        gap = "\n" if any(isinstance(each, Mapping | list | tuple) for each in value) else ", "
        return gap.join("unknown" if each is None else written(each, levels - 1) for each in value)
    if isinstance(value, Mapping):
        kept = {name: "none" if each == [] else each for name, each in value.items() if each is not None}
        gap = "\n" if levels == _DEEPEST else ", "
        return gap.join(f"{name}: {written(each, levels - 1)}" for name, each in kept.items())
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _is_message(value: object) -> bool:
    if not isinstance(value, Mapping):
        return False
    return ("role" in value and ("content" in value or "tool_calls" in value)) or {"from", "value"} <= {
        *value
    }


def _decoded(value: object) -> object:
    """A cell of a CSV file can hold a structure only as JSON."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value
