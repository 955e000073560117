"""The `werewolf` format (HDU 6370), read in blocks with NumPy for every method.

A token is found by the white space after it, and its last eight bytes are loaded as one 64-bit word.
Both roles have eight letters and no number needs more digits, so that word is the whole token.
Lines laid out as the judge has them are found by their ends alone, and loaded whole.
"""

import re
from collections.abc import Iterator
from typing import NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from reason_engine.encoders.source import BLOCK, Options, Source
from reason_engine.errors import InputError, Problem
from reason_engine.scale.game import Flags, Game, Players

MAX_PLAYERS = 50_000_000
MAX_GAMES = 99_999_999

_Pairs: TypeAlias = tuple[Players, Flags, NDArray[np.intp] | None]  # from 0; who is accused; lines

_PAD = b" " * 16
_TIDY = re.compile(rb"\d+ \w{8}\n")
_EACH = 0x0101010101010101  # times a byte: that byte eight times over
_LOWER = np.uint64(0x20 * _EACH)
# By the length of a token: which bytes of the word are its own. Longer tokens get index 9.
_OWN = np.array([(1 << 64) - (1 << (64 - 8 * n)) for n in range(9)] + [0], np.uint64)


def _word(token: bytes) -> np.uint64:
    return np.uint64(int.from_bytes(token.rjust(8), "little"))


def read(source: Source, options: Options) -> Iterator[Game]:
    tokens = _Tokens(source, options.with_lines)
    games = tokens.number("the number of games", MAX_GAMES)
    for game in range(1, games + 1):
        size = tokens.number(f"the number of players in game {game} of {games}", MAX_PLAYERS)
        # Arrays grow with what the file holds, not with what its header promises.
        targets, accuses, lines = [np.empty(0, np.intp)], [np.empty(0, np.bool_)], [np.empty(0, np.intp)]
        done = 0
        while done < size:
            chunk = tokens.tidy_pairs(size - done, size) or tokens.pairs(size - done, size)
            if chunk is None:
                cause = f"the file ends after {done:,} of the {size:,} players of game {game}"
                tokens.fail(None, cause, "Each player needs a pair such as `2 villager`.")
            if chunk[2] is not None:
                lines.append(chunk[2])
            targets.append(chunk[0])
            accuses.append(chunk[1])
            done += len(chunk[0])
        numbers = np.concatenate(lines) if options.with_lines else None
        found = Game(np.concatenate(targets), np.concatenate(accuses), numbers, games)
        del targets, accuses, lines
        yield found
    if tokens.have(1):
        hint = "Check the number of games, and the number of players in each."
        tokens.fail(0, f"`{{}}` comes after the last of the games (the file promises {games:,})", hint)


