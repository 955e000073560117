"""Testimony with exactly one world: plant the world, then repair the testimony against each rival."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from reason_engine.encoders.datasets.claims import Claim, Form, Inventor, form_for, size_of
from reason_engine.encoders.datasets.kinds import Kind
from reason_engine.encoders.language.reader import read_puzzle
from reason_engine.model.evaluation import holds
from reason_engine.model.formula import Is, World
from reason_engine.model.names import Quality, key
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.inquiry import Inquiry
from reason_engine.text.english import English

_TRIES = 60  # claims drawn to rule out one rival
_CONFLICTS = 300
_REPAIRS = 12  # for each person


@lru_cache(maxsize=256)
def rules_of(header: str, people: int) -> Puzzle:
    """A kind's puzzle before anyone speaks, with seat numbers for names."""
    return read_puzzle(f"people: 0 to {people - 1}\n{header}")


class Planter:
    """Where anyone's kind fixes their honesty, each makes one statement. Elsewhere some need to say more."""

    def __init__(self, rng: Random, kind: Kind, names: Sequence[str], depth: int) -> None:
        self._rng, self._kind, self._depth, self._seats = rng, kind, depth, range(len(names))
        self._puzzle = rules_of(kind.header, len(names))
        attribute = self._puzzle.attributes[0]
        self._one_each = (kind.liar, len(attribute.values)) == ("knave", 2)
        own = attribute if attribute.name == kind.attribute else None
        self._inventor = Inventor(rng, English(self._puzzle), names, own)
        self._truth = {kind.honest: True, kind.liar: False}

    def testimony(self) -> list[list[Claim]] | None:
        """What each person says, or None if the repairs ran out."""
        with Inquiry(self._puzzle) as inquiry:
            planted = [inquiry.encoding.value(*pair) for pair in self._kind.world.items()]
            other = -inquiry.encoding.circuit.all_of(planted)
            said = [[self._opening(seat)] for seat in self._seats]
            bound = [self._binding(inquiry, seat, claims[0]) for seat, claims in enumerate(said)]
            for _ in range(_REPAIRS * len(self._seats) + 10):
                assumptions = [other, *(lit for literals in bound for lit in literals)]
                found = (
                    inquiry.solve(assumptions) if self._one_each else inquiry.attempt(assumptions, _CONFLICTS)
                )
                if found is False:
                    return said
                if found:
                    repairs = self._against(inquiry.world(), said)
                else:  # too hard to settle, and more testimony makes it easier
                    repairs = [(n, self._opening(n)) for n in self._seats if self._rng.random() < 0.1]
                for seat, claim in repairs:
                    if self._one_each:
                        said[seat], bound[seat] = [], []
                    said[seat].append(claim)
                    bound[seat] += self._binding(inquiry, seat, claim)
        return None

    def _binding(self, inquiry: Inquiry, seat: int, claim: Claim) -> list[int]:
        """Literals that say that the speaker's rule allows the claim."""
        encoding, name = inquiry.encoding, key(str(seat), self._kind.attribute)
        true, honest = encoding.literal(claim.formula), encoding.literal(Is(name, self._kind.honest))
        if self._one_each:
            return [-encoding.circuit.differ(honest, true)]
        liars = [encoding.value(name, self._kind.liar)] if self._kind.liar else []
        clauses = [[-honest, true], *([-lit, -true] for lit in liars)]
        return [encoding.circuit.any_of(clause) for clause in clauses]

    def _allowed(self, seat: int, claim: Claim, world: World) -> bool:
        truth = self._truth.get(world[key(str(seat), self._kind.attribute)])
        return truth is None or holds(claim.formula, world) == truth

    def _draw(self, form: Form, speaker: int, about: int | None = None) -> Claim:
        seats = self._rng.sample(self._seats, size_of(form))
        if about is not None and about not in seats:
            seats[self._rng.randrange(len(seats))] = about
        return self._inventor.claim(form, speaker, seats)

    def _opening(self, seat: int) -> Claim:
        while True:
            form = form_for(self._rng, self._depth, len(self._seats))
            for _ in range(10):
                if self._allowed(seat, claim := self._draw(form, seat), self._kind.world):
                    return claim

    def _against(self, rival: World, said: list[list[Claim]]) -> list[tuple[int, Claim]]:
        """A speaker and a claim that the planted world allows and the rival does not, if one turns up."""
        rng, world = self._rng, self._kind.world
        names = (self._puzzle.names[each] for each in world if rival[each] != world[each])
        differing = [int(name.owner) for name in names if isinstance(name, Quality)]
        for _ in range(_TRIES):
            focus = rng.choice(differing or self._seats)
            speaker = min(rng.choices(self._seats, k=2), key=lambda seat: len(said[seat]))
            speaker, about = (focus, None) if rng.random() < 0.4 else (speaker, focus)
            claim = self._draw(form_for(rng, self._depth, len(self._seats)), speaker, about)
            if self._allowed(speaker, claim, world) and not self._allowed(speaker, claim, rival):
                return [(speaker, claim)]
        return []
