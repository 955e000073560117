import gc
import json
import signal
from pathlib import Path

import pytest
from typer.testing import CliRunner

from reason_engine.cli.app import app

ROOT = Path(__file__).parent.parent
PUZZLES = sorted((ROOT / "tests/puzzles").glob("*.puzzle"))
# One pigeon too many, put so that no sum shows it. The warning shows that reading is over.
HARD = "\n".join(
    [
        "people: P1 to P16",
        "each has a hole: H1 to H15",
        *(f"P{a} and P{b} do not have the same hole." for a in range(1, 17) for b in range(1, a)),
        "P1: I am in H1.",
    ]
)


def pytest_collection_finish():
    """Keep the collector off all that was imported, as the command does."""
    gc.freeze()
    gc.set_threshold(100_000)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job hands on that it ignores it
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # and so does nohup


def reason(*args, input=None, status=0):
    """Run the command in this process, and check its exit status."""
    result = CliRunner().invoke(app, list(map(str, args)), input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def reason_json(*args, **options):
    return [json.loads(line) for line in reason(*args, "--json", **options).stdout.splitlines()]


@pytest.fixture
def saved(tmp_path):
    """Save text or bytes, and give the path."""

    def save(content, name="input.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
