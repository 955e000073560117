"""Where results and messages go: the terminal, a pipe or a file."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO, TypeVar

from reason_engine.errors import InputError
from reason_engine.text.words import visible

if TYPE_CHECKING:
    from reason_engine.encoders.render.reports import Block

_Item = TypeVar("_Item")


def prepare_streams() -> None:
    """Make piped output UTF-8 like our files, whatever the locale, and stand in for closed streams."""
    if sys.stdout is None:  # opened for reading, so that each write fails as it would have
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="backslashreplace")


def flush_or_drop(stream: TextIO) -> None:
    """What cannot be written would be tried again at exit, which prints an error and changes the status."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def warn(message: str) -> None:
    with suppress(OSError):  # a lost message must not cost the result
        print(visible(message), file=sys.stderr)
    flush_or_drop(sys.stderr)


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
    with writing(path) as file:
        file.writelines(pieces)


@contextmanager
def writing(path: str | None) -> Iterator[TextIO]:
    """Standard output, or a file that appears whole or not at all."""
    if path is None or path in ("-", "/dev/stdout"):
        yield sys.stdout
        return
    in_place = os.path.exists(path) and not os.path.isfile(path)  # a device or a pipe cannot be replaced
    try:
        with _open(path) if in_place else _replacing(os.path.realpath(path)) as file:
            yield file
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", file=path) from None


def _open(file: str) -> TextIO:
    return open(file, "w", encoding="utf-8", errors="backslashreplace", newline="\n")


@contextmanager
def _replacing(target: str) -> Iterator[TextIO]:
    """A draft that takes the target's place once it is whole, with its mode and, if allowed, its owner."""
    old = os.stat(target) if os.path.exists(target) else None
    if old:
        os.close(os.open(target, os.O_WRONLY))  # renaming would get round a write protection
    draft = os.path.join(os.path.dirname(target), f"reason-{os.urandom(6).hex()}.part")
    try:
        os.close(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if old else 0o666))
        with _open(draft) as file:
            yield file
        if old:
            with suppress(OSError):  # not every user, platform and file system can
                if hasattr(os, "chown"):
                    os.chown(draft, old.st_uid, old.st_gid)
            with suppress(OSError):
                os.chmod(draft, old.st_mode & 0o777)
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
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
