"""The manual is true: its transcripts, its Python, its tables of sentences and its links."""

import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT, reason

import reason_engine
from reason_engine import Count, InputError, ask, encoders, solve
from reason_engine.encoders import parse, parse_sentence

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
LANGUAGE = (ROOT / "docs/language.md").read_text()
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def blocks(text):
    return re.findall(r"(?ms)^```(\w+)(?: file=(\S+))?\n(.*?)^```$", text)


def shell(command):
    path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "env": os.environ | {"PATH": path}}
    return subprocess.run(command, shell=True, text=True, **options).stdout


@each_page
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for kind, name, body in blocks(page.read_text()):
        if name:
            (tmp_path / name).write_text(body)
        for step in re.split(r"(?m)^\$ ", body)[1:] if kind == "console" else ():
            command, _, output = step.partition("\n")
            assert shell(command) == output, command
    assert not doctest.testfile(str(page), module_relative=False).failed


@each_page
def test_links(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)(?:#([^)]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text())
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_picture_is_current():
    assert (
        reason("draw", ROOT / "examples/campfire.puzzle").stdout == (ROOT / "docs/campfire.svg").read_text()
    )


def test_every_export_is_in_the_library_page():
    words = set(re.findall(r"\w+", (ROOT / "docs/library.md").read_text()))
    assert words >= {*reason_engine.__all__, *encoders.__all__}


def test_docstrings():
    names = [each.name for each in pkgutil.walk_packages(reason_engine.__path__, "reason_engine.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(each.attempted for each in results)
    assert not sum(each.failed for each in results)


def pairs(heading):
    tables = re.findall(rf"(?m)^\| {heading} \|.*\n((?:\|.*\n)+)", LANGUAGE)
    found = re.findall(r"(?m)^\| `([^`]+)` \| `([^`]+)` \|$", "".join(tables))
    assert len(found) == "".join(tables).count("\n") - len(tables) > 0
    return found


@pytest.fixture(scope="module")
def cast():
    return parse(next(body for _, name, body in blocks(LANGUAGE) if name == "cast.puzzle"))


@pytest.mark.parametrize(("left", "right"), pairs("Sentence"))
def test_sentences_that_mean_the_same(cast, left, right):
    formulas = parse_sentence(cast, left), parse_sentence(cast, right)
    assert ask(cast, formulas[0]).verdict == "open"
    assert ask(cast, Count(formulas, range(1, 2))).verdict == "false"


@pytest.mark.parametrize(("refused", "mended"), pairs("Refused"))
def test_refusals_and_their_mends(cast, refused, mended):
    with pytest.raises(InputError):
        parse_sentence(cast, refused)
    assert ask(cast, parse_sentence(cast, mended)).verdict == "open"


@pytest.mark.parametrize("rule", re.findall(r"(?m)^\| `([^`:]+\.)` \|", LANGUAGE.split("\n## Facts")[0]))
def test_rules(rule):
    declarations = next(body for _, name, body in blocks(LANGUAGE) if name == "cast.puzzle").split("\n\n")[0]
    puzzle = parse(f"{declarations}\n{rule}")
    assert (len(puzzle.rules), solve(puzzle).status) == (1, "open")
