"""What programs can rely on: the exports, the commands, and what the commands give.

To pin a release, run this file with that release installed: python tests/surface.py tests/released/NAME.json
"""

import dataclasses
import enum
import inspect
import json
import sys
from contextlib import chdir
from pathlib import Path

import typer
from typer.testing import CliRunner

import reason_engine
from reason_engine import encoders
from reason_engine.cli.app import app

TESTS = Path(__file__).parent
FILES = [
    "puzzles/toll-gate.puzzle",
    "puzzles/two-seers.puzzle",
    "puzzles/council.puzzle",
    "cases/logic/misspelt-is-ignored.in",
    "cases/werewolf/self-accusation.in",
    "released/story.txt",
]
CALLS = [
    *([command, file, "--json"] for file in FILES for command in ("solve", "count", "check", "explain")),
    ["worlds", FILES[0], "--json"],
    ["ask", FILES[0], "Ulla is the knight", "--json"],
    ["count", FILES[1], "--over", "role", "--assume", "Sol is a wolf", "--json"],
    *(["solve", FILES[4], "--method", method, "--json"] for method in ("sat", "graph", "array")),
    *(["generate", "--kind", kind, "--seed", "3"] for kind in ("knights", "spies", "detective", "werewolf")),
    ["audit", "released/rows.jsonl", "--json"],
    ["solve", "no-such-file"],
    ["solve", FILES[0], "--no-such-flag"],
    ["solve", FILES[0], "--timeout", "0"],
    ["ask", FILES[0], "Ulla is a wizard"],
    ["generate", "--people", "2", "--count", "1000", "-o", "released/never-written"],
]


def parameters(function):
    found = inspect.signature(function).parameters.values()
    return [
        {"name": each.name, "keyword only": each.kind is each.KEYWORD_ONLY}
        | {"required": each.default is each.empty}
        | ({"default": each.default} if isinstance(each.default, str | int | None) else {})
        for each in found
    ]


def export(thing):
    if not inspect.isclass(thing):
        return {"parameters": parameters(thing)}
    if issubclass(thing, enum.Enum):
        return {"values": {each.name: each.value for each in thing}}
    if issubclass(thing, Exception):
        return {"bases": dict.fromkeys([base.__name__ for base in thing.__mro__], True)}
    members = [name for name in vars(thing) if name[0] != "_"] + [f.name for f in dataclasses.fields(thing)]
    return {"parameters": parameters(thing), "members": dict.fromkeys(sorted(members), True)}


def exports():
    return {
        f"{package.__name__}.{name}": export(getattr(package, name))
        for package in (reason_engine, encoders)
        for name in package.__all__
    }


def commands():
    return {
        name: {
            flag: {
                "default": each.default,
                "required": each.required,
                "repeats": each.multiple,
                "choices": dict.fromkeys(getattr(each.type, "choices", ()), True),
            }
            for each in command.params
            for flag in each.opts
        }
        for name, command in typer.main.get_command(app).commands.items()
    }


def outcome(args):
    """The exit status, and the JSON without the words that are meant for people."""

    def data(row):
        return {key: type(v).__name__ if key in ("text", "story", "reason") else v for key, v in row.items()}

    with chdir(TESTS):
        result = CliRunner().invoke(app, args, catch_exceptions=False)
    rows = [json.loads(line, object_hook=data) for line in result.stdout.splitlines()]
    return {"status": result.exit_code, "rows": rows}


if __name__ == "__main__":
    calls = {json.dumps(args): outcome(args) for args in CALLS}
    parts = {"exports": exports(), "commands": commands(), "calls": calls}
    blocks = [
        f'"{title}": {{\n' + ",\n".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in part.items()) + "\n}"
        for title, part in parts.items()
    ]
    Path(sys.argv[1]).write_text("{" + ",\n".join(blocks) + "}\n")
