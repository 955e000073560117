"""The commands for data sets."""

import json
import re
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

from reason_engine.cli.options import Encoding, Jobs, Json, Output, Timeout
from reason_engine.cli.output import print_json, say, show, tracked, warn, write, writing
from reason_engine.cli.process import guarded, unless_cut_short


def _sizes(text: str | int) -> range:
    found = re.fullmatch(r"\s*(\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?", str(text))
    if not found or not (sizes := range(int(found[1]), int(found[2] or found[1]) + 1)):
        raise typer.BadParameter("give a number, or a range with the smaller first, such as 3-8")
    return sizes


def generate(
    kind: Annotated[
        Literal["knights", "spies", "detective", "werewolf"], Option(help="The kind of puzzle.")
    ] = "knights",
    people: Annotated[
        Any, Option(metavar="N", parser=_sizes, help="People in each puzzle, from 2 to 200, or a range: 3-8.")
    ] = 4,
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
    difficulty: Annotated[bool, Option("--difficulty", help="Add each puzzle's difficulty.")] = False,
    balanced: Annotated[bool, Option("--balanced", help="Keep shallow cues from giving roles away.")] = False,
    twins: Annotated[
        bool,
        Option("--twins", help="Follow each puzzle with one that differs in a statement and its answer."),
    ] = False,
    exclude: Annotated[
        list[str] | None, Option(metavar="FILE", help="Repeat no puzzle of this data set. May be repeated.")
    ] = None,
    layout: Annotated[
        Literal["plain", "verl", "trl", "reasoning-gym"], Option(help="Lay the rows out for a trainer.")
    ] = "plain",
    jobs: Jobs = 1,
    output: Output = None,
    as_json: Annotated[bool, Option("--json", help="The rows are always JSON, one a line.")] = True,
    timeout: Timeout = None,
) -> None:
    """Make puzzles that have exactly one solution, as JSON Lines, or as Parquet with -o OUT.parquet."""
    with guarded(timeout):
        from reason_engine.cli.workers import workers
        from reason_engine.encoders.datasets.generator import generate
        from reason_engine.encoders.datasets.layouts import write_parquet
        from reason_engine.encoders.datasets.rows import is_parquet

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
                difficulty=difficulty,
                balanced=balanced,
                twins=twins,
                exclude=exclude or (),
                layout=layout,
                executor=executor,
            )
            shown = tracked(rows, "generating", count * (1 + twins))
            if output and is_parquet(output):
                with writing(output) as file:
                    write_parquet(shown, layout, file.buffer)
            else:
                write(output, (json.dumps(row) + "\n" for row in shown))


def audit(
    data: Annotated[
        str, Argument(metavar="DATA", help="JSON Lines, JSON, CSV or Parquet.", show_default=False)
    ],
    question_field: Annotated[str, Option(metavar="F", help="The field with the puzzle.")] = "question",
    answer_field: Annotated[str, Option(metavar="F", help="The field with the label.")] = "answer",
    id_field: Annotated[str, Option(metavar="F", help="The field that names a row.")] = "id",
    reply_field: Annotated[
        str | None, Option(metavar="F", help="Score the model's replies in this field, by size of puzzle.")
    ] = None,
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
                reply_field=reply_field,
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
        for line in (summary.text("" if as_json else " (--json lists them)"), *summary.accuracy()):
            (warn if as_json else say)(line)
    raise typer.Exit(0 if summary.is_sound() else 1)


COMMANDS = generate, audit
