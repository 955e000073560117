"""`reason solve`, which the judge's call reaches without Typer."""

from reason_engine.cli.inputs import Input, with_headings
from reason_engine.cli.output import print_json, say, show, warn
from reason_engine.encoders.formats import as_puzzle
from reason_engine.encoders.render import records
from reason_engine.encoders.render.answers import answer_case, answer_lines
from reason_engine.queries.verdict import Method, solve, solve_case


def print_verdicts(
    source: Input,
    method: Method = "auto",
    solver: str | None = None,
    verify: bool = False,
    details: bool = False,
    as_json: bool = False,
    over: list[str] | None = None,
) -> None:
    cases = source.cases(with_lines=details)
    lines = []  # held back, so that a file that turns out to be broken prints no answers
    for case in with_headings(cases) if details and not as_json else cases:
        if over is None:
            verdict = solve_case(case, method, solver, verify)
        else:
            case = as_puzzle(case)
            verdict = solve(case, method=method, solver=solver, verify=verify, over=over)
        if as_json:
            print_json(records.of_verdict(case, verdict))
        elif (line := answer_case(case, verdict)) is None or details:
            from reason_engine.encoders.render import reports

            show(reports.of_verdict(as_puzzle(case), verdict, line))
        else:
            lines += answer_lines(case, verdict, line)
    if lines:
        say("\n".join(lines))
    if verify:
        warn("verified by an independent route")
