"""`--timeout` and signals, on real processes that would otherwise run for minutes."""

import json
import os
import signal
import subprocess
import sys
import threading
import time

import pytest
from conftest import HARD

from reason_engine.cli.workers import workers

REASON = os.path.join(os.path.dirname(sys.executable), "reason")


def start(*args):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([REASON, *map(str, args)], start_new_session=True, **pipes)


def ending(process):
    try:
        out, err = process.communicate(timeout=30)
    finally:
        process.kill()
    assert "Traceback" not in err
    return process.returncode, out, err


@pytest.mark.parametrize(
    "command", ["solve", "solve --solver glucose4", "count", "worlds", "explain", "check"]
)
@pytest.mark.slow
def test_the_time_limit_ends_a_search(command, saved):
    status, out, err = ending(start(*command.split(), saved(HARD), "--timeout", 1))
    assert (status, out) == (3, "")
    assert "time limit of 1 s" in err


@pytest.mark.parametrize("command", ["solve", "audit"])
def test_the_time_limit_ends_a_wait_for_input(command):
    with subprocess.Popen([REASON, command, "-", "--timeout", "0.5"], stdin=subprocess.PIPE) as process:
        assert process.wait(30) == 3


def test_ctrl_c_ends_a_search(saved):
    process = start("solve", saved(HARD))
    assert "constrains nothing" in process.stderr.readline()
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(0.5)
    process.send_signal(signal.SIGINT)
    assert ending(process)[:2] == (130, "")


def test_ctrl_c_ends_the_workers():
    process = start("generate", "--people", 8, "--count", 10**7, "--jobs", 2)
    assert process.stdout.readline().startswith('{"id"')
    os.killpg(process.pid, signal.SIGINT)
    assert ending(process)[0] == 130  # the pipes close only when the workers have gone too


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_time_limit_ends_an_audit(jobs, saved):
    rows = saved((json.dumps({"question": HARD, "answer": "yes"}) + "\n") * 3, "rows.jsonl")
    assert ending(start("audit", rows, "--jobs", jobs, "--timeout", 1))[:2] == (3, "")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_worker_and_no_draft(number, saved):
    path = saved("as it was")
    process = start("generate", "--people", 3, "--count", 10**7, "--jobs", 2, "-o", path)
    while process.poll() is None and not any(each.stat().st_size for each in path.parent.glob("*.part")):
        time.sleep(0.02)
    process.send_signal(number)
    assert ending(process) == (-number, "", "")
    assert [each.read_text() for each in path.parent.iterdir()] == ["as it was"]


def test_busy_workers_end_with_a_parent_that_is_killed():
    script = """
import os, time
from reason_engine.cli.workers import workers
with workers(2) as pool:
    pool.submit(exec, f"import os, time; os.kill({os.getpid()}, 9); time.sleep(60)").result()
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=30).returncode == -9


def test_a_run_that_is_stopped_leaves_no_file(tmp_path):
    process = start("generate", "--people", 8, "--count", 10**7, "--timeout", 1, "-o", tmp_path / "rows")
    assert ending(process)[0] == 3
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("command", "status"), [("solve", 0), ("worlds", 0), ("check", 1), ("audit", 1)])
def test_a_reader_that_stops_reading(command, status, saved):
    """What was not seen through does not pass a check."""
    process = start(command, saved("question\nAnn lies. Does Ann lie?" if command == "audit" else "1 1 1 w"))
    process.stdout.close()
    assert (process.wait(30), process.stderr.read()) == (status, "")


def test_workers_stop_quietly_with_work_left(monkeypatch):
    crashes = []
    monkeypatch.setattr(threading, "excepthook", crashes.append)
    with workers(2) as pool:
        futures = [pool.submit(time.sleep, 60) for _ in range(20)]
        futures[-1].cancel()
    assert crashes == []
    assert all(future.done() for future in futures)


def test_workers_stop_in_the_middle_of_a_result():
    script = """
from reason_engine.cli.workers import workers
for _ in range(3):
    with workers(2) as pool:
        [pool.submit(bytes, 10**7) for _ in range(50)][3].result()
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=30).returncode == 0
