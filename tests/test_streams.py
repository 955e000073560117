"""Streams that are closed, full or in another locale, and files that `-o` replaces."""

import os
import subprocess
import sys

import pytest
from conftest import reason

GAME = "1 1 1 w"
NAMES = "people: Zoë, 李雷\neach may be: tall\nZoë is tall.\n"


def shell(line, folder, **variables):
    path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
    options = {"cwd": folder, "env": os.environ | {"PATH": path} | variables, "encoding": "utf-8"}
    done = subprocess.run(["sh", "-c", line], capture_output=True, timeout=30, **options)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no device that is always full")
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve - <&-", "standard input is closed"),
        ("audit - <&-", "standard input is closed"),
        ("solve game >&-", "Bad file descriptor"),
        ("count game >&-", "Bad file descriptor"),
        ("solve game >/dev/full", "No space left"),
        ("check game >/dev/full", "No space left"),
        ("cnf game -o /dev/full", "No space left"),
        ("--help >/dev/full", "No space left"),
        ("--version >/dev/full", "No space left"),
    ],
)
def test_a_stream_that_fails_gives_one_line(line, cause, saved):
    status, _, message = shell(f"reason {line}", saved(GAME, "game").parent)
    assert (status, message.count("\n")) == (2, 1), message
    assert cause in message


def test_a_stream_that_is_not_needed_may_be_closed(saved):
    folder = saved(GAME, "game").parent
    assert shell("reason convert game -o out <&- >&-", folder) == (0, "", "")
    assert "people" in (folder / "out").read_text()
    assert shell("reason solve game --verify 2>&-", folder) == (0, "0 1\n", "")
    assert shell("reason solve game --verify 2<game", folder) == (0, "0 1\n", "")
    assert shell("reason solve missing 2<game", folder) == (2, "", "")


def test_piped_output_is_utf8_in_any_locale(saved):
    folder = saved(NAMES, "names").parent
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    status, text, _ = shell("reason convert names | reason convert -", folder, **ascii_only)
    assert (status, text) == (0, reason("convert", folder / "names").stdout)
    assert "李雷" in text


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_replaced_file_keeps_its_mode_and_its_links(mode, saved):
    path = saved("old", "x" * 250)
    path.chmod(mode)
    (link := path.with_name("link")).symlink_to(path)
    reason("cnf", "-", "-o", link, input=GAME)
    assert (path.stat().st_mode & 0o777, link.is_symlink()) == (mode, True)
    assert "p cnf" in path.read_text()


def test_a_new_file_heeds_the_umask_and_standard_output_is_appended_to(saved):
    folder = saved(GAME, "game").parent
    assert shell("umask 027; reason cnf game -o out; reason cnf game -o /dev/stdout >>out", folder)[0] == 0
    assert (folder / "out").stat().st_mode & 0o777 == 0o640
    assert (folder / "out").read_text().count("p cnf") == 2
