"""The answer that a reply ends up standing by.

Claims that follow one another form a block. A block that is marked or leaves nothing out is an answer. A
later one that differs replaces it only if something between them says why: otherwise there are two. Claims
outside any answer are working, which counts only if no answer ever comes.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from reason_engine.encoders.datasets.grading.acts import Act, Move
from reason_engine.encoders.datasets.grading.claims import Claim
from reason_engine.encoders.datasets.grading.sheet import NO_WORLD, UNKNOWN, Claims, Sheet, merged
from reason_engine.model.names import key

NO_ANSWER = "there is no final answer"
TWO_ANSWERS = "there are two answers that differ"
HEDGED = "the answer is hedged"
TAKEN_BACK = "the answer is taken back"

Link: TypeAlias = tuple[str, str, bool]  # two names, and whether they are said to have the same value


class Final(NamedTuple):
    """`fault` says why there are no claims. `links` are those between names that are left open.

    `span` has the sentences that give the answer, be it in doubt or not.
    """

    claims: Claims
    fault: str = ""
    links: Collection[Link] = ()
    span: Sequence[int] = ()


@dataclass
class _Block:
    claims: Claims = field(default_factory=dict)
    marked: bool = False
    sealed: bool = False  # by a tag or a box, so that nothing outside completes it
    concluded: bool = False
    torn: bool = False  # it contradicts itself
    span: list[int] = field(default_factory=list)  # the sentences that added to it


def final(moves: Iterable[Move], sheet: Sheet, tagged: bool = False) -> Final:
    reader, rest = _Reader(sheet), iter(moves)
    reader.marking = tagged
    for move in rest:
        if move.act is Act.OPEN and not tagged:
            reader.tagged(final(_inside(rest), sheet, tagged=True))
        else:
            reader.take(move)
    return reader.end()


def _inside(moves: Iterator[Move]) -> Iterator[Move]:
    return takewhile(lambda move: move.act is not Act.CLOSE, moves)


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._at = sheet, 0
        self._block, self._answer, self._working = _Block(), _Block(), _Block()
        self._case: Claims | None = None  # what is being supposed
        self._brief = False  # whether the case ends with its paragraph
        self._fleeting = False  # or with its sentence
        self._rival = False  # whether an earlier case, which named everyone, was left standing
        self._worked = self._apart = False  # whether the case has been worked on, and then a paragraph ended
        self.marking = self._concluding = self._framed = self._refuted = False
        self._shown = set[str]()  # the names that the frame has shown
        self._checking = self._paused = self._guessing = self._promised = False
        self._listing = False  # whether there are said to be several worlds
        self._doubts: dict[str, str] = {}  # for each name in doubt, the fault
        self._links = set[Link]()
        self._closing = Claims()  # what has been shown or supposed since the last word of argument
        self._may_change = self._talked = False  # since the answer
        self._clash: _Block | None = None  # the answer that this one differs from

    def take(self, move: Move) -> None:
        act, self._at = move.act, move.at
        if act in (Act.TALK, Act.OBJECT, Act.REJECT, Act.RESUME, Act.SO):
            self._closing = {}
        if act is Act.CLAIM:
            self._claim(move.claims)
        elif act is Act.PARAGRAPH:
            self._apart = self._worked
            self._case = None if self._brief else self._case
            self._refuted = False
            self._framed &= not self._shown.issuperset(self._sheet.wanted)
        elif act is Act.SO:
            self._concluding = True
            self._worked |= self._case == {}
            self._framed &= not self._shown
        elif act in (Act.REJECT, Act.OBJECT):
            self._reject(move)
        elif act is Act.RESUME:
            self._worked = True
            if self._fleeting and self._case is not None:
                self._case, self._fleeting, self._refuted = None, False, True
        elif act is Act.CONFIRM:
            self._confirm()
        elif act not in (Act.OPEN, Act.CLOSE) and (act is not Act.HINT or self._case is None):
            self._commit()
            self._turn(move)

    def _turn(self, move: Move) -> None:
        match move.act:
            case Act.MARK | Act.MENTION:
                self._promised = move.act is Act.MARK
                self._case = self._case if self._case == {} and not self._worked else None
                self.marking, self._framed = True, self._framed and not self._shown
            case Act.SUPPOSE | Act.IF | Act.WOULD:
                if self._case is None or move.act is Act.SUPPOSE:
                    self._rival |= bool(self._case) and self._sheet.is_whole(self._case or {})
                    self._case, self._brief = {}, move.act is not Act.SUPPOSE
                    self._fleeting = move.act is Act.WOULD
                self._worked = self._apart = self.marking = self._concluding = self._guessing = False
                self._talked = True
            case Act.FRAME:
                self._framed, self._shown = True, set()
            case Act.TALK:
                self._talked = self._worked = True
                self.marking = self._concluding = self._framed = self._checking = self._guessing = False
            case Act.GUESS:
                self._guessing = True
            case Act.CHECK:
                self._checking = self._may_change = True
            case Act.PAUSE if self._case is None and not self._refuted:
                self._paused = self._may_change = True
            case Act.SEVERAL:
                self._listing |= not move.claims
                self._join_worlds()
                if not self._is_open([each.name for each in move.claims]):
                    self._turn(move._replace(act=Act.HEDGE))
            case Act.HEDGE if self._case is None or not move.claims:
                self._doubt([each.name for each in move.claims], HEDGED)
                self.marking = False
            case Act.HINT:
                said = self._sheet.counted_out(self._answer.claims)
                if all(merged(said, {each.name: each.values}) is None for each in move.claims):
                    self._doubt([each.name for each in move.claims], TWO_ANSWERS)
            case Act.ALIKE | Act.UNLIKE if self._case is None and not self._framed:
                first, second = (each.name for each in move.claims)
                self._links.add((first, second, move.act is Act.ALIKE))
                a, b = (self._answer.claims.get(each, UNKNOWN) for each in (first, second))
                if len(a) == len(b) == 1 and (a == b) != (move.act is Act.ALIKE):
                    self._doubt([], TWO_ANSWERS)
            case Act.COUNT if self._case is None:
                attribute, values = move.claims[0][:2]
                said = self._sheet.counted_out(self._answer.claims)
                given = [said.get(key(who, attribute)) for who in self._sheet.puzzle.people]
                if all(each and len(each) == 1 for each in given) and given.count(values) != move.heads:
                    self._doubt([], TWO_ANSWERS)
            case Act.RETRACT:
                self._doubt([], TAKEN_BACK)
                self._case, self._may_change, self._framed = None, True, False

    def _join_worlds(self) -> None:
        """Two answers that differ are one, if there are said to be several worlds."""
        if self._listing and self._clash and (spread := self._spread(self._clash, self._answer)):
            self._answer.claims, self._clash = spread, None

    def _is_open(self, names: Sequence[str]) -> bool:
        """Whether the answer leaves these open, or with no names anything."""
        said = self._answer.claims or self._working.claims
        return UNKNOWN in said.values() and all(
            said.get(name) == UNKNOWN for name in self._sheet.wanted.keys() & names
        )

    def _spread(self, first: _Block, second: _Block) -> Claims:
        """What two worlds agree on, with the rest unknown."""
        if first.sealed or second.sealed or first.claims.keys() != second.claims.keys():
            return {}
        if first.claims != second.claims and UNKNOWN in first.claims.values() and second.marked:
            return {}
        return {name: each if first.claims[name] == each else UNKNOWN for name, each in second.claims.items()}

    def _doubt(self, names: Sequence[str], fault: str) -> None:
        self._doubts |= dict.fromkeys(names or self._answer.claims or self._working.claims, fault)

    def _claim(self, said: Sequence[Claim]) -> None:
        claims, torn = self._gathered([each for each in said if not each.weak or self._fits(each)])
        is_shown = self._framed or self._case is not None
        self._closing = (merged(self._closing, claims) or claims) if is_shown else {}
        if self._framed:
            self._shown.update(claims)
            self.marking = False
            return
        whole = self._sheet.is_whole(claims)
        if self._case is not None:
            # After an answer, one claim goes on with the case.
            whole &= not self._answer.claims or len(claims) > 1
            if not (whole and self._worked and (self._concluding or self._apart) and NO_WORLD not in claims):
                self._case = merged(self._case, claims) or claims
                self._worked = True
                self._brief &= not self._apart
                if self._apart and self._sheet.is_whole(
                    fresh := merged(self._block.claims, claims) or claims
                ):
                    self._block.claims, self._case = fresh, None
                elif self._apart:
                    self._block.claims = fresh
                self._concluding = False
                return
            self._block, self._case = _Block(), None
        differs = merged(self._block.claims, self._sheet.counted_out(claims)) is None
        torn |= differs and not (self._concluding or self._sheet.is_whole(self._block.claims))
        if differs or (whole and not self._block.marked):
            self._commit()
        if not self._block.claims:
            self._block = _Block(marked=self.marking, concluded=self._concluding)
        if not claims.items() <= self._block.claims.items():
            self._block.span.append(self._at)
        self._block.claims = merged(self._block.claims, claims) or claims
        self._block.torn |= torn
        self.marking = self._concluding = self._checking = self._refuted = False

    def _fits(self, claim: Claim) -> bool:
        known = self._case or self._working.claims | self._answer.claims | self._block.claims
        return merged(known, {claim.name: claim.values}) is not None

    def _gathered(self, said: Sequence[Claim]) -> tuple[Claims, bool]:
        """One sentence's claims, and whether they disagree."""
        claims, torn = Claims(), False
        for name, values in (each[:2] for each in said if not each.rest):
            both = merged({name: claims.get(name, values)}, {name: values})
            claims[name], torn = both[name] if both else values, torn or both is None
        for attribute, values in {each[:2] for each in said if each.rest}:
            names = [key(person, attribute) for person in self._sheet.puzzle.people]
            case = {} if self._rival else self._case  # of several that stand, "the rest" picks none
            known = (case or self._block.claims or self._working.claims) | claims
            if any(name in known for name in names):
                torn |= any(
                    each.rest and each.name == attribute and each.values != values for each in said[:50]
                )
                claims |= {name: known.get(name, values) for name in names}
        return claims, torn

    def tagged(self, inner: Final) -> None:
        self._commit()
        self._closing = {}
        if (self._framed and not self._shown) or (self._case == {} and not self._worked):
            self._shown.update(self._sheet.wanted)
            if self._differ(self._answer.claims, inner.claims):
                self._clash = self._answer
        elif inner.fault:
            self._answer = _Block(sealed=True, marked=True, torn=inner.fault != NO_ANSWER)
            self._working, self._may_change = _Block(), False
            self._doubts = {NO_WORLD: inner.fault}
        else:
            self._case, self._framed, self._block = (
                None,
                False,
                _Block(inner.claims, marked=True, sealed=True, span=[*inner.span]),
            )
            self._links.update(inner.links)
            self._commit()
        self.marking = self._checking = False

    def _reject(self, move: Move) -> None:
        nothing = not (self._answer.claims or self._working.claims or self._block.claims)
        if move.claims and self._case is None and (self.marking or nothing):  # "Impossible."
            self._claim(move.claims)
            return
        if self._case is not None:
            self._case, self._block, self._refuted = None, _Block(), True
        elif not self._block.marked and merged(self._answer.claims, self._block.claims) is None:
            self._block = _Block()
        else:
            self._commit()
            if move.act is Act.REJECT and not self._refuted:
                self._doubt([], TAKEN_BACK)
        self._may_change, self._framed = True, self._framed and not self._shown

    def _confirm(self) -> None:
        self._worked |= self._case == {}
        if self._case:
            known = {} if self._answer.claims else self._working.claims
            if self._sheet.is_whole(case := known | self._case) and not self._rival:
                self._block, self._case = _Block(case), None
                self._may_change &= not self._answer.claims or bool(self._doubts)
                self._commit()
        elif self._case is None and self._block.claims.items() <= self._answer.claims.items():
            self._paused = self._checking = False

    def _commit(self) -> None:
        block, self._block = self._block, _Block()
        if not block.claims or self._case is not None:
            return
        sheet, old = self._sheet, self._answer
        whole = sheet.is_whole(block.claims)
        if UNKNOWN in block.claims.values() and self._listing and not old.claims:
            self._doubts = {}  # this is what "several solutions" meant
        if UNKNOWN in block.claims.values() and self._clash:
            self._listing = True
            self._join_worlds()
        if (
            self._listing
            and whole
            and (spread := self._spread(old, block))
            and not (block.concluded or block.marked)
        ):
            old.claims, self._doubts = spread, {}
            return
        agrees = not self._differ(old.claims, block.claims) and not (old.torn and old.sealed)
        if block.marked or whole:
            chosen = (block.marked or block.concluded) and not old.marked
            listed = chosen and self._clash and not self._clash.marked
            if not agrees:
                self._clash = None if self._may_change or (chosen and self._talked) or listed else old
            elif listed or self._may_change:
                self._clash = None
            if not whole and old.marked and agrees:
                block.claims = merged(old.claims, block.claims) or {}
            block.marked |= agrees and old.marked
            block.torn |= agrees and old.torn and not whole
            self._answer, self._may_change = block, False
            self._talked &= not block.marked
            if whole or not agrees or not old.marked or not old.claims:
                self._doubts, self._paused = {}, False
        elif old.claims and not agrees:
            if self._may_change and (self._paused or self._doubts):
                old.claims, self._doubts, self._paused = old.claims | block.claims, {}, False
            else:
                self._clash = old
        elif old.claims or old.sealed:
            old.claims = old.claims if old.sealed else merged(old.claims, block.claims) or {}
            old.torn |= block.torn
        else:
            work = self._working
            settled = {name: values for name, values in work.claims.items() if values != UNKNOWN}
            both = merged(settled, block.claims)
            work.torn = (
                (work.torn and not self._may_change) or block.torn or (both is None and not self._may_change)
            )
            work.span += block.span
            work.claims = work.claims | (both or block.claims)
            self._paused = False
        for name, values in block.claims.items():
            if len(values) < 2:
                self._doubts.pop(name, None)
        if self._guessing:
            self._doubt(list(block.claims), HEDGED)

    def _differ(self, first: Claims, second: Claims) -> bool:
        return merged(self._sheet.counted_out(first), self._sheet.counted_out(second)) is None

    def _ends_on_a_rival(self, claims: Claims) -> bool:
        """One of the worlds of an open answer is none."""
        settled = {name: values for name, values in claims.items() if values != UNKNOWN}
        return self._sheet.is_whole(self._closing) and self._differ(settled, self._closing)

    def end(self) -> Final:
        self._commit()
        answer = self._answer if self._answer.claims or self._answer.sealed else self._working
        doubts = [
            fault for name, fault in self._doubts.items() if name in self._sheet.wanted or name == NO_WORLD
        ]
        if not self._brief and any(
            answer.claims.get(name) == UNKNOWN for name in self._case or ()
        ):  # "so I will assume"
            doubts.append(HEDGED)
        if doubts or (self.marking and self._promised) or not answer.claims:
            return Final({}, doubts[0] if doubts else NO_ANSWER, span=answer.span)
        if self._clash or answer.torn or self._ends_on_a_rival(answer.claims):
            return Final({}, TWO_ANSWERS)
        if self._paused or self._checking:
            return Final({}, HEDGED, span=answer.span)
        unknown = {name for name, values in answer.claims.items() if values == UNKNOWN}
        links = [each for each in self._links if unknown.issuperset(each[:2])]
        return Final(answer.claims, links=links, span=answer.span)
