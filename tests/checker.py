"""A checker of explanations and reports that knows only the brute force in `oracle`."""

from oracle import domains_of, frames, possible_in, statements_of, status_of, true_in

from reason_engine import Puzzle, check, explain


class Checker:
    """Holds every assignment that obeys the declarations and the rules, with what it breaks."""

    def __init__(self, puzzle):
        self.puzzle, self.frames = puzzle, list(frames(puzzle))
        self.items = {*statements_of(puzzle), *(f"fact {n + 1}" for n in range(len(puzzle.facts)))}
        self.worlds = self.allowed(self.items)

    def allowed(self, uses, given=()):
        return [
            world
            for world, broken in self.frames
            if broken.isdisjoint(uses) and all(world[name] in values for name, values in given)
        ]

    def step(self, step, known, sentence=None):
        def follows(uses, given):
            if not step.concludes:
                return all(map(sentence, self.allowed(uses, given)))
            return all(
                w[name] in values
                for w in self.allowed(uses, given)
                for name, values in step.concludes.items()
            )

        uses, given = set(step.uses), set(step.given.items())
        assert uses <= self.items
        assert given <= set(known.items())
        assert follows(uses, given), step
        assert not any(follows(uses - {name}, given) for name in uses), step
        assert not any(follows(uses, given - {pair}) for pair in given), step
        assert all(set(values) < set(known[name]) for name, values in step.concludes.items())
        assert step.text

    def chain(self, steps, sentence=None):
        known = {name: tuple(sorted(values)) for name, values in domains_of(self.puzzle).items()}
        for step in steps:
            self.step(step, known, sentence)
            known |= step.concludes
        return known

    def whole(self):
        explanation = explain(self.puzzle)
        assert explanation.status == status_of(self.worlds)
        if self.worlds:
            known, possible = self.chain(explanation.steps), possible_in(self.worlds)
            sought = possible.keys() - statements_of(self.puzzle).keys() or possible
            assert all(known[name] == possible[name] for name in sought)
            assert all(step.concludes for step in explanation.steps)
            self.chain(explain(self.puzzle, hint=True).steps)
        elif self.frames:
            conflict, repair = set(explanation.conflict), set(explanation.repair)
            assert explanation.story
            assert not self.allowed(conflict)
            assert all(self.allowed(conflict - {name}) for name in conflict)
            assert self.allowed(self.items - repair)
            assert len(repair) == min(len(broken) for _, broken in self.frames)
        return explanation

    def sentence(self, formula):
        explanation, truths = (
            explain(self.puzzle, formula),
            {true_in(formula, world) for world in self.worlds},
        )
        assert (
            explanation.verdict
            == ["impossible", "false", "true", "open"][(False in truths) + 2 * (True in truths)]
        )
        if explanation.verdict == "open":
            sides = [
                [world for world in self.worlds if true_in(formula, world) == side] for side in (True, False)
            ]
            a, b = explanation.examples
            assert (a in sides[0], b in sides[1]) == (True, True)
            assert distance(a, b) == min(distance(x, y) for x in sides[0] for y in sides[1])
        elif truths:
            agrees = lambda world: true_in(formula, world) in truths  # noqa: E731
            known, (*earlier, last) = self.chain(explanation.steps, agrees), explanation.steps
            assert not last.concludes or all(map(agrees, self.allowed((), known.items())))
            later = {pair for step in explanation.steps for pair in step.given.items()}
            assert all(later & set(step.concludes.items()) for step in earlier)
        return explanation

    def report(self, explanation):
        report = check(self.puzzle)
        assert report.status == explanation.status
        assert set(report.redundant) == {
            n for n in self.items if self.allowed(self.items - {n}) == self.worlds
        }
        declared = frames(Puzzle(**{**fields_of(self.puzzle), "rules": (), "facts": ()}))
        said, seen = statements_of(self.puzzle), set()
        for world, _ in declared:
            seen |= {(name, true_in(each.formula, world)) for name, each in said.items()}
        assert set(report.tautologies) == {n for n in said if (n, True) in seen and (n, False) not in seen}
        assert set(report.contradictions) == {n for n in said if (n, False) in seen and (n, True) not in seen}
        assert len({frozenset(w.items()) for w in report.examples if w in self.worlds}) == 2 * (
            len(self.worlds) > 1
        )
        cited = [len(step.uses) + len(step.given) for step in explanation.steps]
        assert (report.difficulty.steps, report.difficulty.hardest) == (len(cited), max(cited, default=0))


def fields_of(puzzle):
    return {name: getattr(puzzle, name) for name in ("people", "attributes", "unknowns", "statements")}


def distance(a, b):
    return sum(a[name] != b[name] for name in a)
