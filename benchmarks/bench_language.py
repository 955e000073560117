"""Small inputs beside the import of our two main libraries, and sentences that are hard to parse."""

import sys

from harness import HERE, REASON, race, row, saved, table

IMPORTS = [sys.executable, "-c", "import typer, pysat.solvers"]
CAST = "people: Ann, Ben, Cy\neach has a kind: knight, knave\neach may be: guilty, armed\nKnaves lie.\n"
SENTENCES = {
    "200 words": " and ".join(["Ann is armed", "Ben is not a knave", "exactly one of us did it"] * 12),
    "200 words, in brackets": " or ".join(["(if Ann is armed then so is the person who did it)"] * 17),
    "200 words, and mixed with or": " or ".join(["Ann is armed and Ben is guilty"] * 25),
    "would say that, 10 deep": "Ann would say that Ben is armed or " * 10 + "Cy is guilty",
    "who within who, 200 words": "Ann is " + "the person who is armed or next to " * 25 + "Ben",
    "lists that run together": "Ann is armed or guilty or Ben or Cy is armed or " * 18 + "Ben is",
}


def reading():
    table("Reading and solving, beside importing Typer and PySAT", "input", "reason", "imports", "ratio")
    inputs = {
        path.name: path
        for path in [
            HERE.parent / "examples" / "observatory.puzzle",
            HERE.parent / "tests/puzzles/everyday/manor-supper.puzzle",
        ]
    }
    inputs |= {
        name: saved(f"{n}.puzzle", f"{CAST}Ann: {text}.") for n, (name, text) in enumerate(SENTENCES.items())
    }
    for name, path in inputs.items():
        read_or_refused = ["sh", "-c", '"$0" solve "$1" 2>&1 || test $? = 2', REASON, path]
        ours, base = race(read_or_refused, IMPORTS, rounds=9)
        row(name + ", refused" * ("^" in ours.output), ours, base, ours.seconds / base.seconds)


SECTIONS = [reading]
