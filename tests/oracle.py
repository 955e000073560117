"""Brute force over a `Puzzle`. It reads the model's fields and calls none of the package's code."""

from itertools import pairwise, product

TRUTH = ("false", "true")


def true_in(formula, world):
    kind = type(formula).__name__
    if kind == "Is":
        return world[formula.name] == formula.value
    if kind == "Not":
        return not true_in(formula.part, world)
    return sum(true_in(part, world) for part in formula.parts) in formula.totals


def statements_of(puzzle):
    named = {}
    for statement in puzzle.statements:
        number = 1 + sum(other.speaker == statement.speaker for other in named.values())
        named[f"{statement.speaker}.{number}"] = statement
    return named


def domains_of(puzzle):
    domains = {f"{p}.{a.name}": a.values for a in puzzle.attributes for p in puzzle.people}
    domains.update((unknown.name, unknown.values) for unknown in puzzle.unknowns)
    return domains | dict.fromkeys(statements_of(puzzle), TRUTH)


def manner_of(puzzle, person, world):
    for rule in puzzle.rules:
        named = rule.people is None or person in rule.people
        if named and all(world[f"{person}.{a}"] == v for a, v in rule.being) and true_in(rule.when, world):
            return rule.manner.value
    return "may lie"


def frames(puzzle):
    """Every assignment that obeys the declarations and the rules, with the facts and statements it breaks."""
    domains, statements = domains_of(puzzle), statements_of(puzzle)
    unknowns = [name for name in domains if name not in statements]
    for values in product(*(domains[name] for name in unknowns)):
        base = dict(zip(unknowns, values, strict=True))
        columns = [[base[f"{p}.{a.name}"] for p in puzzle.people] for a in puzzle.attributes if a.distinct]
        if any(len(set(column)) < len(column) for column in columns):
            continue
        for truths in product(*(_truths(puzzle, each.speaker, base) for each in statements.values())):
            world = base | dict(zip(statements, truths, strict=True))
            if all(_obeys(puzzle, person, statements, world) for person in puzzle.people):
                broken = {f"fact {n}" for n, f in enumerate(puzzle.facts, 1) if not true_in(f.formula, world)}
                broken |= {
                    n for n, s in statements.items() if true_in(s.formula, world) != (world[n] == "true")
                }
                yield world, broken


def _truths(puzzle, speaker, unknowns):
    """The truth values worth trying for a statement, which only saves time."""
    try:
        return {"tells the truth": ("true",), "lies": ("false",)}.get(
            manner_of(puzzle, speaker, unknowns), TRUTH
        )
    except KeyError:  # the rule depends on a statement
        return TRUTH


def _obeys(puzzle, person, statements, world):
    said = [world[name] for name, statement in statements.items() if statement.speaker == person]
    match said and manner_of(puzzle, person, world):
        case "tells the truth":
            return "false" not in said
        case "lies":
            return "true" not in said
        case "alternates":
            return all(a != b for a, b in pairwise(said))
    return True


def worlds_of(puzzle):
    return [world for world, broken in frames(puzzle) if not broken]


def possible_in(worlds):
    return {name: tuple(sorted({world[name] for world in worlds})) for name in (worlds[0] if worlds else ())}


def status_of(worlds):
    return ("impossible", "unique", "open")[min(len(worlds), 2)]


def as_set(worlds):
    return {frozenset(world.items()) for world in worlds}
