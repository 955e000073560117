"""The bridge's annotations as TypeScript."""

import json
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from bridge import CALLS

_PLAIN: dict[object, str] = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def declarations(*others: type) -> str:
    """An interface for each `TypedDict`, and `Calls`, with what each function takes and gives."""
    interfaces: dict[str, str] = {}

    def fields(hints: dict[str, object]) -> str:
        return "{ " + "; ".join(f"{name}: {spelled(hint)}" for name, hint in hints.items()) + " }"

    def spelled(hint: object) -> str:
        origin, parts = get_origin(hint), get_args(hint)
        if isinstance(hint, type) and is_typeddict(hint):
            interfaces[hint.__name__] = fields(get_type_hints(hint))
            return hint.__name__
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, UnionType):
            return " | ".join(map(spelled, parts))
        if origin in (list, dict):
            return f"{'Array' if origin is list else 'Record'}<{', '.join(map(spelled, parts))}>"
        return _PLAIN[hint]

    calls = ""
    for name, function in CALLS.items():
        hints = get_type_hints(function)
        calls += f"  {name}: {{ gives: {spelled(hints.pop('return'))}; takes: {fields(hints)} }};\n"
    for other in others:
        spelled(other)
    interfaces["Calls"] = f"{{\n{calls}}}"
    return "".join(f"export interface {name} {body}\n" for name, body in interfaces.items())
