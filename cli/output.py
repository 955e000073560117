"""Where results and messages go: the terminal, a pipe or a file."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from reason_engine.errors import InputError
from reason_engine.text.words import visible

if TYPE_CHECKING:
    from reason_engine.encoders.render.reports import Block

_Item = TypeVar("_Item")


def warn(message: str) -> None:
    print(visible(message), file=sys.stderr)


def say(text: str) -> None:
    print(visible(text))


def show(blocks: "Iterable[Block]") -> None:
    from reason_engine.encoders.render.reports import as_text

    for text in as_text(blocks, colour=sys.stdout.isatty() and not os.environ.get("NO_COLOR")):
        print(text)


def print_json(record: object) -> None:
    import json

    print(json.dumps(record))


def write(path: str | None, pieces: Iterable[str]) -> None:
    """Write to standard output, or to a file that appears whole or not at all."""
    if path is None or path == "-":
        sys.stdout.writelines(pieces)
        return
    target = os.path.realpath(path)
    in_place = os.path.exists(path) and not os.path.isfile(path)  # a device or a pipe cannot be replaced
    draft = path if in_place else f"{target}.{os.getpid()}.part"
    try:
        with open(draft, "w", encoding="utf-8", newline="\n") as file:
            file.writelines(pieces)
        if not in_place:
            os.replace(draft, target)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", file=path) from None
    finally:
        if not in_place and os.path.exists(draft):
            os.remove(draft)


def tracked(items: Iterable[_Item], title: str, total: int | None) -> Iterable[_Item]:
    """The items, with a progress bar if someone is watching."""
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    def tracking() -> Iterator[_Item]:
        columns = title, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        console, shared = Console(stderr=True, soft_wrap=True), sys.stdout.isatty()
        with Progress(*columns, console=console, transient=True, redirect_stdout=shared) as progress:
            yield from progress.track(items, total)

    return tracking()
