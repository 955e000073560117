"""The lines of a puzzle and of the rulebooks that it uses, and the faults that are found in them."""

import os
import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from reason_engine.encoders.language.declarations import DECLARATION
from reason_engine.encoders.language.limits import MAX_RULEBOOKS, checked_text
from reason_engine.encoders.language.tokens import Place, Refusal, Undeclared, fold, pieces_of
from reason_engine.encoders.source import Source, named, open_text
from reason_engine.errors import InputError, Problem
from reason_engine.text.words import did_you_mean, joined, plurals

_BOOK = r"""(?:["“][^"“”\n]*["”]|(?!(?:lies|lied|alternates)\b)[\w-]+(?:\.rules)?)"""
USE = re.compile(
    rf"^[^\S\n]*use[^\S\n]+({_BOOK}(?:(?:,[^\S\n]*|,?[^\S\n]+and[^\S\n]+){_BOOK})*)\.?[^\S\n]*(?:#.*)?$",
    re.IGNORECASE | re.MULTILINE,
)
_DANGLING = re.compile(r'(?i)(?:,|\s(?:and|or|then)|["”]\s*means?:?)$')
_GOING_ON = re.compile(r"(?i)\s*(?:and|or|then)\s")


def shipped() -> dict[str, Path]:
    """The rulebooks that come with the package, by name."""
    return {path.stem: path for path in sorted(Path(__file__).with_name("rulebooks").glob("*.rules"))}


