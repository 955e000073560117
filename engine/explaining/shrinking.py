"""Cut a contradictory set of assumptions down until none can be dropped.

Drop one. If the rest still contradict, keep only the solver's core. If not, it is needed, and the
model breaks it alone. In a long chain, changing that model a little often breaks only the next
link, which is then needed too, with no call to the solver (model rotation).
"""

from collections.abc import Sequence

from reason_engine.explaining.theory import Theory

_ROTATE_FROM = 24  # assumptions
_FLIPS = 3  # for one rotation


def core(theory: Theory, fixed: Sequence[int], candidates: Sequence[int]) -> list[int] | None:
    """Some of the candidates that contradict `fixed`, or None if all of them together do not."""
    if theory.solve([*fixed, *candidates]):
        return None
    found = set(theory.core())
    return [lit for lit in candidates if lit in found]


def shrink(theory: Theory, fixed: Sequence[int], candidates: Sequence[int]) -> list[int]:
    """A minimal part of the candidates that contradicts `fixed`. The last ones are dropped first."""
    kept = core(theory, fixed, candidates)
    assert kept is not None, "a step that was about to be told does not hold"
    needed: set[int] = set()
    while last := next((lit for lit in reversed(kept) if lit not in needed), 0):
        smaller = core(theory, fixed, [lit for lit in kept if lit != last])
        if smaller is not None:
            kept = smaller
            continue
        needed.add(last)
        if len(kept) - len(needed) > _ROTATE_FROM and last in theory.items and _plain(theory, fixed):
            _rotate(theory, set(map(abs, fixed)), {0, *kept}, last, needed)
    return kept


def _plain(theory: Theory, literals: Sequence[int]) -> bool:
    """Whether `theory.clauses` define all the literals, so that rotation cannot break one unnoticed."""
    defined = abs(theory.sentence), theory.circuit.true()
    return all(abs(lit) in theory.names or abs(lit) in defined for lit in literals)


def _rotate(theory: Theory, frozen: set[int], active: set[int], start: int, needed: set[int]) -> None:
    """Add to `needed` each switch that a model nearby breaks alone. The last model breaks only `start`."""
    true = set(theory.model())
    clauses, owners, containing = theory.clauses, theory.owners, theory.containing

    def flip(lit: int) -> None:
        true.remove(-lit)
        true.add(lit)

    def mend(lit: int, broken: list[int], flips: list[int]) -> list[int]:
        """Make the literal true, and then what the rules and declarations need. Gives what is broken."""
        while lit and abs(lit) not in frozen and len(flips) < _FLIPS:
            flip(lit)
            flips.append(lit)
            broken = [
                n for n in broken + containing[-lit] if owners[n] in active and true.isdisjoint(clauses[n])
            ]
            rules = [n for n in broken if not owners[n]]
            if not rules:
                return broken
            lit = next((each for each in clauses[rules[0]] if -each not in flips), 0)
        return []

    first = [n for n in theory.owned(start) if true.isdisjoint(clauses[n])]
    stack = [
        (first, list(clauses[first[0]]), list[int]())
    ]  # what is broken, flips to try, flips that led here
    while stack and len(needed) < len(active) - 1:
        broken, options, flips = stack[-1]
        if options:
            flips = []
            now = mend(options.pop(), broken, flips)
            if now and owners[now[0]] not in needed and all(owners[n] == owners[now[0]] for n in now[1:]):
                needed.add(owners[now[0]])
                stack.append((now, [lit for lit in clauses[now[0]] if -lit not in flips], flips))
                continue
        else:
            stack.pop()
        for lit in flips:
            flip(-lit)
