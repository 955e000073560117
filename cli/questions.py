"""The output of `reason ask`, `reason worlds` and `reason count`."""

import sys
from functools import cache
from itertools import islice

from reason_engine.cli.inputs import sentence_about
from reason_engine.cli.running import print_json, say, warn
from reason_engine.cli.tables import STATUS, Cell, heading, print_table, shown, side_by_side
from reason_engine.model import Puzzle
from reason_engine.queries import ask, worlds
from reason_engine.wording import counted

_VERDICTS = {
    "true": "True: it holds in every world.",
    "false": "False: it holds in no world.",
    "open": "Open: it holds in some worlds and fails in others.",
    "impossible": STATUS["impossible"],
}
_BAR = 24  # characters


def print_answer(puzzle: Puzzle, sentence: str, as_json: bool) -> None:
    answer = ask(puzzle, sentence_about(puzzle, sentence))
    if as_json:
        return print_json(
            verdict=answer.verdict, example=answer.example, counterexample=answer.counterexample
        )
    say(_VERDICTS[answer.verdict])
    found = {"example": answer.example, "counterexample": answer.counterexample}
    if present := {title: world for title, world in found.items() if world is not None}:
        print_table(side_by_side(puzzle, list(present), list(present.values())))


def print_worlds(puzzle: Puzzle, limit: int | None, as_json: bool) -> None:
    listing, number = worlds(puzzle), 0
    for number, world in enumerate(islice(listing, limit), 1):
        if as_json:
            print_json(world=world)
        else:
            say(f"{number}. " + ", ".join(f"{name}={shown(puzzle, name, world[name])}" for name in world))
        sys.stdout.flush()
    if next(listing, None) is not None:
        warn(f"stopped after {counted(number, 'world')}; there are more")
    elif not number:
        (warn if as_json else say)(STATUS["impossible"])


def print_counts(puzzle: Puzzle, over: str | None, as_json: bool) -> None:
    from reason_engine.counting.census import count

    sys.set_int_max_str_digits(0)
    names = None if over is None else [name.strip() for name in over.split(",")]
    result = count(puzzle, over=names)
    if as_json:
        digits = cache(str)  # long numbers are slow to print, and many counts are equal
        counts = {name: {value: digits(n) for value, n in row.items()} for name, row in result.counts.items()}
        return print_json(worlds=str(result.worlds), counts=counts)
    noun = "world" if names is None else "combination"
    say(counted(result.worlds, noun) + ("" if names is None else f" of {', '.join(names)}"))
    table, width = [heading("", "value", f"{noun}s", f"share of {noun}s")], len(f"{result.worlds:,}")
    for name, row in result.counts.items():
        for index, (value, number) in enumerate(row.items()):
            share = _percent(number, result.worlds).rjust(6)
            if sys.stdout.isatty():
                share += " " + _bar(number / result.worlds)
            tone = "forced" if len(row) == 1 else "open"
            cells = [Cell(shown(puzzle, name, value)), Cell(f"{number:>{width},}"), Cell(share, tone=tone)]
            table.append([Cell("" if index else name), *cells])
    if result.counts:
        print_table(table)


def _percent(part: int, whole: int) -> str:
    """Rounded, but never so far that something open looks forced or ruled out."""
    text = f"{part / whole:.1%}"
    return "100%" if part == whole else {"100.0%": ">99.9%", "0.0%": "<0.1%"}.get(text, text)


def _bar(share: float) -> str:
    full, eighths = divmod(max(1, round(share * _BAR * 8)), 8)
    return "█" * full + " ▏▎▍▌▋▊▉"[eighths].strip()