class Pages:
    """`lines` has each rulebook's lines in place of the `use` that names it.

    Only a text with a `path` may use files, which are read with the same `encoding`.
    """

    def __init__(self, text: str, path: str = "", encoding: str = "utf-8") -> None:
        self._path, self._encoding = path, encoding
        self.texts: dict[str, str] = {}
        self._lines: dict[str, list[str]] = {}
        self._names: dict[str, str] = {}  # of each file that is open or read, by its real path
        self._uses: dict[str, Place] = {}  # where each is first used
        self._breaks: dict[Place, list[tuple[int, int, int]]] = {}  # each an offset, a line and its indent
        self._problems: dict[tuple[object, ...], Problem] = {}
        self._spoilt: set[str] = set()  # the words of declarations that were refused
        self._names[os.path.realpath(path)] = ""
        self.lines = list(self._read(text, [""]))
        self.check()

    def _read(self, text: str, within: list[str]) -> Iterator[tuple[Place, str]]:
        file = within[-1]
        self.texts[file], self._lines[file] = text, text.split("\n")
        checked_text("\n".join(self.texts.values()))
        for number, line in self._unwrapped(file):
            if not (use := USE.match(line)):
                yield from [(Place(number, 0, file), line)] if line else ()
                continue
            for book in re.finditer(rf"(?i)(?!and\b)(?<!\w){_BOOK}", use[1]):
                place = Place(number, use.start(1) + book.start(), file)
                try:
                    name, inner = self._opened(book[0], within)
                except Refusal as refusal:
                    self.refuse(refusal, place)
                    continue
                if name not in self.texts:
                    self._uses[name] = place
                    yield from self._read(inner, [*within, name])

    def _unwrapped(self, file: str) -> Iterator[tuple[int, str]]:
        """A sentence that breaks off at a comma or a joining word goes on in the next line."""
        parts: list[str] = []
        lines = self._lines[file]
        for number, line in enumerate(lines, 1):
            words = "".join(pieces_of(line)) if "#" in line else line.rstrip()
            following = lines[number] if number < len(lines) else ""
            if parts:
                indent, first = len(line) - len(line.lstrip()), Place(number - len(parts), 0, file)
                self._breaks.setdefault(first, []).append((sum(map(len, parts)) + len(parts), number, indent))
            broken = words[-1:] not in ".?!" and (
                (_DANGLING.search(words[-12:]) and following.strip()) or _GOING_ON.match(following)
            )
            if broken and not (DECLARATION.match(line) and not parts):
                parts.append(words.lstrip() if parts else words)
            else:
                yield number - len(parts), " ".join([*parts, line.lstrip()]) if parts else line
                parts = []

    def _printed(self, place: Place) -> Place:
        """Where it is on the page, if its line was put together from several."""
        starts = [each for each in self._breaks.get(place._replace(offset=0), ()) if each[0] <= place.offset]
        return (
            Place(starts[-1][1], place.offset - starts[-1][0] + starts[-1][2], place.file)
            if starts
            else place
        )

    def _opened(self, written: str, within: list[str]) -> tuple[str, str]:
        """The name that a rulebook is cited by, and its text."""
        books = shipped()
        if written[0] in '"“':
            name = self._name_of(written[1:-1], within[-1], books)
        elif (name := written.lower()) not in books:
            hint = did_you_mean(name, {each: each for each in books}, 0.7) or f"There are {joined([*books])}."
            hint += f' For a file of your own, write `use "{written.removesuffix(".rules")}.rules"`.'
            raise Refusal(f"no rulebook is called `{written[:60]}`", hint)
        if name in within:
            circle = [each or os.path.basename(self._path) for each in (*within[within.index(name) :], name)]
            raise Refusal(f"this `use` leads back to itself: {' uses '.join(circle)}", "Remove one of them.")
        if name in self.texts:
            return name, ""
        if len(self.texts) > MAX_RULEBOOKS:
            raise Refusal(f"this is past the limit of {MAX_RULEBOOKS} rulebooks")
        if name in books:
            return name, books[name].read_text("utf-8")
        try:
            with (
                named(self._path_of(name)),
                open_text(os.path.abspath(self._path_of(name)), self._encoding) as stream,
            ):
                return name, Source(stream, name).text()
        except InputError as error:
            raise Refusal(f"cannot use {error}") from None

    def _name_of(self, written: str, user: str, books: dict[str, Path]) -> str:
        hint = f"For the one that ships, write `use {written}`, without quotes." if written in books else ""
        if not self._path:
            raise Refusal(
                "only a puzzle that is in a file can use a file", hint or "Paste the rulebook in here."
            )
        name = os.path.normpath(os.path.join(os.path.dirname(user), written))
        if not os.path.isfile(path := os.path.join(os.path.dirname(self._path), name)):
            raise Refusal(f"there is no file {path}", hint or "Its name counts from the folder of this file.")
        return self._names.setdefault(
            os.path.realpath(path), os.path.join(os.curdir, name) if name in books else name
        )

    def _path_of(self, file: str) -> str:
        return file if not file or file in shipped() else os.path.join(os.path.dirname(self._path), file)

    # Faults

    def spoil(self, place: Place) -> None:
        """A bad declaration is reported once, so a fault at any of its words is kept quiet from now on."""
        words = [fold(piece.strip()) for piece in pieces_of(self._line(place).replace('"', " "))[:10_000]]
        self._spoilt |= {each for word in words for each in (word, *plurals(word))}

    def refuse(self, refusal: Refusal, place: Place) -> None:
        """A fault inside a definition is shown there, with each use that led to it."""
        used = place._replace(offset=place.offset + refusal.offset)
        first, *uses = *(at._replace(offset=at.offset + offset) for at, offset in refusal.within), used
        first, *uses = map(self._printed, (first, *uses))
        line = self._line(first)
        if (
            isinstance(refusal, Undeclared)
            and fold("".join(pieces_of(line[first.offset :].lstrip('"'))[:1])) in self._spoilt
        ):
            return
        trail = [f"Used on {at}: {self._line(at).strip()[:80]}" for at in uses]
        file = (uses or [first])[-1].file
        if file in shipped():  # it is sound, so the puzzle lacks what it asks for
            if any(each.file == file for each in self._problems.values()):
                return
            trail += [line[2:] for line in takewhile(lambda line: line[:1] == "#", self._lines[file][1:])]
        while file:
            trail.append(f"{file} is used on {self._uses[file]}.")
            file = self._uses[file].file
        hint = "\n".join(filter(None, [refusal.hint, *trail]))
        problem = Problem(
            refusal.cause, first.line, first.offset + 1, line, hint, file=self._path_of(first.file)
        )
        self._problems.setdefault(([*self.texts].index(first.file), first.line, first.offset), problem)

    def _line(self, place: Place) -> str:
        return self._lines[place.file][place.line - 1]

    @property
    def faulty(self) -> bool:
        return bool(self._problems)

    def check(self) -> None:
        if self._problems:
            raise InputError(*(self._problems[each] for each in sorted(self._problems)))
