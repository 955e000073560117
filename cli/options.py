"""Arguments and options that mean the same on every command."""

from collections.abc import Callable
from inspect import Signature, signature
from typing import Annotated, Any

from typer import Argument, Option

from reason_engine.cli.inputs import Input
from reason_engine.cli.process import guarded
from reason_engine.encoders.formats import Format

_READING = "Reading"

File = Annotated[
    str, Argument(metavar="FILE", help="The puzzle, or - for standard input.", show_default=False)
]
FormatName = Annotated[
    Format | None,
    Option("--format", help="The format, if it is not to be detected.", rich_help_panel=_READING),
]
Encoding = Annotated[str, Option(metavar="NAME", help="The text encoding.", rich_help_panel=_READING)]
Strict = Annotated[
    bool, Option("--strict", help="In a logic file, count only the exact wording.", rich_help_panel=_READING)
]
CaseNumber = Annotated[
    int | None, Option("--case", metavar="K", min=1, help="Take only the Kth case.", rich_help_panel=_READING)
]
Assume = Annotated[
    list[str] | None, Option(metavar="SENTENCE", help="Add a fact for this run. May be repeated.")
]
Timeout = Annotated[float | None, Option(metavar="SECONDS", help="Stop with exit status 3 after this long.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
Output = Annotated[str | None, Option("-o", "--output", metavar="OUT", help="Write to this file.")]
Over = Annotated[
    str | None,
    Option(
        metavar="NAME,...", help="Heed only these, such as role,guilty. The default is the file's `show`."
    ),
]
Jobs = Annotated[int, Option(metavar="J", min=1, max=256, help="How many processes to use.")]


def names_in(over: str | None) -> list[str] | None:
    return None if over is None else [name.strip() for name in over.split(",")]


def reading(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command FILE and the common options in place of its first parameter, an `Input`."""

    def run(
        file: File,
        assume: Assume = None,
        timeout: Timeout = None,
        format: FormatName = None,
        encoding: Encoding = "utf-8",
        strict: Strict = False,
        case: CaseNumber = None,
        **own: Any,
    ) -> None:
        with guarded(timeout):
            command(Input(file, format, encoding, strict, case, assume), **own)

    file, *common, _ = signature(run).parameters.values()
    _, *own = signature(command).parameters.values()
    whole = Signature([file, *own, *common])
    run.__dict__["__signature__"], run.__name__, run.__doc__ = whole, command.__name__, command.__doc__
    return run
