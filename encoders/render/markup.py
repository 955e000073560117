"""Text as HTML or SVG, in which it stays text."""

from html import escape
from importlib.resources import files
from string import Template

from reason_engine.text.words import visible


def escaped(words: str) -> str:
    return escape(visible(words))


def paragraphs(text: str) -> str:
    """One for each line, with its indent."""
    lines = ((len(line) - len(line.lstrip()), escaped(line.strip())) for line in text.splitlines())
    return "".join(
        f'<p style="margin-left: {min(indent, 8)}ch">{line}</p>' if indent else f"<p>{line}</p>"
        for indent, line in lines
    )


def filled(template: str, **markup: str) -> str:
    """One of the pages in this folder."""
    return Template(files(__package__).joinpath(template).read_text("utf-8")).substitute(markup)
