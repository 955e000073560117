"""A sketch as SVG, with the people on a circle, or as DOT."""

from cmath import pi, rect
from collections.abc import Callable, Iterator, Sequence
from html import escape
from math import sin
from textwrap import wrap

from reason_engine.encoders.render.sketch import Arrow, Key, Node, Sketch, key_steps, sketch
from reason_engine.encoders.render.tables import width_of
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.verdict import solve
from reason_engine.text.words import abridged, joined, visible

# Light fills that dark text can be read on, and that people with colour blindness can tell apart.
_FILLS = ("#a8d8f5", "#f7b977", "#b7e3c8", "#ecc0dc", "#f5ee9e", "#d3d3d3")
_DECISIVE = "#c2410c"
_LETTER, _LINE = 8, 17  # pixels, roughly
_STYLE = f"""
.sketch {{ font: 14px system-ui, sans-serif }}
.sketch {{ --paper: #fff; --ink: #1f2328; --faint: #6b7280; --hot: {_DECISIVE} }}
@media (prefers-color-scheme: dark) {{
  .sketch {{ --paper: #16181d; --ink: #e6e8eb; --faint: #9ca3af; --hot: #fb923c }}
}}
.sketch .paper {{ fill: var(--paper) }}
.sketch text {{ fill: var(--ink); text-anchor: middle }}
.sketch .note {{ text-anchor: start }}
.sketch .name {{ font-weight: 700 }}
.sketch .node rect {{ fill: var(--paper); stroke: var(--faint); stroke-width: 1.5; stroke-dasharray: 5 3 }}
.sketch .forced rect {{ stroke: var(--ink); stroke-dasharray: none }}
.sketch .forced text {{ fill: #1f2328 }}
.sketch .arrow {{ color: var(--faint) }}
.sketch .arrow path {{ fill: none; stroke: currentColor; stroke-width: 1.5 }}
.sketch .arrow polygon {{ fill: currentColor }}
.sketch .arrow text {{ font-size: 13px; paint-order: stroke; stroke: var(--paper); stroke-width: 5px }}
.sketch .decisive {{ color: var(--hot) }}
.sketch .decisive path {{ stroke-width: 4 }}
"""

Marker = Callable[[Sequence[str | Key]], str]


def to_svg(puzzle: Puzzle) -> str:
    """Who says what about whom, and what is forced."""
    return svg(*_captioned(puzzle))


def to_dot(puzzle: Puzzle) -> str:
    """The same picture, for Graphviz."""
    return "".join(_dot(*_captioned(puzzle)))


def _captioned(puzzle: Puzzle) -> tuple[Sketch, list[str]]:
    """Statements that an arrow's label cannot carry are written out under the picture."""
    verdict = solve(puzzle)
    drawn = sketch(puzzle, verdict.possible, key_steps(puzzle, verdict))
    arrows = (each for each in drawn.arrows.values() if len(each.labels) == len(each.statements))
    labelled = {name for each in arrows for name in each.statements}
    said: dict[str, list[str]] = {}
    for name, statement in puzzle.testimony.items():
        if ("person", statement.speaker) in drawn.nodes and name not in labelled:
            said.setdefault(statement.text, []).append(statement.speaker)
    captions = abridged([f"{joined(abridged(who, 5))}: {text}" for text, who in said.items()], 40)
    return drawn, captions


def escaped(words: str) -> str:
    """Words for HTML or SVG."""
    return escape(visible(words))


def svg(sketch: Sketch, captions: Sequence[str] = (), mark: Marker = lambda _: "") -> str:
    """`mark` gives more attributes for the element that shows a node or some statements."""
    sizes = {key: _size(node) for key, node in sketch.nodes.items()}
    widest = max((abs(size) for size in sizes.values()), default=0)
    radius = max(110, (widest + 42) / sin(pi / len(sizes))) if len(sizes) > 1 else 0
    first = pi if len(sizes) == 2 else -pi / 2
    places = {key: rect(radius, first + 2 * pi * n / len(sizes)) for n, key in enumerate(sizes)}
    corners = [places[key] + sign * size for key, size in sizes.items() for sign in (1, -1)] or [0j]
    body = []
    for (source, target), arrow in sorted(sketch.arrows.items(), key=lambda pair: pair[1].decisive):
        points = _route(places[source], sizes[source], places[target], sizes[target])
        middle, label = (points[0] + 3 * points[1] + 3 * points[2] + points[3]) / 8, _label(arrow)
        corners += [middle + sign * complex(width_of(label) * _LETTER / 2, _LINE) for sign in (1, -1)]
        body.append(_arrow(points, middle, label, arrow.decisive, mark(arrow.statements)))
    body += [_node(node, places[key], sizes[key], mark([key])) for key, node in sketch.nodes.items()]

    left, right = min(c.real for c in corners) - 16, max(c.real for c in corners) + 16
    top, bottom = min(c.imag for c in corners) - 16, max(c.imag for c in corners) + 16
    spare = max(0, 420 - (right - left)) / 2
    left, width = left - spare, right - left + 2 * spare
    for text in [*sketch.notes, *captions]:
        for number, line in enumerate(wrap(text, int(width / _LETTER) - 4, max_lines=6)):
            bottom += _LINE + 3 * (not number)
            body.append(_text(line, complex(left + 16 + 16 * bool(number), bottom - 10), "note"))
    x, y, wide, high = (round(each) for each in (left, top, width, bottom - top + 8))
    frame = f'viewBox="{x} {y} {wide} {high}" width="{wide}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" class="sketch" role="img" {frame}>'
    title = f"<title>Who says what about whom</title>\n<style>{_STYLE}</style>"
    paper = f'<rect class="paper" x="{x}" y="{y}" width="{wide}" height="{high}"/>'
    return "\n".join([head, title, paper, *body, "</svg>\n"])


