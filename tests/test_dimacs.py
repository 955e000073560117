import re

import pytest
from conftest import PUZZLES, ROOT, reason
from oracle import as_set, worlds_of
from pysat.formula import CNF
from pysat.solvers import Cadical153

from reason_engine.encoders import load

FILES = [
    *(ROOT / "examples").glob("*.txt"),
    *(path for path in PUZZLES if path.stem not in ("big-village", "round-table")),
    *(ROOT / "tests/cases/logic" / f"{name}.in" for name in ("no-liars", "silent-liars", "agree-on-the-day")),
]


def worlds_in(dimacs):
    """What another solver, and the comments alone, make of the text."""
    meanings = re.findall(r"(?m)^c lit (-?\d+) (.+)=(.+)$", dimacs)
    shown = [int(word) for word in re.search(r"(?m)^c p show (.*)0$", dimacs)[1].split()]
    variables, size = map(int, re.search(r"(?m)^p cnf (\d+) (\d+)$", dimacs).groups())
    clauses = CNF(from_string=dimacs).clauses
    assert len(clauses) == size
    assert all(0 < abs(lit) <= variables for clause in clauses for lit in clause)
    worlds = []
    with Cadical153(bootstrap_with=[*clauses, [variables, -variables]]) as solver:
        while solver.solve():
            true = set(solver.get_model())
            worlds.append({name: value for lit, name, value in meanings if int(lit) in true})
            solver.add_clause([-v if v in true else v for v in shown])
    return worlds


@pytest.mark.parametrize("path", sorted(FILES), ids=lambda path: path.stem)
@pytest.mark.slow
def test_projected_models_are_the_worlds(path):
    found, expected = worlds_in(reason("cnf", path, "--case", 1).stdout), worlds_of(load(path, case=1))
    assert len(found) == len(expected)
    assert as_set(found) == as_set(expected)


def test_a_werewolf_claim_is_one_short_clause():
    lines = reason("cnf", "-", input="1 2 2 w 1 v").stdout.splitlines()
    assert [line for line in lines if line[0] != "c"] == ["p cnf 2 2", "1 2 0", "2 -1 0"]
    assert "c lit 2 2.role=wolf" in lines
    assert (lines[0], lines[lines.index("p cnf 2 2") + 1]) == ("c t pmc", "c p show 1 2 0")
    assert lines[lines.index("1 2 0") - 1] == "c statement 1.1 (line 1): 2 is a wolf"


def test_names_stay_inside_comments():
    dimacs = reason("cnf", "-", input="1 0 0\nA\x0c1 0\x1b[2J\u2028-1 0\n").stdout
    assert dimacs.isascii()
    assert len(dimacs.splitlines()) == dimacs.count("\n")
    assert len(worlds_in(dimacs)) == 7


def test_output_file(saved, tmp_path):
    path, out = saved("2 1 1 v 1 1 w"), tmp_path / "out.cnf"
    reason("cnf", path, "--case", 3, "-o", out, status=2)
    assert not out.exists()
    reason("cnf", path, "-o", path, status=2)
    reason("cnf", path, "--case", 2, "-o", out)
    assert worlds_in(out.read_text()) == [{"1.role": "wolf", "1.1": "true"}]
