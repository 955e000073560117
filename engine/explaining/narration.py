"""Put passages into English. Nothing is deduced here.

The reader has the supposition and the last two sentences in mind. Any other premise is said again.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

from reason_engine.explaining.board import CLASH, Branch, Deduction, clues_in, within
from reason_engine.explaining.mirror import Link, mirrored
from reason_engine.explaining.network import BACKGROUND, Network
from reason_engine.explaining.passages import Outline, Passage
from reason_engine.explaining.wording import Bridges, Wording, together, truth
from reason_engine.model.names import Quality
from reason_engine.model.puzzle import Manner
from reason_engine.text.english import numeral
from reason_engine.text.words import abridged, counted, joined

_LONG = 60  # passages in a row; a longer run keeps only its ends
_ENDS = 4
_MEMORY = 2  # sentences
_SENTENCE = 28  # words, past which nothing is added to a sentence


class Narrator:
    """Tells the passages of one outline, a step at a time."""

    def __init__(self, network: Network, outline: Outline, bridges: Bridges) -> None:
        self._network, self._outline, self._bridges = network, outline, bridges
        self._words, self._testimony = Wording(network, bridges), network.puzzle.testimony
        self._lines: list[list[str]] = []  # an indent, then sentences without their full stops
        self._depth = 0
        self._last: set[int] = set()  # what the last sentence came to
        self._heard: dict[int, int] = {}  # the sentence in which each literal was last said
        self._sentences, self._found = 0, set[int]()
        self._fact_in_use = ""  # the last one that was cited, which need not be again
        self._supposed: Collection[int] = ()
        self._aliases: dict[int, str] = {}  # a supposition that stands for several
        self._mentioned: set[int] = set()  # of the given facts

    def step(self, passages: Sequence[Passage], quiet: Sequence[Deduction] = ()) -> str:
        """`quiet` are the step's other conclusions, of which only the given facts need a word."""
        self._lines, self._heard = [[""]], dict.fromkeys(self._last, self._sentences)
        self._run(passages)
        given = [each.literal for each in quiet if not each.premises and each.literal not in self._mentioned]
        if given:
            self._write(f"we are {'also ' * bool(passages)}told that {self._all(given)}")
            self._mentioned.update(given)
        if not passages and (rest := [each for each in quiet if each.premises]):
            self._reach(given)
            self._infer(rest, self._stale(lit for each in rest for lit in each.premises))
        lines = (indent + " ".join(f"{each}." for each in rest) for indent, *rest in self._lines if rest)
        return "\n".join(lines)

    # Sentences

    def _write(self, sentence: str) -> None:
        self._lines[-1].append(self._words.capital(sentence))
        self._sentences += 1

    def _reach(self, literals: Iterable[int]) -> None:
        self._last = set(literals)
        self._found |= self._last
        self._heard |= dict.fromkeys(self._last, self._sentences)

    def _in_mind(self, lit: int) -> bool:
        return lit in self._supposed or self._heard.get(lit, -_MEMORY) > self._sentences - _MEMORY

    def _add(self, link: str, words: str) -> None:
        """Carry the last sentence on if it has room, or else open another with the link."""
        last = self._lines[-1][-1]
        closed = not last.strip() or last.startswith(("So ", "Suppose ", "Either way")) or ", but " in last
        again = link == "so" and any(each in last for each in (", so ", ": ", ", as "))
        if (
            closed
            or len(f"{last} {words}".split()) > _SENTENCE
            or (again and (", and so " in last or ", as " in last))
        ):
            self._write(f"{'then' if link == 'so' and closed else link} {words}")
        else:
            self._lines[-1][-1] += f", {'and ' * again}{link} {words}"

    def _break(self) -> None:
        self._lines.append(["  " * self._depth])

    def _say(self, literals: Iterable[int]) -> list[str]:
        literals = list(literals)
        plain = self._words.say(lit for lit in literals if lit not in self._aliases)
        return [*(self._aliases[lit] for lit in literals if lit in self._aliases), *plain]

    def _all(self, literals: Iterable[int]) -> str:
        return together(self._say(literals))

    def _stale(self, premises: Iterable[int], again: bool = False) -> list[str]:
        """Clauses for the premises that are not in mind. With `again`, for all but the very last."""
        network, (roots, passed) = self._network, self._outline.behind(premises)
        given = [each.literal for each in passed if each.source.kind == "fact"]
        truths = [each.literal for each in passed if each.source.kind == "rule"]
        roots = [self._plainest(lit) for lit in [*roots, *given]]
        roots = [x for x in roots if len(roots) > _LONG or not any(network.excludes(y, -x) for y in roots)]
        roots, truths = (
            [x for x in each if x not in self._last and (again or not self._in_mind(x))]
            for each in (roots, truths)
        )
        new = [lit for lit in given if lit in roots and lit not in self._mentioned]
        self._mentioned.update(new)
        self._heard |= dict.fromkeys([*roots, *truths], self._sentences + 1)
        clauses = [f"{each} (given)" for each in self._say(new)]
        return clauses + self._say(lit for lit in roots if lit not in new) + self._say(truths)

    def _plainest(self, lit: int) -> int:
        """For "it is not Monday", "it is Friday" if that has been found."""
        network = self._network
        name = network.names.get(abs(lit)) or network.pooled.get(abs(lit), [""])[0]
        return next((each for each in network.values.get(name, ()) if each in self._found), lit)

    def _follows(self, premises: Iterable[int]) -> bool:
        return not self._last.isdisjoint(
            x for lit in self._outline.behind(premises)[0] for x in (lit, self._plainest(lit))
        )

    def _opening(self, premises: Sequence[int], grounds: Sequence[str]) -> str:
        if grounds:
            return f"since {together(grounds)}, "
        if self._follows(premises) or self._lines[-1][-1].startswith("Suppose "):
            return "then "
        return "also, " * bool(premises and self._depth)

    def _infer(self, passage: Passage, grounds: Sequence[str], note: str = "") -> None:
        premises = [lit for each in passage for lit in each.premises]
        result = self._all(each.literal for each in passage) + note
        if grounds and self._follows(premises):
            self._write(f"since {together(grounds)}, {result}")
        elif grounds:
            self._write(f"{together(grounds)}, so {result}")
        elif self._follows(premises):
            self._add("so", result)
        elif premises:
            self._write(f"also, {result}")
        else:
            self._write(f"{result} in any case")

    # Passages

    def _run(self, passages: Sequence[Passage]) -> None:
        if len(passages) > _LONG and not any(each[0].branches for each in passages[_ENDS:-_ENDS]):
            self._run(passages[:_ENDS])
            middle = [each for passage in passages[_ENDS:-_ENDS] for each in passage]
            links = sum(len(self._bridges.get(clue, [clue])) for clue in clues_in(middle))
            self._reach([middle[-1].literal])
            until, more = self._all([middle[-1].literal]), counted(links, "more statement")
            self._write(f"it goes on in this way through {more}, until {until}")
            passages = passages[-_ENDS:]
        for passage in passages:
            kind = passage[0].source.kind
            tell = {
                "statement": self._statement, "rule": self._rule, "fact": self._fact,
                "refuted": self._refuted, "cases": self._cases, "knot": self._knot, "rows": self._rows,
                "head count": self._head_count, "parity": self._parity, "solver": self._solver,
                "pigeonhole": self._pigeonhole,
            }.get(kind, self._left if kind in BACKGROUND else self._plain)  # fmt: skip
            tell(passage)
            self._reach(each.literal for each in passage)

    def _plain(self, passage: Passage) -> None:
        if not passage[0].literal:
            return self._clash(passage[0])
        self._infer(passage, self._stale(passage[0].premises))

    def _clash(self, clash: Deduction, also: Sequence[str] = (), note: str = "") -> None:
        roots = self._outline.behind(clash.premises)[0]
        grounds = [*self._stale(clash.premises, True), *also]
        if grounds:
            self._add("but", together(grounds) + note)
        elif roots:
            self._lines[-1][-1] += f", which cannot be{note}"
        else:
            self._write(f"that cannot be{note}")

    def _left(self, passage: Passage) -> None:
        (lit, source, *_), premises = passage[0], [x for each in passage for x in each.premises]
        if source.kind == "value" and lit and self._last.issuperset(premises):
            return  # to rule out all the other values was to say this
        vacant = source.kind != "value" and all(
            self._network.is_last_left(-each, source) for each in premises
        )
        if not lit and vacant and premises:
            grounds = self._stale(premises)
            opening = f"since {together(grounds)}," if 0 < len(grounds) < 3 else "then"
            self._add("but", f"{opening} {self._words.nobody(-premises[0])}")
        elif not lit:
            self._clash(passage[0], [self._law(passage[0])] if source.kind != "value" else [])
        elif len(grounds := self._stale(premises)) > 2 or set(grounds) & set(
            self._say(x.literal for x in passage)
        ):
            self._write(f"by elimination, {self._all(each.literal for each in passage)}")
        else:
            hidden = source.kind != "value" or any(map(self._outline.reason, premises))
            self._infer(passage, grounds, " by elimination" * hidden)

    def _law(self, clash: Deduction) -> str:
        source = clash.source
        if source.clues:
            return self._words.only_one(source)
        return (
            f"no two have the same {source.about}" if clash.premises else f"there are too few {source.about}s"
        )

    def _fact(self, passage: Passage) -> None:
        lit, source, premises, _ = passage[0]
        plain, again = self._words.plain_fact(source.about), source.about == self._fact_in_use
        self._fact_in_use = source.about
        if not lit and plain:
            self._clash(passage[0], [plain])
        elif not lit:
            grounds, cited = self._stale(premises, True), self._words.cite(source.about)
            if not premises:
                self._write(f"{cited} cannot hold")
            else:
                self._add("but", f"{f'{together(grounds)}, which' if grounds else 'that'} breaks {cited}")
        elif again and premises:
            self._infer(passage, self._stale(premises))
        elif plain:
            self._infer(passage, [*self._stale(premises), plain])
        else:
            opening, cited = self._opening(premises, self._stale(premises)), self._words.cite(source.about)
            self._write(f"{opening}by {cited}, {self._all(each.literal for each in passage)}")

    def _rule(self, passage: Passage) -> None:
        premises = [lit for each in passage for lit in each.premises]
        if not passage[0].literal:
            return self._clash(passage[0], note=self._reminder(passage))
        self._infer(passage, self._stale(premises), self._reminder(passage[:1]))

    def _reminder(self, deductions: Iterable[Deduction]) -> str:
        """The rules that the deductions rest on, in brackets, if the reader has not had them."""
        network, rules = self._network, []
        for lit, source, premises, _ in deductions:
            clause = [*[lit] * bool(lit), *(-each for each in premises)] if source.kind == "rule" else []
            heard = [each for each in clause if network.name_of(each) in self._testimony]
            gates = [network.manners[abs(each)][1] for each in clause if abs(each) in network.manners]
            if gates and not heard:
                rules += self._words.rules(
                    source.about, gates[0], any(abs(x) in network.two_sided for x in clause)
                )
            elif heard and not gates and (premises or len(heard) > 1):
                manner = Manner.TELLS_TRUTH if heard[0] > 0 else Manner.LIES
                rules += self._words.rules(source.about, Manner.ALTERNATES if len(heard) > 1 else manner)
        return f" ({'; '.join(rules)})" if rules else ""

    def _statement(self, passage: Passage) -> None:
        lit, source, premises, _ = passage[0]
        network, words = self._network, self._words
        own = next((each for each in premises if network.name_of(each) == source.about), 0)
        others, results = [each for each in premises if each != own], [each.literal for each in passage]
        if not own and not lit:
            return self._write(f"{words.quote(source.about)} can be neither true nor false")
        if not own:
            opening = self._opening(premises, self._stale(premises))
            return self._write(f"{opening}{self._all(results)}{' in any case' * (not premises)}")
        ruled = self._outline.reason(own)
        reasons = ruled.premises if ruled and ruled.source.kind == "rule" else ()
        note, said = self._reminder([ruled] if ruled else []), self._testimony[source.about]
        if not lit:
            return self._belied(passage[0], own, reasons, note)
        clues = list(dict.fromkeys(each.source.about for each in passage))  # of one speaker, and as true
        if self._in_mind(own) and len(clues) == 1:
            return self._infer(passage, self._stale(others))
        opening = self._opening([own], self._stale(reasons))
        if (
            own > 0
            and not others
            and all(each.literal in network.spelled_out(each.source.about) for each in passage)
            and (reasons or ruled)
        ):
            return self._write(f"{opening}{self._all(results)}, as {said.speaker} says{note}")
        verdict, grounds = words.verdict(clues, own > 0), self._stale(others)
        self._write(f"{opening}{verdict}{note}")
        if grounds:
            self._lines[-1][-1] += f", and since {together(grounds)}, {self._all(results)}"
        else:
            self._lines[-1][-1] += f", so {self._all(results)}"
        self._heard[own] = self._sentences

    def _belied(self, clash: Deduction, own: int, reasons: Sequence[int], note: str) -> None:
        """A statement has one truth by its words, and the other by its speaker or by what was found."""
        others, name = [lit for lit in clash.premises if lit != own], clash.source.about
        speaker = self._testimony[name].speaker
        if own in self._last or not self._follows(others) or self._follows([own]):
            if own not in self._last:
                opening = self._opening([own], self._stale(reasons))
                self._write(f"{opening}{self._words.verdict([name], own > 0)}{note}")
            elif others and self._last.issuperset(others):
                return self._add("but", f"since {self._all(others)}, {self._words.verdict([name], own < 0)}")
            self._last = {own}
            return self._add("but", together(self._stale(others, True)) or "by its own words it cannot be")
        opening = self._opening(others, self._stale(others))
        self._write(f"{opening}{self._words.verdict([name], own < 0)}")
        self._last = set()
        habit = f"{speaker} {'tells the truth' if own > 0 else 'lies'}"
        known = habit if self._outline.reason(own) else f"we know that it is {truth(own > 0)}"
        self._lines[-1][-1] += f", but {together(self._stale(reasons, True)) or known}{note}"

    # Passages with branches

    @contextmanager
    def _inside(self, branch: Branch, alias: str, aims: Collection[int] = ()) -> Iterator[list[Passage]]:
        outer = self._outline, self._aliases, self._supposed, self._depth, set(self._found)
        self._outline = Outline(self._network, branch.deductions, aims, self._outline, branch.supposed)
        self._aliases, self._supposed = self._aliases | {branch.supposed[0]: alias}, branch.supposed
        self._depth += 1
        self._reach(branch.supposed)
        yield self._outline.passages
        self._outline, self._aliases, self._supposed, self._depth, self._found = outer
        self._heard, self._last = {}, set()

    def _branch(self, branch: Branch, supposed: str, aims: Collection[int] = ()) -> None:
        """One sentence after "if", or several after "suppose"."""
        line = self._lines[-1]
        self._write(f"suppose {supposed}")
        start = len(line)
        with self._inside(
            branch, supposed if len(branch.supposed) == 1 else self._all(branch.supposed[:1]), aims
        ) as passages:
            self._run(passages)
            if not passages:
                self._write(f"then {self._all(aims)}")
        if line is self._lines[-1] and len(line) == start + 1 and line[-1].startswith("Then "):
            line[-2:] = [f"If {supposed}, then {line[-1].removeprefix('Then ')}"]
        elif line is not self._lines[-1]:
            self._break()

    def _refuted(self, passage: Passage) -> None:
        if self._depth or len(self._lines[-1]) > 1:
            self._break()
        self._branch(passage[0].branches[0], self._words.either([-each.literal for each in passage]))
        self._write(f"so {self._all(each.literal for each in passage)}")

    def _cases(self, passage: Passage) -> None:
        aims, first = [each.literal for each in passage], passage[0]
        options = [branch.supposed[0] for branch in first.branches]
        if len({self._network.names.get(abs(lit), abs(lit)) for lit in options}) > 1 or len(options) < len(
            self._network.values.get(self._network.name_of(options[0]), ())
        ):
            self._write(self._words.either(options))
        cases, alike = [], dict[object, list[Branch]]()
        for branches in zip(*(each.branches for each in passage), strict=True):
            merged = {each.literal: each for branch in branches for each in branch.deductions}
            cases.append(Branch(branches[0].supposed, tuple(merged.values())))
        if len(cases) == 2:
            links, cases = mirrored(self._network, *cases)
            self._links(links)
            if links and links[-1].literal == CLASH:
                return
        for branch in cases:
            alike.setdefault(branch.course, []).append(branch)
        for branches_alike in sorted(alike.values(), key=lambda each: not each[0].fails):
            self._break()
            supposed = self._words.either([branch.supposed[0] for branch in branches_alike])
            self._branch(branches_alike[0], supposed, aims)
        self._break()
        live = sum(not branch.fails for branch in first.branches)
        if not live:
            return self._write("both cases fail" if len(alike) == 2 else "every case fails")
        every = "in every case" + " that can be" * (live < len(options))
        self._write(f"{'either way' if live == 2 else every}, {self._all(aims)}")

    def _links(self, links: Sequence[Link]) -> None:
        for lit, ends, clues, outer in links:
            grounds = self._opening((), self._stale(outer))
            by = f"by {joined([self._words.cite(clue) for clue in clues])}, " if clues else "by the rules, "
            self._write(f"{'but ' * (not lit)}{grounds}{by}{self._words.relation(ends[0], lit or -ends[1])}")

    def _knot(self, passage: Passage) -> None:
        """One clue, with each value of a name that it meets twice."""
        network, words, first = self._network, self._words, passage[0]
        clues = list(dict.fromkeys(each.source.about for each in passage))
        said, pivot = self._testimony.get(clues[0]), network.name_of(first.branches[0].supposed[0])
        mine = [each for each in passage if each.source is first.source]
        premises = [lit for each in passage for lit in each.premises if network.name_of(lit) != pivot]
        opening = self._opening((), self._stale(premises))
        results = [each.literal for each in passage]
        demands: dict[bool | None, list[int]] = {}  # the values, by the truth that the rules then demand
        for branch in (branch for each in mine for branch in each.branches):
            ruled = (each for each in branch.deductions if each.source.kind == "rule")
            clauses = (lit for each in ruled for lit in (each.literal, *(-p for p in each.premises)))
            demand = next((lit > 0 for lit in clauses if network.name_of(lit) == clues[0]), None)
            demands[demand] = list(dict.fromkeys([*demands.get(demand, ()), branch.supposed[0]]))
        note = self._reminder(each for each in within(mine) if each.source.kind == "rule")
        assert said, "only a statement is tied to its speaker"
        if not first.branches[0].fails:
            sides = [f"{truth(bool(demand))} if {words.either(values)}" for demand, values in demands.items()]
            quote = words.quote(*clues)
            return self._write(
                f"{opening}{quote} is {together(sides)}{note}: either way {self._all(results)}"
            )
        name = network.puzzle.names.get(pivot)
        for demand, values in demands.items():
            if demand is None:
                where = f" if {words.either(values)}" * (pivot != clues[0])
                text = f"{words.quote(*clues)} can be neither true nor false{where}"
            elif (
                isinstance(name, Quality)
                and name.owner == said.speaker
                and (role := self._role(name, values))
            ):
                speakers = joined(abridged([self._testimony[clue].speaker for clue in clues]))
                quote = (
                    words.quote(*clues, owned=False)
                    if said.text and demand is next(iter(demands))
                    else "that"
                )
                text = f"{speakers} could not say {quote} as {role}: it would be {truth(not demand)}{note}"
            else:
                habit, belied = "tells the truth" if demand else "lies", words.verdict(clues, not demand)
                text = f"if {words.either(values)}, {said.speaker} {habit}, but {belied}"
            self._write(opening + text)
            opening = note = ""
        if first.literal:
            self._write(f"so {self._all(results)}")

    def _role(self, name: Quality, literals: Sequence[int]) -> str:
        """Such as "a knight or the spy", if the values are nouns."""
        values = {value for lit in literals for value in self._network.left_by(lit)}
        role = self._words.english.value([name], values).removeprefix(f"{name.owner} is ")
        return role if role.startswith(("a ", "an ", "the ")) else ""

    def _rows(self, passage: Passage) -> None:
        words, source = self._words, passage[0].source
        outer = [lit for each in passage for lit in each.premises]
        if grounds := self._stale(outer):
            self._write(f"recall that {together(grounds)}")
        rows: dict[str, list[int]] = {}
        for each in passage:
            (branch,) = each.branches
            found = branch.deductions[-1].premises[: branch.least or None]
            sides = [[lit for lit in found if (lit > 0) is side] for side in (True, False)]
            only = "only " * (0 < branch.least < len(branch.deductions[-1].premises) and len(found) < 4)
            rows.setdefault(only + together([self._tally(side) for side in sides if side]), []).append(
                -each.literal
            )
        note = self._reminder(each for each in within(passage) if each.source.kind == "rule")
        cases = [(words.either(values), outcome) for outcome, values in rows.items()]
        if not source.clues:  # the rows are the values of a number, which the outcome has to match
            self._write("judge the statements for each number")
            cases = [(case, f"it turns out that {outcome}") for case, outcome in cases[:1]] + [
                (words.amounts(values), f"that {outcome}") for outcome, values in list(rows.items())[1:]
            ]
        listed = "; ".join(f"if {case}, {outcome}" for case, outcome in cases)
        self._write(listed + note)
        result = self._all(each.literal for each in passage)
        if source.clues:
            fact = words.plain_fact(source.clues[0]) or f"{words.cite(source.clues[0])} is given"
            self._write(f"but {fact}, so {result}")
        else:
            self._write(f"none of those matches, so {result}")

    def _tally(self, literals: Sequence[int]) -> str:
        names = [self._network.name_of(lit) for lit in literals]
        if not self._testimony.keys() >= set(names):
            return self._all(literals)
        which = f"{numeral(len(names))} statements" if len(names) > 3 else self._words.statements(names)
        return f"{which} {'are' if len(names) > 1 else 'is'} {truth(literals[0] > 0)}"

    def _head_count(self, passage: Passage) -> None:
        lit, source, premises, groups = passage[0]
        words, singles = self._words, [-group.supposed[0] for group in groups if not group.deductions]
        gates = [each for each in premises if self._network.name_of(each) in source.clues]
        groups = groups[: len(groups) - len(singles)]
        told = {each for group in groups if not group.is_plain for each in group.premises}
        if grounds := self._stale(each for each in premises if each not in gates and each not in told):
            self._write(f"recall that {together(grounds)}")
        for group in groups:
            clues, bound = (
                clues_in(group.deductions),
                words.at_least(group.least, [-x for x in group.supposed]),
            )
            if not group.is_plain:
                self._branch(group, self._all(group.supposed))
                self._write(f"so {bound}")
            elif len(group.deductions) == len(clues) == 1 and (plain := words.plain_fact(clues[0])):
                self._write(f"we know that {plain}")
            elif len(clues) > 3 and set(clues) == set(map(self._network.name_of, group.supposed)):
                self._write(f"no two of {words.statements(clues)} agree, so {bound}")
            else:
                by = f"by {joined([words.cite(clue) for clue in clues])}, " if clues else ""
                self._write(self._how(group, clues) + by + bound + self._reminder(group.deductions))
        heads = sum(group.least for group in groups) + sum(
            all(-x not in g.supposed for g in groups) for x in singles
        )
        facts = [
            words.only_one(part)
            if part.kind == "unique"
            else words.plain_fact(part.about) or f"{words.cite(part.about)} holds"
            for part in sorted(source.rests_on, key=lambda part: part.clues)
            if part.about not in self._testimony
        ]
        total = (
            together([*facts, *self._stale(gates, True)]) or f"there are only {numeral(int(source.about))}"
        )
        makes = f"{f'with {self._heads(singles)}, ' if singles else ''}that makes {numeral(heads)}"
        if not lit:
            self._write(f"{makes}, but {total}")
        else:
            self._write(
                f"{f'{makes}, and ' * (heads > 1)}{total}, so {self._all(each.literal for each in passage)}"
            )

    def _how(self, group: Branch, clues: Sequence[str]) -> str:
        """How to see that some statements give a group its bound, where that is not plain."""
        speakers = [self._testimony[clue].speaker for clue in clues if clue in self._testimony]
        if len(speakers) > 2 and group.least > 1:
            return "taking them in pairs, " * (len(speakers) > len(group.supposed))
        return f"whether or not {speakers[0]} lies, " if len(speakers) > 1 == len(set(speakers)) else ""

    def _heads(self, literals: Sequence[int]) -> str:
        """Those who are known to count."""
        network = self._network
        names = [network.name_of(lit) or network.pooled[abs(lit)][0] for lit in literals]
        if self._testimony.keys() >= set(names):
            return self._words.statements(names)
        return joined([getattr(network.puzzle.names[name], "owner", name) for name in names])

    def _parity(self, passage: Passage) -> None:
        lit, _, premises, equations = passage[0]
        words, opening = self._words, self._opening((), self._stale(premises))
        for each in equations:
            (clue,), meaning = clues_in(each.deductions), words.parity(each.supposed, bool(each.least))
            self._write(f"{opening}{words.cite(clue)} means that {meaning}")
            opening = ""
        self._write(f"for all that to hold, {self._all([lit])}" if lit else "those cannot all hold")

    def _pigeonhole(self, passage: Passage) -> None:
        source, words = passage[0].source, self._words
        grounds = self._stale(passage[0].premises)
        grounds += (
            words.plain_fact(clue) or f"{words.cite(clue)} holds"
            for clue in source.clues
            if clue not in self._testimony
        )
        if grounds:
            self._write(together(grounds))
        self._write(source.about)

    def _solver(self, passage: Passage) -> None:
        self._write("the cases from here are too many to list, and the solver finds that each of them fails")
