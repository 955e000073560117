"""Blank out the names in many lines at once, and sort the lines by what is left.

The text is worked on as bytes, with NumPy. A word is looked up by a hash of its bytes, taken eight at a time,
and is a name only if all its bytes are that name's. Of names that share a hash, only the first is found.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

_GAPS = " \t\n(),.:!"
_WORD = re.compile(f"[^{_GAPS}]+")
_IS_GAP = bytes(chr(byte) in _GAPS for byte in range(256))
_BLANK, _SPARE = b"\0", b"\xff"  # no text holds them
_LONGEST = 64  # bytes; a longer name stays in its line
_FACTOR = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio, which spreads similar words evenly
_BLOCK = 2000  # lines at a time, so that the arrays stay in the processor's cache

_Ints: TypeAlias = NDArray[np.signedinteger]


class Alike(NamedTuple):
    """The numbers of some lines, and for each a row with the seats of those whom it names."""

    lines: _Ints
    seats: _Ints


def alike(lines: Sequence[str], seats: Mapping[str, int], fewest: int) -> list[Alike]:
    """Sets of at least `fewest` lines that differ only in their names, in the order of their first lines.

    The lines of a set repeat a name in the same places, because a list counts a person once.
    """
    names, known = _Names(seats), defaultdict[bytes, int](count().__next__)
    named, kinds = [], []
    for start in range(0, len(lines), _BLOCK):
        text, found = names.blank("\n".join(lines[start : start + _BLOCK]))
        named.append(found)
        kinds.append(np.fromiter(map(known.__getitem__, text.split(b"\n")), np.intp))
    everyone, kind = np.concatenate(named), np.concatenate(kinds)
    widths, sizes = np.array([each.count(_BLANK) for each in known]), np.bincount(kind)
    starts, stops = widths[kind].cumsum() - widths[kind], sizes.cumsum()
    narrow = kind.astype(np.min_scalar_type(len(known)))  # up to 16 bits, NumPy sorts by radix
    order = narrow.argsort(kind="stable")
    sets: list[Alike] = []
    for each in np.flatnonzero((sizes >= fewest) & (widths > 0)):
        rows = order[stops[each] - sizes[each] : stops[each]]
        sets += _by_repeats(rows + 1, sliding_window_view(everyone, widths[each])[starts[rows]])
    return sorted((each for each in sets if len(each.lines) >= fewest), key=lambda each: each.lines[0])


def places(names: Container[str], line: str) -> list[int]:
    """Where these names, which `alike` blanks out, start in a line."""
    return [word.start() for word in _WORD.finditer(line) if word[0] in names]


def _by_repeats(lines: _Ints, seats: _Ints) -> Iterator[Alike]:
    ranked = np.sort(seats).T
    repeats = np.ascontiguousarray(ranked[1:] == ranked[:-1]).any(axis=0)
    yield Alike(lines.compress(~repeats), seats.compress(~repeats, axis=0))
    ways = defaultdict[tuple[int, ...], list[int]](list)
    for index, row in zip(np.flatnonzero(repeats).tolist(), seats[repeats].tolist(), strict=True):
        ways[tuple(map(dict(zip(row, count())).__getitem__, row))].append(index)
    yield from (Alike(lines[rows], seats[rows]) for rows in ways.values())


class _Names:
    def __init__(self, seats: Mapping[str, int]) -> None:
        spelt = "\n".join(seats).encode().split(b"\n")
        self._longest = min(max(map(len, spelt)), _LONGEST)
        size = self._size = self._longest // 8 * 8 + 8  # with room for a zero, so no cut name equals a word
        table = np.array(spelt, f"S{size}").view(np.uint8).reshape(-1, size)
        self._initial = np.bincount(table[:, 0], minlength=256) > 0
        self._masks = (255 * np.tri(size, size, -1, np.uint8)).view(np.uint64)  # by the length of a word
        self._factors = np.full(size // 8, _FACTOR, np.uint64).cumprod()
        hashes, order = np.unique(table.view(np.uint64) @ self._factors, return_index=True)
        self._words, self._seats = table.view(np.uint64)[order], np.fromiter(seats.values(), np.intc)[order]
        self._hashes = np.append(hashes, ~np.uint64(0))  # where every search ends
        # The top bits of a hash say where to start its search.
        bits = len(seats).bit_length() + 1
        self._shift = 64 - bits
        buckets = np.arange(1 << bits, dtype=np.uint64) << self._shift
        self._starts = hashes.searchsorted(buckets).astype(np.intc)

    def blank(self, text: str) -> tuple[bytes, _Ints]:
        """The text with one blank for each name, and the seats of those people."""
        raw = bytearray(f" {text}{' ' * self._size}", "utf-8", "surrogatepass")
        data, gaps = np.frombuffer(raw, np.uint8), np.frombuffer(raw.translate(_IS_GAP), np.bool_)
        edges = np.flatnonzero(gaps[1:] != gaps[:-1]).reshape(-1, 2)
        starts, ends = edges.compress(self._initial.take(data[1:].take(edges[:, 0])), axis=0).T + 1
        everywhere = np.ndarray(len(raw) - self._size + 1, f"V{self._size}", raw, strides=(1,))
        words = everywhere[starts].view(np.uint64).reshape(-1, self._size // 8)
        words &= self._masks.take(ends - starts, axis=0, mode="clip")
        at = self._find(words @ self._factors)
        is_name = (self._words.take(at, axis=0) == words).all(axis=1) & (ends - starts <= self._longest)
        starts, lasts = starts[is_name], ends[is_name] - 1
        for offset in range(1, self._longest):
            data[np.minimum(starts + offset, lasts)] = ord(_SPARE)
        data[starts] = ord(_BLANK)
        return data[1 : -self._size].tobytes().translate(None, _SPARE), self._seats.take(at[is_name])

    def _find(self, hashes: NDArray[np.uint64]) -> _Ints:
        """Where each hash is among those of the names, if it is there at all."""
        at = self._starts.take((hashes >> self._shift).astype(np.intp)).astype(np.intp)
        short = np.flatnonzero(self._hashes.take(at) < hashes)
        while len(short):
            at[short] += 1
            short = short.compress(self._hashes.take(at[short]) < hashes[short])
        return np.minimum(at, len(self._seats) - 1)
