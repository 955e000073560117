import pytest
from conftest import ROOT, reason, reason_json

import reason_engine

DETECTIVE = ROOT / "examples/detective.txt"


def test_version_and_completion():
    assert reason("--version").stdout == f"reason {reason_engine.__version__}\n"
    assert "completion" in reason("--help").stdout


def test_json_keys():
    [row] = reason_json("solve", DETECTIVE)
    assert list(row) == ["format", "method", "status", "possible", "ignored", "answer", "answers"]
    assert (row["format"], row["method"], row["possible"]["YURI.guilty"]) == ("logic", "sat", ["true"])


def test_details():
    rows = [
        line.split() for line in reason("solve", "-", "--details", input="1 2 1 w 2 v").stdout.splitlines()
    ]
    assert rows[0] == ["0", "1"]
    assert ["1", "wolf"] in rows
    assert ["2", "open"] in rows
    assert ["1.1", "1", "true", "1", "is", "a", "wolf"] in rows


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["no-such-file"], "cannot read it"),
        ([ROOT], "cannot read it"),
        ([DETECTIVE, "--solver", "oracle"], "unknown solver"),
        ([DETECTIVE, "--method", "graph"], "only the werewolf format"),
        ([DETECTIVE, "--encoding", "runes"], "no text encoding"),
        ([DETECTIVE, "--case", 9], "no case 9"),
        ([DETECTIVE, "--timeout", 0], "positive"),
        (["-"], "empty"),
    ],
)
def test_bad_usage(args, cause):
    assert cause in reason("solve", *args, input=" \n", status=2).stderr


def test_control_characters_do_not_reach_the_terminal():
    assert reason("solve", "-", input="1 0 0\n\x1b[2J[bold]A\n").stdout == "\\x1b[2J[bold]A\n"
