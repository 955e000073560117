"""The commands for teachers and authors."""

import json
import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from reason_engine.cli.inputs import Input, sentence_about, with_headings
from reason_engine.cli.options import Encoding, Json, Output, Over, Timeout, names_in, reading
from reason_engine.cli.output import print_json, show, write
from reason_engine.cli.process import guarded, unless_cut_short
from reason_engine.encoders.formats import as_puzzle, parse
from reason_engine.encoders.render import explanations
from reason_engine.encoders.source import Source, file_name, named, open_text
from reason_engine.errors import InputError, Problem
from reason_engine.model.formula import Is
from reason_engine.model.names import key
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.verdict import Case

if TYPE_CHECKING:
    from reason_engine.explaining.chain import Explanation


@reading
def explain(
    source: Input,
    sentence: Annotated[
        str | None, Argument(metavar="[SENTENCE]", help="Explain only this.", show_default=False)
    ] = None,
    hint: Annotated[bool, Option("--next", help="Give only the easiest next step, as a hint.")] = False,
    reveal: Annotated[
        Literal["where", "what", "why"] | None,
        Option(help="How strong a hint: where to look, what follows, or why. Implies --next."),
    ] = None,
    html: Annotated[str | None, Option(metavar="OUT", help="Write a page to walk through.")] = None,
    as_json: Json = False,
) -> None:
    """Show why, in steps that a person can check."""
    from reason_engine.explaining.chain import explain

    hint = hint or reveal is not None
    for case in (
        [source.puzzle(html)] if html else source.cases() if as_json else with_headings(source.cases())
    ):
        if explanation := None if hint else _in_a_huge_game(case, sentence or ""):
            puzzle = Puzzle()  # there is nothing to look up
        else:
            puzzle = as_puzzle(case)
            formula = None if sentence is None else sentence_about(puzzle, sentence).formula
            explanation = explain(puzzle, formula, hint=hint)
        if html:
            from reason_engine.encoders.render.page import to_html

            write(html, [to_html(puzzle, explanation, title=source.title(), sentence=sentence, hint=hint)])
        if as_json:
            print_json(explanations.record_of_explanation(explanation))
        elif not html:
            show(explanations.of_explanation(puzzle, explanation, reveal or "why"))


def _in_a_huge_game(case: Case, sentence: str) -> "Explanation | None":
    """The usual question about a werewolf game is answered from its arrays."""
    from reason_engine.explaining.chain import MAX_ITEMS, explain_role

    asked = re.fullmatch(r"\s*([1-9][0-9]{0,11}) is a (?:were)?((?<!were)villager|wolf)\.?\s*", sentence)
    if isinstance(case, Puzzle) or len(case.targets) <= MAX_ITEMS or not asked:
        return None
    return explain_role(case, Is(key(asked[1], "role"), asked[2]))


@reading
def check(source: Input, over: Over = None, as_json: Json = False) -> None:
    """For authors: is it settled, what would settle it, which clues are idle, and how hard is it?"""
    from reason_engine.explaining.report import check

    settled = True
    with unless_cut_short():
        for puzzle in source.puzzles(not as_json):
            report = check(puzzle, over=names_in(over))
            if as_json:
                print_json(explanations.record_of_report(report))
            else:
                show(explanations.of_report(puzzle, report))
            settled &= report.settled
    raise typer.Exit(0 if settled else 1)


@reading
def draw(
    source: Input,
    output: Annotated[
        str | None,
        Option("-o", "--output", metavar="OUT", help="A .svg or .dot file. Without it, print SVG."),
    ] = None,
) -> None:
    """Draw who says what about whom."""
    from reason_engine.encoders.render.picture import to_dot, to_svg

    kind = "svg" if output in (None, "-") else str(output).lower().rpartition(".")[2]
    if kind not in ("svg", "dot", "gv"):
        raise InputError("the name of the picture must end in .svg or .dot", file=str(output))
    puzzle = source.puzzle(output)
    write(output, [to_svg(puzzle) if kind == "svg" else to_dot(puzzle)])


def sheet(
    files: Annotated[
        list[str],
        Argument(
            metavar="FILE...",
            help="Puzzles, or rows from generate; - for standard input.",
            show_default=False,
        ),
    ],
    output: Output = None,
    title: Annotated[str, Option(metavar="TEXT", help="The heading.")] = "Logic puzzles",
    timeout: Timeout = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Write a worksheet to print, as HTML: the easiest puzzle first, and an answer key."""
    from reason_engine.encoders.render.sheet import to_sheet

    with guarded(timeout):
        for file in filter(os.path.isfile, files):
            if output and os.path.isfile(output) and os.path.samefile(output, file):
                raise InputError("the output would overwrite the input: choose another name", file=output)
        if output and output.lower().endswith(".pdf"):
            raise InputError("a sheet is HTML: name it .html, and print it to PDF in a browser", file=output)
        write(output, [to_sheet([each for file in files for each in _puzzles(file, encoding)], title=title)])


def _puzzles(file: str, encoding: str) -> Iterator[Puzzle]:
    with named(file_name(file)), open_text(file, encoding) as stream:
        text = Source(stream, file_name(file)).text()
        if text.lstrip().startswith("{"):
            yield from (_row(*pair) for pair in enumerate(text.split("\n"), 1) if pair[1].strip())
        elif os.path.isfile(file):
            yield from Input(file, encoding=encoding).puzzles(headings=False)
        else:  # a pipe cannot be read again
            yield parse(text)


def _row(number: int, line: str) -> Puzzle:
    try:
        text = json.loads(line)["puzzle"]
    except (ValueError, LookupError, TypeError, RecursionError):
        text = None
    if not isinstance(text, str):
        raise InputError(
            Problem(
                "this is not a row from generate, in the plain layout: one JSON object, with a `puzzle`",
                number,
            )
        )
    try:
        return parse(text)
    except InputError as error:
        raise InputError(Problem(f"this row's `puzzle` cannot be read: {error}", number)) from None


COMMANDS = explain, check, draw, sheet
