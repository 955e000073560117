"""`timeout=`, on work that would otherwise run for minutes."""

import gc
import time
from concurrent.futures import ThreadPoolExecutor

import pysolvers
import pytest
from conftest import HARD, ROOT

from reason_engine import (
    InputError,
    Is,
    LimitError,
    TimeLimitError,
    ask,
    check,
    count,
    explain,
    solve,
    worlds,
)
from reason_engine.cli.process import guarded
from reason_engine.deadline import time_limit
from reason_engine.encoders import audit, generate, load, parse
from reason_engine.sat.solver import Solver

QUESTIONS = {
    "solve": solve,
    "verify": lambda puzzle, **limit: solve(puzzle, verify=True, **limit),
    "ask": lambda puzzle, **limit: ask(puzzle, Is(next(iter(puzzle.testimony))), **limit),
    "worlds": lambda puzzle, **limit: list(worlds(puzzle, **limit)),
    "count": count,
    "explain": explain,
    "check": check,
}


def on_a_thread(work, *args, **options):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work, *args, **options).result(60)


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_question_stops_off_the_main_thread(question):
    with pytest.raises(TimeLimitError, match=r"0\.1 s") as caught:
        on_a_thread(QUESTIONS[question], parse(HARD), timeout=0.1)
    assert isinstance(caught.value, LimitError)


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_limit_that_is_not_reached_changes_nothing(question):
    puzzle = load(ROOT / "examples/campfire.puzzle")
    assert QUESTIONS[question](puzzle, timeout=600) == QUESTIONS[question](puzzle)
    with pytest.raises(InputError, match="positive"):
        QUESTIONS[question](puzzle, timeout=0)


def test_data_sets_stop_too():
    with pytest.raises(TimeLimitError):
        on_a_thread(list, generate("knights", 8, 10**7, timeout=0.1))
    with pytest.raises(TimeLimitError):
        on_a_thread(list, audit([{"question": HARD, "answer": "impossible"}], timeout=0.1))


def test_a_limit_ends_with_its_call():
    with pytest.raises(TimeLimitError):
        solve(parse(HARD), timeout=0.01)
    assert solve(load(ROOT / "examples/campfire.puzzle")).status == "open"


def test_a_limit_does_not_come_back_when_a_signal_has_cut_off_an_inner_one():
    with time_limit(0.5):
        inner = time_limit(60)
        inner.__enter__()
    time.sleep(0.5)
    del inner
    gc.collect()
    assert solve(load(ROOT / "examples/campfire.puzzle")).status == "open"


def test_the_alarm_does_not_cut_tidying_short():
    tidied = []
    with pytest.raises(SystemExit, match="3"), guarded(0.5):
        try:
            time.sleep(60)
        finally:
            time.sleep(0.3)
            tidied.append(True)
    assert tidied


def test_a_solver_is_freed_once_whenever_ctrl_c_comes(monkeypatch):
    freed = []

    def free(solver):
        freed.append(solver)
        if len(freed) == 1:
            raise KeyboardInterrupt

    gc.collect()
    monkeypatch.setattr(pysolvers, "minicard_del", free)
    with pytest.raises(KeyboardInterrupt), Solver():
        pass
    gc.collect()
    assert len(freed) == 1
