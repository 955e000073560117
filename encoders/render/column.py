"""A sketch as SVG: the cards in one column, which is as narrow as a phone however many there are.

An arrow starts at its statement, which is its label, and runs in a lane beside the column: up on the left,
down on the right. So none crosses a box, and a cycle goes clockwise. Arrows to one card share a lane.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeAlias
from unicodedata import combining, east_asian_width

from reason_engine.encoders.render.markup import escaped
from reason_engine.encoders.render.sketch import Card, Key, Remark, Sketch
from reason_engine.text.words import visible

# Light fills that dark text can be read on, and that people with colour blindness can tell apart.
FILLS = ("#a8d8f5", "#f7b977", "#b7e3c8", "#ecc0dc", "#f5ee9e", "#d3d3d3")
DECISIVE = "#c2410c"
LONGEST = 500  # characters of a statement
_WIDTH, _FONT, _LINE, _PAD = 400, 17, 21, 8  # pixels
_LANE, _LANES, _STUB = 11, 130, 16  # between two lanes, for all of them, and before the first
_STYLE = f"""
.sketch {{ font: {_FONT}px system-ui, sans-serif }}
.sketch {{ --paper: #fff; --ink: #1f2328; --faint: #59636e; --hot: {DECISIVE} }}
@media (prefers-color-scheme: dark) {{
  .sketch {{ --paper: #16181d; --ink: #e6e8eb; --faint: #a8b0bb; --hot: #fb923c }}
}}
.sketch rect {{ fill: var(--paper) }}
.sketch text {{ fill: var(--ink) }}
.sketch .name, .sketch .truth {{ font-weight: 700 }}
.sketch .end, .sketch .truth {{ text-anchor: end }}
.sketch .node rect {{ stroke: var(--ink); stroke-width: 1.5 }}
.sketch .forced text {{ fill: #1f2328 }}
.sketch .remark rect {{ stroke: var(--faint); stroke-width: .75 }}
.sketch .arrow {{ color: var(--faint) }}
.sketch .arrow path {{ fill: none; stroke: currentColor; stroke-width: 1.5 }}
.sketch .arrow polygon {{ fill: currentColor }}
.sketch .decisive, .sketch .lit .arrow {{ color: var(--hot) }}
.sketch .decisive path, .sketch .lit .arrow path {{ stroke-width: 3.5 }}
"""

Marker: TypeAlias = Callable[[Sequence[str]], str]
_Lane: TypeAlias = tuple[bool, Key]  # whether it is on the right, and the card that it leads to


def svg(sketch: Sketch, mark: Marker = lambda _: "") -> str:
    """`mark` gives more attributes for the element that shows some unknowns or a statement."""
    column, parts = _Column(sketch, mark), list[str]()
    for key, card in sketch.cards.items():
        parts.append(column.head(key, card))
        column.place(key, card.remarks)
    parts += column.remarks()
    for note in sketch.notes:
        column.y += _PAD
        parts.append(_text(lines := _wrapped(note, _WIDTH - 2 * _PAD), _PAD, column.y, "note"))
        column.y += _LINE * len(lines)
    size = f'width="{_WIDTH}" height="{column.y + _PAD}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" class="sketch" viewBox="0 0 {_WIDTH} {column.y + _PAD}"'
    title = f"<title>Who says what about whom</title>\n<style>{_STYLE}</style>"
    return "\n".join([f"{head} {size}>", title, f"<rect {size}/>", *parts, "</svg>\n"])


def when(first: int, end: int | None = None) -> str:
    """Attributes for an element that a page shows only from one stage, and until another."""
    return f' data-from="{first}"' * bool(first) + f' data-until="{end}"' * (end is not None)


class _Column:
    """Filled from the top. The remarks are drawn last, when all the cards that they point to have a place."""

    def __init__(self, sketch: Sketch, mark: Marker) -> None:
        self._mark, self._rows = mark, {key: row for row, key in enumerate(sketch.cards)}
        self._lanes = _lanes(sketch, self._rows)
        counts = [max([n + 1 for (on, _), n in self._lanes.items() if on is s] or [0]) for s in (False, True)]
        self._gap = min(_LANE, _LANES / max(1, sum(counts)))
        left, right = (round(n * self._gap + _STUB if n else _PAD) for n in counts)
        self._left, self._right, self.y = left, _WIDTH - right, 0
        self._middles: dict[Key, float] = {}
        self._placed: list[tuple[Key, Remark, list[str], int]] = []

    def head(self, key: Key, card: Card) -> str:
        """The name, and what is known: beside it if there is room, or else below."""
        left, right, top = self._left + _PAD, self._right - _PAD, self.y + 12
        title = _wrapped(card.title, right - left, bold=True)
        spare = right - left - _width(title[-1], bold=True) - 2 * _PAD
        beside = all(_width(look.text) <= spare for look in card.looks)
        values = [_wrapped(look.text, right - left) for look in card.looks]
        height = _LINE * (len(title) + (0 if beside else max(map(len, values)))) + _PAD
        self._middles[key], self.y = top + height / 2, top + height
        looks, below = [], top + _PAD // 2 + _LINE * (len(title) - beside)
        ends = [*(look.stage for look in card.looks[1:]), None]
        for (stage, _, tone), lines, end in zip(card.looks, values, ends, strict=True):
            fill = "" if tone is None else f' style="fill: {FILLS[tone % len(FILLS)]}"'
            inside = self._box(self._left, top, height, 4, fill) + _text(title, left, top + _PAD // 2, "name")
            inside += _text(lines, right if beside else left, below, "end" * beside)
            looks.append(f'<g class="look{" forced" * bool(fill)}"{when(stage, end)}>{inside}</g>')
        return f'<g class="node"{self._mark(card.names)}>{"".join(looks)}</g>'

    def place(self, speaker: Key, remarks: Sequence[Remark]) -> None:
        room = self._right - self._left - 3 * _PAD
        for remark in remarks:
            text = remark.text if len(remark.text) <= LONGEST else remark.text[:LONGEST] + "…"
            lines = _wrapped(text, room)
            if remark.truth and _width(lines[-1]) + _width("false", bold=True) + _PAD > room:
                lines.append("")
            self._placed.append((speaker, remark, lines, self.y + 3))
            self.y += _LINE * len(lines) + _PAD + 3

    def remarks(self) -> Iterator[str]:
        thick_last = sorted(self._placed, key=lambda each: any(each[1].about.values()))
        for speaker, (name, _, about, truth), lines, top in thick_last:
            height, left = _LINE * len(lines) + _PAD, self._left + _PAD
            inside = self._box(left, top, height, 12) + _text(lines, left + _PAD, top + _PAD // 2)
            if truth:
                tag = _text([truth.text], self._right - _PAD, top + height - _LINE - _PAD // 2, "truth")
                inside += f"<g{when(truth.stage)}>{tag}</g>"
            arrows = (self._arrow(speaker, top + height / 2, *each) for each in about.items())
            yield f'<g class="remark"{self._mark([name])}>{inside}{"".join(arrows)}</g>'

    def _box(self, left: int, top: int, height: int, radius: int, more: str = "") -> str:
        return (
            f'<rect x="{left}" y="{top}" width="{self._right - left}" height="{height}" rx="{radius}"{more}/>'
        )

    def _arrow(self, speaker: Key, start: float, target: Key, decisive: bool) -> str:
        down, end = self._rows[target] > self._rows[speaker], self._middles[target]
        edge, out = (self._right, 1) if down else (self._left, -1)
        lane, bend = round(edge + out * (_STUB + self._gap * self._lanes[down, target]), 1), 6 * out
        path = f"M{edge + _PAD * (not down)} {start:g}H{lane - bend:g}q{bend} 0 {bend} {bend}"
        path += f"V{end - bend:g}q0 {bend} {-bend} {bend}H{edge + 9 * out}"
        head = f"{edge + 2 * out},{end:g} {edge + 11 * out},{end - 6:g} {edge + 11 * out},{end + 6:g}"
        return f'<g class="arrow{" decisive" * decisive}"><path d="{path}"/><polygon points="{head}"/></g>'


def _lanes(sketch: Sketch, rows: Mapping[Key, int]) -> dict[_Lane, int]:
    """How far out each lane is. The short ones are nearest, and those that never meet are equally far."""
    spans: dict[_Lane, set[int]] = {}  # two places to a card: its head, then its remarks
    for source, card in sketch.cards.items():
        for target in (each for remark in card.remarks for each in remark.about):
            low, high = sorted([2 * rows[source] + 1, 2 * rows[target]])
            spans.setdefault((rows[target] > rows[source], target), set()).update(range(low, high + 1))
    lanes: dict[_Lane, int] = {}
    for lane in sorted(spans, key=lambda each: len(spans[each])):
        taken = {n for other, n in lanes.items() if other[0] == lane[0] and spans[other] & spans[lane]}
        lanes[lane] = min(set(range(len(taken) + 1)) - taken)
    return lanes


def _text(lines: Sequence[str], x: int, top: int, kind: str = "") -> str:
    kind = kind and f' class="{kind}"'
    rows = ((top + _LINE * number + _FONT - 1, line) for number, line in enumerate(lines) if line)
    return "".join(f'<text{kind} x="{x}" y="{y}">{escaped(line)}</text>' for y, line in rows)


def _width(text: str, bold: bool = False) -> float:
    """No font is at hand, so this allows for the widest in common use."""
    return sum(map(_ems, text)) * _FONT * (1.16 if bold else 1)


def _ems(letter: str) -> float:
    if letter in " .,:;'ijlIJ":
        return 0.32
    if letter in 'frt!"()-':
        return 0.42
    if letter in "mwMW@%" or east_asian_width(letter) in "WF" or ord(letter) > 0x2000:
        return 1.05
    return 0 if combining(letter) else (0.78 if letter.isupper() else 0.63) + 0.1 * (ord(letter) > 0x24F)


def _wrapped(text: str, room: float, bold: bool = False) -> list[str]:
    """Lines break between words, and inside one only if it is longer than a line."""
    lines = [""]
    for word in re.findall(r"\s*\S+", visible(text)):
        for piece in [word] if _width(word, bold) <= room else word:
            if _width(lines[-1] + piece, bold) <= room:
                lines[-1] += piece
            else:
                lines.append(piece.lstrip())
    return lines