def _short(text: str, most: int = 22) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _label(arrow: Arrow) -> str:
    return _short(", ".join(dict.fromkeys(arrow.labels)), 28)


def _lines(node: Node) -> list[str]:
    return [_short(visible(line)) for line in [node.title, *node.lines[:5]]]


def _size(node: Node) -> complex:
    """Half the width and half the height."""
    lines = _lines(node)
    return complex(max(4, *map(width_of, lines)) * (_LETTER + 0.6) / 2 + 10, len(lines) * _LINE / 2 + 6)


def _rim(size: complex, direction: complex) -> complex:
    """From the centre of a node to just outside its edge."""
    reach = max(abs(direction.real) / (size.real + 4), abs(direction.imag) / (size.imag + 4))
    return direction / reach


def _route(start: complex, start_size: complex, end: complex, end_size: complex) -> list[complex]:
    """A Bézier curve. It bends to one side, which keeps it clear of the arrow that comes back."""
    if start == end:
        outward = start / abs(start) if start else -1j
        sides = [outward * rect(1, turn) for turn in (-0.45, 0.45)]
        leave, arrive = (start + _rim(start_size, side) for side in sides)
        return [leave, leave + 55 * sides[0], arrive + 55 * sides[1], arrive]
    bend = (start + end) / 2 + (end - start) / abs(end - start) * -38j
    leave, arrive = start + _rim(start_size, bend - start), end + _rim(end_size, bend - end)
    return [leave, (leave + 2 * bend) / 3, (arrive + 2 * bend) / 3, arrive]


def _xy(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"


def _text(words: str, at: complex, kind: str = "") -> str:
    return f'<text class="{kind}" x="{at.real:.1f}" y="{at.imag + 5:.1f}">{escaped(words)}</text>'


def _arrow(points: list[complex], middle: complex, label: str, decisive: bool, marks: str) -> str:
    *lead, tip = points
    back = (lead[-1] - tip) / abs(lead[-1] - tip) * (15 if decisive else 11)
    curve = f"M{_xy(lead[0])} C{_xy(lead[1])} {_xy(lead[2])} {_xy(tip + back * 0.8)}"
    head = " ".join(_xy(tip + back * corner) for corner in (0, 1 + 0.45j, 1 - 0.45j))
    shapes = f'<path d="{curve}"/><polygon points="{head}"/>{_text(label, middle) if label else ""}'
    return f'<g class="arrow{" decisive" * decisive}"{marks}>{shapes}</g>'


def _node(node: Node, at: complex, size: complex, marks: str) -> str:
    corner, fill = at - size, "" if node.tone is None else f' style="fill: {_FILLS[node.tone % len(_FILLS)]}"'
    layout = 'x="{0.real:.1f}" y="{0.imag:.1f}" width="{1.real:.1f}" height="{1.imag:.1f}"'
    box = layout.format(corner, 2 * size)
    lines = _lines(node)
    middle = (len(lines) - 1) / 2
    texts = (_text(line, at + _LINE * 1j * (n - middle), "name" * (not n)) for n, line in enumerate(lines))
    return f'<g class="node{" forced" * bool(fill)}"{marks}><rect {box} rx="10"{fill}/>{"".join(texts)}</g>'


def _dot(sketch: Sketch, captions: Sequence[str] = ()) -> Iterator[str]:
    def string(lines: Sequence[str], end: str = "\\n") -> str:
        escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": " "})
        return '"' + "".join(visible(_short(line, 300)).translate(escapes) + end for line in lines) + '"'

    numbers = {key: number for number, key in enumerate(sketch.nodes, 1)}
    yield "digraph testimony {\n"
    yield f"  label={string([*sketch.notes, *captions], chr(92) + 'l')};\n"
    yield '  node [shape=box, style="rounded,dashed"];\n'
    for key, node in sketch.nodes.items():
        colour = "" if node.tone is None else _FILLS[node.tone % len(_FILLS)]
        fill = colour and f', style="rounded,filled", fillcolor="{colour}"'
        yield f"  n{numbers[key]} [label={string([node.title, *node.lines])}{fill}];\n"
    for (source, target), arrow in sketch.arrows.items():
        marked = f', color="{_DECISIVE}", penwidth=3' * arrow.decisive
        yield f"  n{numbers[source]} -> n{numbers[target]} [label={string([_label(arrow)], '')}{marked}];\n"
    yield "}\n"
