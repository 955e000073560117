"""What the page shows before the engine has started: the gallery, the card, and one worked example."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

from bridge.reading import read
from bridge.writing import Analysis, analyse

from reason_engine.encoders.language.hints import EXAMPLES
from reason_engine.encoders.language.pages import shipped
from reason_engine.text.words import capital, counted

WELCOME = "toll-gate.puzzle"
_GROUPS = {
    "puzzle": "Puzzles of liars",
    "rulebook": "Games with a rulebook",
    "prose": "Stories, pasted as they stand",
    "contest": "Contest formats",
}


class Example(TypedDict):
    file: str
    title: str
    group: str
    size: str
    taste: str
    text: str


class Form(TypedDict):
    """`meaning` has its code between backticks."""

    group: str
    sentence: str
    meaning: str


class Content(TypedDict):
    examples: list[Example]
    forms: list[Form]
    welcome: Example
    worked: Analysis


def gather(project: Path) -> Content:
    paths = [path for path in sorted((project / "examples").iterdir()) if path.suffix in (".puzzle", ".txt")]
    groups, sized = list(_GROUPS.values()), map(_example, paths)
    examples = [each for _, each in sorted(sized, key=lambda pair: (groups.index(pair[1]["group"]), pair[0]))]
    welcome = next(each for each in examples if each["file"] == WELCOME)
    forms = list(_forms((project / "docs/language.md").read_text("utf-8")))
    listed = {each["sentence"].rstrip(".") for each in forms}
    forms += (
        Form(group="More sentences", sentence=each, meaning="") for each in EXAMPLES if each not in listed
    )
    for page in sorted((project / "docs/rulebooks").glob("*.md")):
        group = f"With “use {page.stem}”" if page.stem in shipped() else "Phrases of your own"
        forms += (each | {"group": group} for each in _forms(page.read_text("utf-8")))
    return Content(examples=examples, forms=forms, welcome=welcome, worked=analyse(welcome["text"], []))


def _example(path: Path) -> tuple[int, Example]:
    """With its size, so that the small come first."""
    text = path.read_text("utf-8")
    puzzle, used = read(text), re.findall(r"(?m)^use (\w+)", text)
    group = "rulebook" if used else puzzle.format if puzzle.format in _GROUPS else "contest"
    said = [f"{each.speaker}: “{each.text}”" for each in puzzle.statements if each.text]
    said += (each.text for each in puzzle.facts if not each.file)
    size = [*(f"use {name}" for name in used), counted(len(puzzle.people), "person", "people")]
    title = capital(path.stem.replace("-", " "))
    return len(puzzle.domains), Example(
        file=path.name, title=title, group=_GROUPS[group], size=" · ".join(size), taste=said[0], text=text
    )


def _forms(page: str) -> Iterator[Form]:
    """The rows of the manual's tables that start with a sentence, under their headings."""
    heading = column = ""
    for line in re.sub(r"(?ms)^```.*?^```$", "", page).splitlines():
        cells = [cell.strip() for cell in line.strip("|").split(" | ")]
        if line.startswith("#"):
            heading = line.lstrip("# ").replace("`", "")
        elif line.startswith("| ") and not line.startswith("| `"):
            column = cells[-1]
        elif line.startswith("| `") and column != "Write instead":
            meaning = re.sub(r"\[([^]]*)\]\([^)]*\)|\*", r"\1", cells[-1])
            meaning = "The same as " * (column == "The same as") + meaning
            first, *others = re.findall(r"`([^`]+)`", cells[0])
            # After a sentence, one in lower case is only another ending for it.
            whole = [first, *(each for each in others if first[0].islower() or not each[0].islower())]
            yield from (Form(group=heading, sentence=each, meaning=meaning) for each in whole)
