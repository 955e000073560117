"""Testimony with exactly one world: plant the world, then repair the testimony against each rival."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from operator import itemgetter
from random import Random

from reason_engine.encoders.datasets.balance import Balance
from reason_engine.encoders.datasets.claims import Claim, Form, Inventor, Said, form_for, size_of
from reason_engine.encoders.datasets.kinds import Kind
from reason_engine.encoders.language.reader import read_puzzle
from reason_engine.model.evaluation import holds
from reason_engine.model.formula import Is, World
from reason_engine.model.names import Quality, key
from reason_engine.model.puzzle import Puzzle
from reason_engine.queries.inquiry import Inquiry

_TRIES = 60  # claims drawn to rule out one rival
_CONFLICTS = 300
_REPAIRS = 12  # for each person
_TWIN_TRIES = 6  # for each statement
_FEW = 3  # so few people cannot do without speaking of themselves


@lru_cache(maxsize=256)
def rules_of(header: str, people: int) -> Puzzle:
    """A kind's puzzle before anyone speaks, with seat numbers for names."""
    return read_puzzle(f"people: 0 to {people - 1}\n{header}")


@lru_cache(maxsize=256)
def _inventor(header: str, people: int) -> Inventor:
    return Inventor(rules_of(header, people))


class Planter:
    """Where anyone's kind fixes their honesty, each makes one statement. Elsewhere some need to say more.

    With a `balance`, each claim is the best of several, and nobody speaks of themself.
    """

    def __init__(self, rng: Random, kind: Kind, people: int, depth: int, balance: Balance | None) -> None:
        self._rng, self._kind, self._depth, self._seats = rng, kind, depth, range(people)
        self._puzzle, self._inventor = rules_of(kind.header, people), _inventor(kind.header, people)
        self._one_each = (kind.liar, len(self._puzzle.attributes[0].values)) == ("knave", 2)
        self._truth = {kind.honest: True, kind.liar: False}
        self._keys = [key(str(seat), kind.attribute) for seat in self._seats]
        self._balance, self._modest = balance, balance is not None and people > _FEW
        self._subjects = list(self._seats[self._modest :])
        self._last: Said = []
        self._choices = kind.choices if balance else 1

    def testimony(self) -> Said | None:
        """What each person says, or None if the repairs ran out."""
        if not self._balance or self._kind.drafts == 1:
            return self._draft()
        drafts = [
            (said, self._balance.whole_cost()) for _ in range(self._kind.drafts) if (said := self._draft())
        ]
        return min(drafts, key=itemgetter(1))[0] if drafts else None

    def keep(self, said: Said, world: World) -> None:
        """Count a testimony in the balance, which has the last draft open."""
        if not self._balance:
            return
        if said is not self._last:
            self._balance.open(self._puzzle, world)
            for seat, claims in enumerate(said):
                for claim in claims:
                    self._balance.note(seat, claim)
        self._balance.keep()

    def _draft(self) -> Said | None:
        if self._balance:
            self._balance.open(self._puzzle, self._kind.world)
        with Inquiry(self._puzzle) as inquiry:
            other = self._other_than(inquiry, self._kind.world)
            said: Said = [[] for _ in self._seats]
            self._last = said
            for seat in self._rng.sample(self._seats, len(said)) if self._balance else self._seats:
                self._add(said, *self._best(self._openings(seat)))
            bound = [self._binding(inquiry, seat, claims[0]) for seat, claims in enumerate(said)]
            for _ in range(_REPAIRS * len(self._seats) + 10):
                found = self._search(inquiry, [other, *(lit for literals in bound for lit in literals)])
                if found is False:
                    return said
                if found:
                    options = self._between(self._kind.world, inquiry.world(), said)
                    repairs = [self._best(chain([first], options)) for first in islice(options, 1)]
                else:  # too hard to settle, and more testimony makes it easier
                    repairs = [self._best(self._openings(n)) for n in self._seats if self._rng.random() < 0.1]
                for seat, claim in repairs:
                    self._add(said, seat, claim)
                    bound[seat] = ([] if self._one_each else bound[seat]) + self._binding(
                        inquiry, seat, claim
                    )
        return None

    def twin(self, said: Said) -> tuple[Said, World] | None:
        """The testimony with one statement changed so that it has one other world, if that turns up."""
        rng, turns = self._rng, [(seat, n) for seat in self._seats for n in range(len(said[seat]))]
        with Inquiry(self._puzzle) as inquiry:
            other = self._other_than(inquiry, self._kind.world)
            bound = {(seat, n): self._binding(inquiry, seat, said[seat][n]) for seat, n in turns}
            for seat, n in rng.sample(turns, len(turns)):
                rest = [lit for turn in turns if turn != (seat, n) for lit in bound[turn]]
                if not self._search(inquiry, [other, *rest]):
                    continue
                world = inquiry.world()
                third = self._other_than(inquiry, world)
                options = self._between(world, self._kind.world, said, seat)
                for _, claim in islice(options, _TWIN_TRIES):
                    if self._search(inquiry, [third, *rest, *self._binding(inquiry, seat, claim)]) is False:
                        changed = [list(claims) for claims in said]
                        changed[seat][n] = claim
                        return changed, {name: world[name] for name in self._kind.world}
        return None

    def _search(self, inquiry: Inquiry, assumptions: list[int]) -> bool | None:
        return inquiry.solve(assumptions) if self._one_each else inquiry.attempt(assumptions, _CONFLICTS)

    def _other_than(self, inquiry: Inquiry, world: World) -> int:
        values = [inquiry.encoding.value(name, world[name]) for name in self._kind.world]
        return -inquiry.encoding.circuit.all_of(values)

    def _binding(self, inquiry: Inquiry, seat: int, claim: Claim) -> list[int]:
        """Literals that say that the speaker's rule allows the claim."""
        encoding, name = inquiry.encoding, self._keys[seat]
        true, honest = encoding.literal(claim.formula), encoding.literal(Is(name, self._kind.honest))
        if self._one_each:
            return [-encoding.circuit.differ(honest, true)]
        liars = [encoding.value(name, self._kind.liar)] if self._kind.liar else []
        clauses = [[-honest, true], *([-lit, -true] for lit in liars)]
        return [encoding.circuit.any_of(clause) for clause in clauses]

    def _add(self, said: Said, seat: int, claim: Claim) -> None:
        dropped = said[seat] if self._one_each else []
        said[seat] = [*said[seat][len(dropped) :], claim]
        if self._balance:
            for each in dropped:
                self._balance.withdraw(seat, each)
            self._balance.note(seat, claim)

    def _best(self, options: Iterator[tuple[int, Claim]]) -> tuple[int, Claim]:
        first = next(options)
        if not (balance := self._balance):
            return first
        cost = balance.cost(*first)
        if cost <= 0 and self._one_each:  # there is so little to even out that doing no harm is enough
            return first
        others = [(balance.cost(*option), option) for option in islice(options, self._choices - 1)]
        return min([(cost, first), *others], key=itemgetter(0))[1]

    def _allowed(self, seat: int, claim: Claim, world: World) -> bool:
        truth = self._truth.get(world[self._keys[seat]])
        return truth is None or holds(claim.formula, world) == truth

    def _form(self) -> Form:
        return form_for(self._rng, self._depth, len(self._seats) - self._modest)

    def _draw(self, form: Form, speaker: int, about: int | None = None) -> Claim:
        seats = self._rng.sample(self._subjects, size_of(form))
        if self._modest and speaker in seats:  # seat 0 was left out, to stand in for the speaker
            seats[seats.index(speaker)] = 0
        if about is not None and about not in seats and not (self._modest and about == speaker):
            seats[self._rng.randrange(len(seats))] = about
        return self._inventor.claim(self._rng, form, speaker, seats)

    def _openings(self, seat: int) -> Iterator[tuple[int, Claim]]:
        while True:
            form = self._form()
            for _ in range(10):
                if self._allowed(seat, claim := self._draw(form, seat), self._kind.world):
                    yield seat, claim
                    break

    def _between(
        self, world: World, rival: World, said: Said, seat: int | None = None
    ) -> Iterator[tuple[int, Claim]]:
        """Speakers and claims that the world allows and the rival does not, as far as they turn up."""
        rng = self._rng
        names = (self._puzzle.names[each] for each in self._kind.world if rival[each] != world[each])
        differing = [int(name.owner) for name in names if isinstance(name, Quality)]
        for _ in range(_TRIES):
            focus = rng.choice(differing or self._seats)
            speaker = min(rng.choices(self._seats, k=2), key=lambda seat: len(said[seat]))
            speaker, about = (focus, None) if rng.random() < 0.4 else (speaker, focus)
            speaker = speaker if seat is None else seat
            claim = self._draw(self._form(), speaker, about)
            if self._allowed(speaker, claim, world) and not self._allowed(speaker, claim, rival):
                yield speaker, claim
