"""All that the workbench asks of the engine. The page calls these functions by name, with JSON both ways.

The page's TypeScript types are generated from their annotations, so the two sides cannot drift apart.
"""

import json
from collections.abc import Callable

from bridge.asking import steps, why
from bridge.playing import game, hint, invent, mark
from bridge.writing import analyse, check, convert, export, shares
from reason_engine import ReasonError

_FUNCTIONS = analyse, shares, check, convert, export, why, steps, game, mark, hint, invent
CALLS: dict[str, Callable[..., object]] = {function.__name__: function for function in _FUNCTIONS}


def call(name: str, arguments: str) -> str:
    """Gives a `Message` of `src/engine/protocol.ts`, or `{"needs": module}` to load before another try."""
    try:
        return json.dumps({"kind": "value", "value": CALLS[name](**json.loads(arguments))})
    except ReasonError as error:
        return json.dumps({"kind": "refusal", "words": str(error)})
    except ModuleNotFoundError as error:
        return json.dumps({"needs": error.name})
