"""The commands and their options. Each imports what it needs only when it runs."""

from typing import Annotated

import typer
from typer import Option

from reason_engine import __version__
from reason_engine.cli.inputs import Input
from reason_engine.cli.options import (
    Assume,
    CaseNumber,
    Encoding,
    File,
    FormatName,
    Json,
    Output,
    Strict,
    Timeout,
)
from reason_engine.cli.running import guarded, write
from reason_engine.solving import Method

app = typer.Typer(no_args_is_help=True, context_settings={"help_option_names": ["-h", "--help"]})


def _print_version(asked: bool) -> None:
    if asked:
        print(f"reason {__version__}")
        raise typer.Exit


@app.callback()
def reason(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """People make statements and some of them lie: what must be true, what stays open, and why?"""


@app.command()
def solve(
    file: File,
    method: Annotated[Method, Option(help="graph and array are for the werewolf format.")] = "auto",
    solver: Annotated[
        str | None, Option(metavar="NAME", help="minicard (the default), minisat22, glucose4 or gluecard4.")
    ] = None,
    details: Annotated[bool, Option("--details", help="Show what is forced and what is open.")] = False,
    verify: Annotated[bool, Option("--verify", help="Check the answer by an independent route.")] = False,
    assume: Assume = None,
    as_json: Json = False,
    timeout: Timeout = None,
    format: FormatName = None,
    encoding: Encoding = "utf-8",
    strict: Strict = False,
    case: CaseNumber = None,
) -> None:
    """Say what is forced and what is open."""
    with guarded(timeout):
        from reason_engine.cli.solving import print_verdicts

        print_verdicts(
            Input(file, format, encoding, strict, case, assume), method, solver, verify, details, as_json
        )


@app.command()
def cnf(
    file: File,
    output: Output = None,
    assume: Assume = None,
    timeout: Timeout = None,
    format: FormatName = None,
    encoding: Encoding = "utf-8",
    strict: Strict = False,
    case: CaseNumber = None,
) -> None:
    """Print the puzzle as DIMACS CNF, for other solvers."""
    with guarded(timeout):
        from reason_engine.encoders.dimacs import to_dimacs

        write(output, [to_dimacs(Input(file, format, encoding, strict, case, assume).puzzle(output))])
