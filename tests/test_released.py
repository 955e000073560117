"""Nothing that was released breaks. A later version may add exports, options and keys, and nothing else."""

import json

import pytest
import surface

RELEASES = [json.loads(path.read_text()) for path in sorted((surface.TESTS / "released").glob("*.json"))]


def pinned(part):
    return [pytest.param(*pair, id=pair[0]) for release in RELEASES for pair in release[part].items()]


def cut_to(old, new):
    """`new`, without the keys that `old` lacks."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in new if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


def unplanned(outcome):
    """Which steps an explanation takes may change. Their form may not, and `checker` tests their sense."""
    rows = [dict(row) for row in outcome["rows"]]
    for row in rows:
        if "steps" in row:
            row["steps"] = {(key, type(v)): None for step in row["steps"] for key, v in step.items()}
        if "difficulty" in row:
            row["difficulty"] = dict.fromkeys(row["difficulty"])
    return outcome | {"rows": rows}


@pytest.mark.parametrize(("name", "old"), pinned("exports"))
def test_exports(name, old):
    new = surface.exports()[name]
    if "parameters" in old:
        known = [each["name"] for each in old["parameters"]]
        added = [each for each in new["parameters"] if each["name"] not in known]
        assert all(each["keyword only"] and not each["required"] for each in added)
        new["parameters"] = [each for each in new["parameters"] if each not in added]
    assert cut_to(old, new) == old


@pytest.mark.parametrize(("name", "old"), pinned("commands"))
def test_commands(name, old):
    new = surface.commands()[name]
    assert cut_to(old, new) == old
    assert not any(option["required"] for flag, option in new.items() if flag not in old)


@pytest.mark.parametrize(("args", "old"), pinned("calls"))
def test_json_and_exit_statuses(args, old):
    old, new = unplanned(old), unplanned(surface.outcome(json.loads(args)))
    assert cut_to(old, new) == old
