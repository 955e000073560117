import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from reason_engine.cli.app import app

ROOT = Path(__file__).parent.parent
PUZZLES = sorted((ROOT / "tests/puzzles").glob("*.puzzle"))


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
