"""A puzzle as DIMACS CNF, with comments that say what each variable and clause stands for."""

from collections import defaultdict
from collections.abc import Iterator

from reason_engine.compile.circuit import Circuit, Clause
from reason_engine.compile.encoding import Origin
from reason_engine.compile.passes import PLAIN, encode
from reason_engine.model.puzzle import Fact, Puzzle, Statement, citable
from reason_engine.text.words import visible


def to_dimacs(puzzle: Puzzle) -> str:
    """The puzzle's clauses. Their models, projected on the `c p show` line, are its worlds."""
    return "".join(f"{line}\n" for line in _lines(puzzle))


def _lines(puzzle: Puzzle) -> Iterator[str]:
    circuit = Circuit()
    encoding = encode(puzzle, circuit, PLAIN)
    yield "c t pmc"
    for name, values in puzzle.domains.items():
        pairs = list(zip(encoding.values(name), values, strict=True))
        for lit, value in pairs[::-1] if len(pairs) == 2 else pairs:
            yield _comment(f"lit {lit} {name}={value}")
    yield f"p cnf {circuit.variables} {len(circuit.definitions) + len(circuit.clauses)}"
    yield " ".join(["c p show", *map(str, encoding.variables()), "0"])
    sources, gates = citable(puzzle), defaultdict[int, list[Clause]](list)
    for clause in circuit.definitions:
        gates[max(map(abs, clause))].append(clause)
    # Each section has the clauses that it asserts, after those of the gates that it is the first to use.
    sections = defaultdict[Origin, list[Clause]](list)
    for clause, (kind, name, _) in zip(circuit.clauses, encoding.origins, strict=True):
        sections[Origin("statement" if kind == "rule" else kind, name)].append(clause)
    said = {Origin("statement", name): [abs(encoding.value(name))] for name in puzzle.testimony}
    for origin in [*(each for each in sections if each not in said), *said]:
        used = said.get(origin, []) + [abs(lit) for clause in sections[origin] for lit in clause]
        yield from _section(_title(origin, sources), _definitions(gates, used) + sections[origin])
    yield from _section("spare gates", _definitions(gates, list(gates)))


def _section(title: str, clauses: list[Clause]) -> Iterator[str]:
    if clauses:
        yield _comment(title)
    yield from (" ".join(map(str, [*dict.fromkeys(clause), 0])) for clause in clauses)


def _definitions(gates: dict[int, list[Clause]], variables: list[int]) -> list[Clause]:
    """Take out the clauses of these gates, and of the gates that feed them."""
    found = {}
    for variable in variables:  # the list grows
        if variable in gates:
            found[variable] = gates.pop(variable)
            variables += {abs(lit) for clause in found[variable] for lit in clause}
    return [clause for variable in sorted(found) for clause in found[variable]]


def _title(origin: Origin, sources: dict[str, Fact | Statement]) -> str:
    # Each starts with a word of ours, so that no name can pass for a directive such as `c ind`.
    if origin.kind == "one value":
        return f"declared: {origin.name} has exactly one value"
    if origin.kind == "distinct":
        return f"declared: no two people have the same {origin.name}"
    source = sources[origin.name]
    label = origin.name if isinstance(source, Fact) else f"statement {origin.name}"
    return label + f" (line {source.line})" * bool(source.line) + f": {source.text}" * bool(source.text)


def _comment(text: str) -> str:
    return "c " + visible(text).replace("\n", " ")
