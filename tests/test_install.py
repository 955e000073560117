"""The package as users get it: built, and run from outside the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest
from conftest import ROOT

FOLDERS = {"engine": "reason_engine", "encoders": "reason_engine/encoders", "cli": "reason_engine/cli"}


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("project")
    for folder in (*FOLDERS, "benchmarks", "docs", "examples", "tests"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "MANIFEST.in", "Makefile", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=t", "-c", "user.email=t@example.invalid", "commit", "-m", "All", cwd=copy)
    return copy


@pytest.fixture(scope="module")
def wheel(project):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=project)
    return next((project / "dist").glob("*.whl"))


@pytest.mark.slow
def test_the_wheel_holds_every_file_and_nothing_else(project, wheel):
    expected = {
        f"{package}/{path.relative_to(project / folder)}"
        for folder, package in FOLDERS.items()
        for path in (project / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name} == expected


@pytest.mark.slow
def test_the_source_distribution_holds_what_its_tests_read(project, wheel):
    with tarfile.open(next(wheel.parent.glob("*.tar.gz"))) as archive:
        held = {name.partition("/")[2] for name in archive.getnames()}
    assert set(run("git", "ls-files", cwd=project).splitlines()) <= held


@pytest.mark.parametrize("origin", ["wheel", "git"])
@pytest.mark.slow
def test_an_install_solves(origin, project, wheel, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation"]
    run(*pip, "--target", tmp_path, wheel if origin == "wheel" else f"git+file://{project}")
    options = {"cwd": tmp_path / "bin", "env": os.environ | {"PYTHONPATH": str(tmp_path)}}
    assert str(tmp_path) in run(
        sys.executable, "-c", "import reason_engine as r; print(r.__file__)", **options
    )
    assert run("./reason", "solve", ROOT / "examples/detective.txt", **options) == "YURI\n"
    assert run("./reason", "solve", "-", input="1 1 1 w", **options) == "0 1\n"
    page = run("./reason", "explain", ROOT / "examples/island.txt", "--html", "-", **options)
    assert "Orla is a fool" in page  # this needs both grammars and the page's template
