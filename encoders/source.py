"""Text from a file, standard input or a string, in blocks, with plain line ends."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, TextIO

from reason_engine.deadline import check_time
from reason_engine.errors import InputError, Problem

BLOCK = 1 << 18  # characters; small enough for a block's arrays to stay in the processor's cache
MAX_TEXT = 20_000_000  # characters, for the formats that are read whole

_ENCODING_HINT = "If it is text, name its encoding, such as --encoding utf-16 or --encoding gbk."


class Options(NamedTuple):
    """How to read. A reader heeds those that apply to its format."""

    strict: bool = False  # count only the exact wording
    with_lines: bool = True  # keep the line of each statement


class Source:
    """A stream of text. `head` is its first block. Only a file of the user's has a `path`."""

    def __init__(self, stream: TextIO, name: str, path: str = "") -> None:
        self.name, self.path, self.encoding = name, path, stream.encoding or "utf-8"
        self._stream = stream
        self._text: str | None = None
        self.head = self._read().removeprefix("\ufeff")

    def blocks(self) -> Iterator[str]:
        """The text, unchecked: pass what is not understood to `check`."""
        yield self.head
        while block := self._read():
            yield block

    def text(self, limit: int = MAX_TEXT) -> str:
        if self._text is None:
            blocks, size = [], 0
            for block in self.blocks():
                blocks.append(block)
                if (size := size + len(block)) > limit:
                    raise InputError(f"the file is past the limit of {limit:,} characters")
            self._text = self.check("".join(blocks))
        return self._text

    def check(self, text: str, line: int = 1) -> str:
        """Refuse bytes that were not text. `line` is the number of the line where `text` starts."""
        if ("\0" in text or not text.isascii()) and (junk := re.search("[\0\udc80-\udcff]", text)):
            cause = f"byte 0x{ord(junk[0]) & 0xFF:02x} is not {self._stream.encoding or 'readable'} text"
            raise InputError(Problem(cause, line + text.count("\n", 0, junk.start()), hint=_ENCODING_HINT))
        return text

    def _read(self) -> str:
        check_time()
        try:
            return self._stream.read(BLOCK)
        except UnicodeError:
            cause = f"this is not {self._stream.encoding} text"
            raise InputError(Problem(cause, hint=_ENCODING_HINT)) from None


@contextmanager
def named(name: str) -> Iterator[None]:
    """Put this name on the input errors that have none."""
    try:
        yield
    except InputError as error:
        error.file = error.file or name
        raise


def open_text(path: str | os.PathLike[str], encoding: str, newline: str | None = None) -> TextIO:
    """Open a file, or standard input for "-". Bytes that are not text come through as lone surrogates."""
    if path == "-" and sys.stdin is None:
        raise InputError("cannot read it: standard input is closed")
    try:
        file = sys.stdin.buffer if path == "-" else open(path, "rb")  # noqa: SIM115
        return io.TextIOWrapper(file, encoding, "surrogateescape", newline)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None
    except LookupError:
        raise InputError(f"--encoding: there is no text encoding called {encoding!r}") from None


def file_name(path: str | os.PathLike[str]) -> str:
    return "<stdin>" if path == "-" else os.fspath(path)
