"""The commands and their options. Each imports what it needs only when it runs."""

import sys
from dataclasses import replace
from itertools import islice
from typing import Annotated

import typer
from typer import Argument, Option

from reason_engine import __version__
from reason_engine.cli import datasets, teaching
from reason_engine.cli.inputs import Input
from reason_engine.cli.options import Json, Output, Over, names_in, reading
from reason_engine.cli.output import print_json, say, show, warn, write
from reason_engine.encoders.render import records, reports
from reason_engine.encoders.source import named
from reason_engine.errors import InputError
from reason_engine.queries.verdict import Method
from reason_engine.text.words import counted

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
@reading
def solve(
    source: Input,
    method: Annotated[Method, Option(help="graph and array are for the werewolf format.")] = "auto",
    solver: Annotated[
        str | None,
        Option(metavar="NAME", help="auto (the default), minicard, minisat22, glucose4 or gluecard4."),
    ] = None,
    details: Annotated[bool, Option("--details", help="Show what is forced and what is open.")] = False,
    verify: Annotated[bool, Option("--verify", help="Check the answer by an independent route.")] = False,
    over: Over = None,
    as_json: Json = False,
) -> None:
    """Say what is forced and what is open."""
    from reason_engine.cli.solve import print_verdicts

    print_verdicts(source, method, solver, verify, details, as_json, names_in(over))


@app.command()
def rulebooks(
    name: Annotated[str | None, Argument(metavar="[NAME]", show_default=False)] = None,
    source: Annotated[bool, Option("--source", help="Print the rulebook, to copy and change.")] = False,
) -> None:
    """List the rulebooks that ship, or show one's phrases with an example of each."""
    from reason_engine.encoders.language.catalogue import rulebook
    from reason_engine.encoders.language.pages import shipped

    if name is None and source:
        raise typer.BadParameter("name the rulebook, as in `reason rulebooks order --source`")
    if name is None:
        say("\n".join(f"{each:12}{rulebook(each).summary}" for each in shipped()))
    elif source:
        write(None, [rulebook(name).source])
    else:
        book = rulebook(name)
        say(f"{book.summary}\n\n{book.preface}")
        for phrases, examples in book.offers:
            say("\n".join(["", *phrases, *(f"    {each}" for each in examples)]))


@app.command()
@reading
def cnf(source: Input, output: Output = None) -> None:
    """Print the puzzle as DIMACS CNF, for other solvers."""
    from reason_engine.encoders.render.dimacs import to_dimacs

    write(output, [to_dimacs(source.puzzle(output))])


@app.command()
@reading
def ask(
    source: Input,
    sentence: Annotated[
        str, Argument(metavar="SENTENCE", help="Such as: Who is a wolf?", show_default=False)
    ],
    as_json: Json = False,
) -> None:
    """Answer a question, or say whether a sentence is true, false or open."""
    from reason_engine.encoders.language.asking import fact_about, questions_in
    from reason_engine.queries import verdict
    from reason_engine.queries.inquiry import ask

    for puzzle in source.puzzles(not as_json):
        with named("SENTENCE"):
            asked = tuple(questions_in(puzzle, sentence))
            formula = None if asked else fact_about(puzzle, sentence).formula
        if formula is None:
            replies = verdict.solve(replace(puzzle, questions=asked)).answers
            record, report = records.of_replies(replies), reports.of_replies(replies)
        else:
            answer = ask(puzzle, formula)
            record, report = records.of_answer(answer), reports.of_answer(puzzle, answer)
        print_json(record) if as_json else show(report)


@app.command()
@reading
def count(
    source: Input,
    over: Over = None,
    as_json: Json = False,
) -> None:
    """Count the worlds exactly, and the share of them that has each value."""
    from reason_engine.counting.census import count

    sys.set_int_max_str_digits(0)
    names = names_in(over)
    for puzzle in source.puzzles(not as_json):
        result = count(puzzle, over=names)
        if as_json:
            print_json(records.of_counts(result))
        else:
            show(reports.of_counts(puzzle, result, names, bars=sys.stdout.isatty()))


@app.command()
@reading
def worlds(
    source: Input,
    limit: Annotated[int | None, Option(metavar="N", min=0, max=10**18, help="Stop after this many.")] = None,
    over: Over = None,
    as_json: Json = False,
) -> None:
    """List the worlds, as they are found."""
    from reason_engine.queries.inquiry import worlds

    for puzzle in source.puzzles(not as_json):
        listing, number = worlds(puzzle, over=names_in(over)), 0
        for number, world in enumerate(islice(listing, limit), 1):
            if as_json:
                print_json({"world": world})
            else:
                show(reports.of_world(puzzle, number, world))
            sys.stdout.flush()
        if next(listing, None) is not None:
            warn(f"stopped after {counted(number, 'world')}; there are more")
        elif not number:
            (warn if as_json else say)(reports.STATUS["impossible"])


@app.command()
@reading
def convert(source: Input, output: Output = None) -> None:
    """Print the puzzle as .puzzle text, to show how it was read."""
    from reason_engine.encoders.language.writer import to_text

    try:
        write(output, [to_text(source.puzzle(output))])
    except InputError as error:
        if error.draft:
            write(output, [error.draft])
        raise


for command in (*teaching.COMMANDS, *datasets.COMMANDS):
    app.command()(command)
