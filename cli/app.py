"""The commands and their options. Each imports what it needs only when it runs."""

import json
import sys
from itertools import islice
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from reason_engine import __version__
from reason_engine.cli.inputs import Input, sentence_about
from reason_engine.cli.options import Encoding, Jobs, Json, Output, Timeout, reading
from reason_engine.cli.output import print_json, say, show, tracked, warn, write
from reason_engine.cli.process import guarded, unless_cut_short
from reason_engine.encoders.render import records, reports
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
        str | None, Option(metavar="NAME", help="minicard (the default), minisat22, glucose4 or gluecard4.")
    ] = None,
    details: Annotated[bool, Option("--details", help="Show what is forced and what is open.")] = False,
    verify: Annotated[bool, Option("--verify", help="Check the answer by an independent route.")] = False,
    as_json: Json = False,
) -> None:
    """Say what is forced and what is open."""
    from reason_engine.cli.solve import print_verdicts

    print_verdicts(source, method, solver, verify, details, as_json)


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
    sentence: Annotated[str, Argument(metavar="SENTENCE", help="Such as: Ann is a wolf", show_default=False)],
    as_json: Json = False,
) -> None:
    """Say whether a sentence is true, false or open."""
    from reason_engine.queries.inquiry import ask

    for puzzle in source.puzzles(not as_json):
        answer = ask(puzzle, sentence_about(puzzle, sentence).formula)
        if as_json:
            print_json(records.of_answer(answer))
        else:
            show(reports.of_answer(puzzle, answer))


@app.command()
@reading
def count(
    source: Input,
    over: Annotated[
        str | None,
        Option(metavar="NAME,...", help="Count the combinations of just these, such as role,guilty."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Count the worlds exactly, and the share of them that has each value."""
    from reason_engine.counting.census import count

    sys.set_int_max_str_digits(0)
    names = None if over is None else [name.strip() for name in over.split(",")]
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
    as_json: Json = False,
) -> None:
    """List the worlds, as they are found."""
    from reason_engine.queries.inquiry import worlds

    for puzzle in source.puzzles(not as_json):
        listing, number = worlds(puzzle), 0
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

    write(output, [to_text(source.puzzle(output))])


@app.command()
@reading
def explain(
    source: Input,
    sentence: Annotated[
        str | None, Argument(metavar="[SENTENCE]", help="Explain only this.", show_default=False)
    ] = None,
    hint: Annotated[bool, Option("--next", help="Give only the easiest next step, as a hint.")] = False,
    html: Annotated[str | None, Option(metavar="OUT", help="Write a page to walk through.")] = None,
    as_json: Json = False,
) -> None:
    """Show why, in steps that a person can check."""
    from reason_engine.explaining.chain import explain

    for puzzle in [source.puzzle(html)] if html else source.puzzles(not as_json):
        formula = None if sentence is None else sentence_about(puzzle, sentence).formula
        explanation = explain(puzzle, formula, hint=hint)
        if html:
            from reason_engine.encoders.render.page import to_html

            write(html, [to_html(puzzle, explanation, title=source.title(), sentence=sentence, hint=hint)])
        if as_json:
            print_json(records.of_explanation(explanation))
        elif not html:
            show(reports.of_explanation(puzzle, explanation, hint))


@app.command()
@reading
def check(source: Input, as_json: Json = False) -> None:
    """For authors: is the solution unique, which clues are idle, and how hard is it?"""
    from reason_engine.explaining.report import check

    statuses = set()
    with unless_cut_short():
        for puzzle in source.puzzles(not as_json):
            report = check(puzzle)
            if as_json:
                print_json(records.of_report(report))
            else:
                show(reports.of_report(puzzle, report))
            statuses.add(report.status)
    raise typer.Exit(0 if statuses <= {"unique"} else 1)


@app.command()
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


@app.command()
def generate(
    kind: Annotated[
        Literal["knights", "spies", "detective", "werewolf"], Option(help="The kind of puzzle.")
    ] = "knights",
    people: Annotated[int, Option(metavar="N", help="People in each puzzle, from 2 to 200.")] = 4,
    count: Annotated[int, Option(metavar="K", help="How many puzzles.")] = 1,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same puzzles.")] = 0,
    depth: Annotated[
        int | None,
        Option(metavar="D", help="The most levels in a statement: 1 is a plain claim, 4 the most."),
    ] = None,
    wolves: Annotated[int | None, Option(metavar="W", help="For werewolf. A quarter, if not given.")] = None,
    min_steps: Annotated[
        int | None, Option(metavar="A", help="The fewest steps, as check counts them.")
    ] = None,
    max_steps: Annotated[int | None, Option(metavar="B", help="The most steps.")] = None,
    explain: Annotated[bool, Option("--explain", help="Add the worked explanation to each row.")] = False,
    jobs: Jobs = 1,
    output: Output = None,
    as_json: Annotated[bool, Option("--json", help="The rows are always JSON, one a line.")] = True,
    timeout: Timeout = None,
) -> None:
    """Make puzzles that have exactly one solution, as JSON Lines."""
    with guarded(timeout):
        from reason_engine.cli.workers import workers
        from reason_engine.encoders.datasets.generator import generate

        with workers(jobs) as executor:
            rows = generate(
                kind,
                people,
                count,
                seed=seed,
                depth=depth,
                wolves=wolves,
                min_steps=min_steps,
                max_steps=max_steps,
                explain=explain,
                executor=executor,
            )
            write(output, (json.dumps(row) + "\n" for row in tracked(rows, "generating", count)))


@app.command()
def audit(
    data: Annotated[
        str, Argument(metavar="DATA", help="JSON Lines, a JSON array, CSV or Parquet.", show_default=False)
    ],
    question_field: Annotated[str, Option(metavar="F", help="The field with the puzzle.")] = "question",
    answer_field: Annotated[str, Option(metavar="F", help="The field with the label.")] = "answer",
    id_field: Annotated[str, Option(metavar="F", help="The field that names a row.")] = "id",
    against: Annotated[
        str | None, Option(metavar="OTHER", help="Also find rows that repeat this data set.")
    ] = None,
    jobs: Jobs = 1,
    as_json: Json = False,
    timeout: Timeout = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Check a data set's labels against its English, and find duplicates."""
    with guarded(timeout), unless_cut_short():
        from reason_engine.cli.workers import workers
        from reason_engine.encoders.datasets.audit import audit
        from reason_engine.encoders.datasets.findings import Summary, as_record, remarks

        with workers(jobs) as executor:
            findings = audit(
                data,
                question_field=question_field,
                answer_field=answer_field,
                id_field=id_field,
                against=against,
                encoding=encoding,
                executor=executor,
            )
            summary = Summary()
            for finding in tracked(findings, "auditing", None):
                summary.add(finding)
                if as_json:
                    print_json(as_record(finding))
                else:
                    show(remarks(finding))
                for note in () if as_json else finding.warnings:
                    warn(f"{finding.id}: warning: {note.reason}")
        if as_json:
            warn(summary.text())
        else:
            say(summary.text(" (--json lists them)"))
    raise typer.Exit(0 if summary.is_sound() else 1)
