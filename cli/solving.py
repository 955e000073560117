"""The output of `reason solve`."""

from reason_engine.cli.inputs import Input, with_headings
from reason_engine.cli.running import print_json, say, warn
from reason_engine.encoders.answers import answer_case
from reason_engine.encoders.formats import Case, as_puzzle
from reason_engine.encoders.source import file_name
from reason_engine.model import Puzzle
from reason_engine.solving import Method, Verdict, solve, solve_game
from reason_engine.wording import counted


def print_verdicts(
    source: Input,
    method: Method = "auto",
    solver: str | None = None,
    verify: bool = False,
    details: bool = False,
    as_json: bool = False,
) -> None:
    cases = source.cases(with_lines=details)
    lines = []  # held back, so that a file that turns out to be broken prints no answers
    for case in with_headings(cases) if details and not as_json else cases:
        if isinstance(case, Puzzle):
            verdict = solve(case, method=method, solver=solver, verify=verify)
        else:
            verdict = solve_game(case, method=method, solver=solver, verify=verify)
        line = answer_case(case, verdict)
        if as_json:
            _print_json(case, verdict, line)
        elif details or line is None:
            _print_details(as_puzzle(case), verdict, line)
        else:
            lines.append(line)
            if isinstance(case, Puzzle) and case.format == "prose" and case.ignored:
                passed = counted(len(case.ignored), "sentence")
                listed = "".join(f"\n    {note.text}" for note in case.ignored)
                warn(f"{file_name(source.file)}: passed over {passed}:{listed}")
    if lines:
        say("\n".join(lines))
    if verify:
        warn("verified by an independent route")


def _print_json(case: Case, verdict: Verdict, line: str | None) -> None:
    print_json(
        format=case.format if isinstance(case, Puzzle) else "werewolf",
        method=verdict.method,
        status=verdict.status,
        possible=dict(verdict.possible),
        ignored=[note.as_json() for note in case.ignored] if isinstance(case, Puzzle) else [],
        answer=line,
    )


def _print_details(puzzle: Puzzle, verdict: Verdict, line: str | None) -> None:
    from reason_engine.cli.tables import STATUS, Cell, heading, print_columns, print_table, value_tables

    if line is not None:
        say(f"{line}\n")
    say(STATUS[verdict.status])
    for columns in value_tables(puzzle, verdict.possible) if verdict.status != "impossible" else ():
        print_columns(columns)
    if puzzle.ignored:
        rows = [[Cell(str(note.line)), Cell(note.text), Cell(note.reason)] for note in puzzle.ignored]
        print_table([heading("line", "ignored", "because"), *rows])
