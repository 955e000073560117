"""A puzzle as DIMACS CNF, with comments that say what each variable and clause stands for."""

from collections.abc import Iterator

from reason_engine.circuit import Circuit
from reason_engine.compiler import Encoding, Origin
from reason_engine.model import Fact, Puzzle, Statement, citable
from reason_engine.wording import visible


def to_dimacs(puzzle: Puzzle) -> str:
    """The puzzle's clauses. Their models, projected on the `c p show` line, are its worlds."""
    return "".join(f"{line}\n" for line in _lines(puzzle))


def _lines(puzzle: Puzzle) -> Iterator[str]:
    circuit = Circuit()
    encoding = Encoding(puzzle, circuit, traced=True)
    for name, values in puzzle.domains.items():
        pairs = list(zip(encoding.values(name), values, strict=True))
        for lit, value in pairs[::-1] if len(pairs) == 2 else pairs:
            yield _comment(f"lit {lit} {name}={value}")
    yield " ".join(["c p show", *map(str, encoding.variables()), "0"])
    yield f"p cnf {circuit.variables} {len(circuit.definitions) + len(circuit.clauses)}"
    sources, last = citable(puzzle), ""
    for origin, definitions, clauses in encoding.sections():
        if (definitions or clauses) and (title := _title(origin, sources)) != last:
            yield _comment(last := title)
        for clause in definitions + clauses:
            yield " ".join(map(str, [*dict.fromkeys(clause), 0]))


def _title(origin: Origin, sources: dict[str, Fact | Statement]) -> str:
    # Each starts with a word of ours, so that no name can pass for a directive such as `c ind`.
    if origin.kind == "one value":
        return f"declared: {origin.name} has exactly one value"
    if origin.kind == "distinct":
        return f"declared: no two people have the same {origin.name}"
    source = sources[origin.name]
    label = origin.name if isinstance(source, Fact) else f"statement {origin.name}"
    return (
        label
        + (f" (line {source.line})" if source.line else "")
        + (f": {source.text}" if source.text else "")
    )


def _comment(text: str) -> str:
    return "c " + visible(text).replace("\n", " ")
