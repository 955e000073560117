"""The commands for data sets."""

import json
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from reason_engine.cli.options import Encoding, Jobs, Json, Output, Timeout
from reason_engine.cli.output import print_json, say, show, tracked, warn, write
from reason_engine.cli.process import guarded, unless_cut_short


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


def audit(
    data: Annotated[
        str, Argument(metavar="DATA", help="JSON Lines, JSON, CSV or Parquet.", show_default=False)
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
        from reason_engine.encoders.source import file_name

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
                    show(remarks(finding, file_name(data)))
                for note in () if as_json else finding.warnings:
                    warn(f"{finding.id}: warning: {note.reason}")
        if as_json:
            warn(summary.text())
        else:
            say(summary.text(" (--json lists them)"))
    raise typer.Exit(0 if summary.is_sound() else 1)


COMMANDS = generate, audit