class _Tokens:
    """A cursor over the tokens of the current block."""

    def __init__(self, source: Source, with_lines: bool) -> None:
        self._source, self._with_lines = source, with_lines
        self._blocks = source.blocks()
        self._data = _PAD
        self._line = 1  # of the block's first byte
        self._last_line = 1  # of the last token before the block
        self._newlines: NDArray[np.intp] | None = None
        self._line_count = 0
        self._ends = self._lengths = np.empty(0, np.intp)
        self._at = 0
        self._finished = False

    def have(self, count: int) -> bool:
        """Whether that many tokens are left. If so, they are in the current block."""
        while len(self._ends) - self._at < count and not self._finished:
            self._advance()
            self._scan()
        return len(self._ends) - self._at >= count

    def _advance(self) -> None:
        # Carry over what is unread: a token that awaits its partner, and one cut off by the block's end.
        cut = len(self._data) - (0 if self._data[-1:].isspace() else len(self._data.rsplit(None, 1)[-1]))
        if len(self._data) - cut > BLOCK:
            self._fail_at(cut, len(self._data), "`{}` is neither a number nor a role", "")
        if self._at < len(self._ends):
            cut = int(self._ends[self._at] - self._lengths[self._at])
        rest = self._data[cut:]
        self._line += self._line_count
        if len(self._ends):
            self._last_line = self._line - self._data.count(b"\n", int(self._ends[-1]))
        block = next(self._blocks, None)
        self._finished = block is None
        if block is None:
            block = " "
        elif not block.isascii():
            block = re.sub(r"[^\S\n]", " ", self._source.check(block, self._line))
        self._line -= rest.count(b"\n")
        self._data = b"".join((_PAD, rest, block.encode(errors="replace")))

    def _scan(self) -> None:
        data = np.frombuffer(self._data, np.uint8)
        gaps = np.flatnonzero(data[len(_PAD) - 1 :] <= 32)
        gaps += len(_PAD) - 1
        blanks = data.take(gaps)
        self._newlines, self._line_count = None, int(np.count_nonzero(blanks == 10))
        if self._line_count + np.count_nonzero(blanks == 32) < len(gaps):
            junk = gaps[(blanks != 32) & ((blanks < 9) | (blanks > 13))]
            if len(junk):
                self._source.check(self._data.decode(), self._line)
                self._fail_at(int(junk[0]), int(junk[0]) + 1, "`{}` is not text", "")
        ends, lengths = gaps[1:], np.diff(gaps)
        lengths -= 1
        if not lengths.all():
            kept = np.flatnonzero(lengths)
            ends, lengths = ends.take(kept), lengths.take(kept)
        self._ends, self._lengths, self._at = ends, lengths, 0

    def number(self, what: str, limit: int) -> int:
        if not self.have(1):
            self.fail(None, f"the file ends where {what} should be")
        end = int(self._ends[self._at])
        token = self._data[end - int(self._lengths[self._at]) : end]
        if not token.isdigit():
            self.fail(0, f"expected {what}, found `{{}}`", "Check that each count matches what follows it.")
        if len(token) > 8 or int(token) > limit:
            self.fail(0, f"{what} is {{}}, past the limit of {limit:,}")
        self._at += 1
        return int(token)

    def _lines(self, span: slice) -> NDArray[np.intp]:
        if self._newlines is None:
            self._newlines = np.flatnonzero(np.frombuffer(self._data, np.uint8) == 10)
        return np.searchsorted(self._newlines, self._ends[span][::2]) + self._line

    def _words(self, ends: NDArray[np.intp], size: int) -> NDArray[np.uint64]:
        """That many bytes from before each of these places."""
        everywhere = np.ndarray(len(self._data) - size + 1, f"V{size}", self._data, strides=(1,))
        return everywhere[ends - size].view("<u8")

    def tidy_pairs(self, pairs: int, size: int) -> _Pairs | None:
        """If this block is used up, read the lines of the next for as long as they are like `2 villager`."""
        if len(self._ends) - self._at > 1 or self._finished:
            return None
        self._advance()
        if not _TIDY.match(self._data, len(_PAD)):
            self._scan()
            return None
        ends = np.flatnonzero(np.frombuffer(self._data, np.uint8) == 10)[:pairs]
        words, digits = self._words(ends, 16), np.diff(ends, prepend=len(_PAD) - 1) - len(" villager\n")
        players, valid = _players(words[::2] << np.uint64(8), digits, size)
        accuses, known = _roles(words[1::2], 8)
        valid &= known & (words.view(np.uint8)[7::16] == ord(" "))
        count = len(ends) if valid.all() else int(np.argmin(valid))
        lines = np.arange(self._line, self._line + count) if self._with_lines else None
        if count:
            self._data = _PAD + self._data[ends[count - 1] + 1 :]
            self._line, self._last_line = self._line + count, self._line + count - 1
        self._scan()
        return players[:count], accuses[:count], lines

    def pairs(self, pairs: int, size: int) -> _Pairs | None:
        """Read that many pairs, or as many as the block has. None at the end of the file."""
        if not self.have(2):
            return None
        span = slice(self._at, self._at + 2 * min(pairs, (len(self._ends) - self._at) // 2))
        words = self._words(self._ends[span], 8)
        players, valid = _players(words[::2], self._lengths[span][::2], size)
        accuses, known = _roles(words[1::2], self._lengths[span][1::2])
        if not (valid.all() and known.all()):
            bad = int(np.argmin(valid & known))
            if not valid[bad]:
                hint = "Players are numbered from 1, and each says a pair such as `2 villager`."
                self.fail(2 * bad, f"expected a player from 1 to {size}, found `{{}}`", hint)
            self.fail(2 * bad + 1, "unknown role `{}`", "Write villager or werewolf, or v or w.")
        self._at = span.stop
        return players, accuses, self._lines(span) if self._with_lines else None

    def fail(self, ahead: int | None, cause: str, hint: str = "") -> NoReturn:
        """Refuse the token that is `ahead` of the cursor, or the end of the file. It fills {} in `cause`."""
        if ahead is None:
            line = self._last_line
            if len(self._ends):
                line = self._line + self._data.count(b"\n", 0, self._ends[-1])
            raise InputError(Problem(cause, line, hint=hint))
        end = int(self._ends[self._at + ahead])
        self._fail_at(end - int(self._lengths[self._at + ahead]), end, cause, hint)

    def _fail_at(self, start: int, end: int, cause: str, hint: str) -> NoReturn:
        data = self._data
        first = max(data.rfind(b"\n", 0, start) + 1, len(_PAD))
        text = data[first:].partition(b"\n")[0].decode()
        token = data[start:end].decode()
        line, column = self._line + data.count(b"\n", 0, start), len(data[first:start].decode()) + 1
        shown = token[:30] + "..." * (len(token) > 30)
        raise InputError(Problem(cause.format(shown), line, column, text, hint))


def _players(words: NDArray[np.uint64], lengths: NDArray[np.intp], size: int) -> tuple[Players, Flags]:
    """The player, from 0, whom each token names, and whether it is a number from 1 to `size` at all."""
    digits = words ^ np.uint64(0x30 * _EACH)
    digits &= _OWN.take(lengths, mode="clip")
    overflow = digits + np.uint64(0x76 * _EACH)  # sets the top bit of each byte above 9
    overflow |= digits
    overflow &= np.uint64(0x80 * _EACH)
    for bits, mask in ((8, 0x00FF00FF00FF00FF), (16, 0x0000FFFF0000FFFF), (32, 0)):
        digits *= np.uint64(1 + (10 ** (bits // 8) << bits))  # add up neighbours: pairs, fours, eight
        digits >>= np.uint64(bits)
        if mask:
            digits &= np.uint64(mask)
    digits -= np.uint64(1)
    return digits.view(np.int64).astype(np.intp, copy=False), (overflow == 0) & (digits < size)


def _roles(words: NDArray[np.uint64], lengths: NDArray[np.intp] | int) -> tuple[Flags, Flags]:
    """Whether each token is an accusation, and whether it is a role at all."""
    letters = words | _LOWER
    accuses = letters == _word(b"werewolf")
    known = (accuses | (letters == _word(b"villager"))) & (lengths == 8)
    if not known.all():
        initial = np.where(lengths == 1, letters >> np.uint64(56), 0)
        accuses |= initial == ord("w")
        known |= (initial == ord("w")) | (initial == ord("v"))
    return accuses, known
