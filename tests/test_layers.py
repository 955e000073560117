"""The imports follow the table in docs/internals.md. Those inside functions count too."""

import ast
import re
from graphlib import TopologicalSorter

import pytest
from conftest import ROOT

FILES = {
    path.relative_to(ROOT).with_suffix("").as_posix(): path
    for top in ("engine", "encoders", "cli")
    for path in (ROOT / top).rglob("*.py")
}
LEAVES = {"engine/errors", "engine/deadline", "engine/lazy"}
PACKAGES = {"engine/__init__", "encoders/__init__"}  # which export everything, lazily
ALLOWED = {
    folder: re.findall(r"`([\w/]+)`", imports)
    for folders, imports in re.findall(
        r"(?m)^\| (`(?:engine|encoders|cli)/.*?) \| .* \| (.*) \|$",
        (ROOT / "docs/internals.md").read_text().split("\n## Layers\n")[1].split("\n## ")[0],
    )
    for folder in re.findall(r"`([\w/]+)`", folders)
}


def modules_named_in(name):
    for node in ast.walk(ast.parse(FILES[name].read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports_of(name):
    found = set()
    for module in modules_named_in(name):
        package, *parts = module.split(".")
        if package == "reason_engine" and parts != ["__version__"]:
            parts = parts if parts[0] in ("encoders", "cli") else ["engine", *parts]
            paths = ["/".join(parts), "/".join(parts[:-1]), "/".join([*parts[:-1], "__init__"])]
            found.add(next(path for path in paths if path in FILES))
    return found


def layer_of(name):
    return max((folder for folder in ALLOWED if name.startswith(folder)), key=len)


@pytest.mark.parametrize("name", sorted(FILES.keys() - PACKAGES))
def test_a_module_imports_only_what_its_layer_may(name):
    allowed = () if name in LEAVES else (layer_of(name), *ALLOWED[layer_of(name)])
    strays = [
        other
        for other in imports_of(name) - LEAVES
        if not any(layer_of(other) == each or each == "engine/" == other[:7] for each in allowed)
    ]
    assert strays == []


def test_there_is_no_cycle_among_modules_or_among_folders():
    modules = {name: imports_of(name) for name in FILES}
    assert len(list(TopologicalSorter(modules).static_order())) == len(FILES)
    folders = {}
    for name in FILES.keys() - LEAVES - PACKAGES:
        others = {layer_of(other) for other in modules[name] - LEAVES} - {layer_of(name)}
        folders.setdefault(layer_of(name), set()).update(others)
    assert len(list(TopologicalSorter(folders).static_order())) >= len(folders) > 10


def test_one_module_imports_pysat():
    assert [name for name in FILES if any(m.startswith("pysat") for m in modules_named_in(name))] == [
        "engine/sat/solver"
    ]


def test_what_serves_huge_inputs_is_reached_from_few_places():
    outside = [name for name in FILES if not name.startswith("engine/scale/")]
    assert {name for name in outside if any(m.startswith("engine/scale/") for m in imports_of(name))} == {
        "engine/queries/verdict",
        "engine/explaining/chain",
        "encoders/contest/werewolf",
        "encoders/render/answers",
    }


def test_the_naive_encoding_shares_only_the_model_with_the_compiler():
    for name in ("engine/queries/naive", "engine/queries/verification"):
        assert not [other for other in imports_of(name) if other.startswith("engine/compile/")]
    assert "engine/model/rules" not in imports_of("engine/queries/naive")
