"""Words for the findings of a digest.

A finding that takes several clues is told as a supposition. All its clues but the last lead to some phrases
that the last one is made of, and those break it. So a definition is opened by one level, and only there.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from reason_engine.explaining.digest import Finding
from reason_engine.explaining.steps import Step
from reason_engine.explaining.theory import Theory
from reason_engine.explaining.wording import Wording, together
from reason_engine.model.evaluation import holds
from reason_engine.model.formula import Defined, Formula, Is, Not, names_in, negate
from reason_engine.model.names import Quality
from reason_engine.model.puzzle import Fact, Manner, Statement
from reason_engine.model.rules import Precedence
from reason_engine.queries.verdict import Possible
from reason_engine.sat.mus import core, shrink
from reason_engine.text.phrasing import runs, to_you
from reason_engine.text.words import abridged, joined

_PHRASES = 400  # of one clue, that are tried
_RECALLED = 16  # words; longer givens are cited by their steps
_QUOTED = 2  # of a rulebook's facts, in one sentence
_TOLD = 45  # words, for what a supposition leads to


class Gist:
    def __init__(self, theory: Theory, words: Wording, known: Possible) -> None:
        self._theory, self._words, self._english, self._puzzle = theory, words, words.english, theory.puzzle
        self._known = {**self._puzzle.domains, **known}
        self._found_in: dict[str, int] = {}  # by name: the number of the step
        self._last_rules: list[str] = []

    def steps(self, findings: Sequence[Finding], title: str = "") -> Iterator[Step]:
        """`title` is what to call a sentence that is proved, if it is not to be said."""
        for number, finding in enumerate(findings, 1):
            proved = [title] if title and finding.proved else list(map(self._words.formula, finding.proved))
            found = together([*self._news(finding.concludes), *proved])
            text = self._why(finding, found, title)
            claim = f"{self._words.capital(found)}."
            if len(claim.split()) > 2 * _RECALLED:
                claim = f"That narrows down {joined(abridged(self._subjects(finding.concludes)))}."
            yield Step(finding.concludes, tuple(finding.uses), finding.given, text, claim=claim)
            self._known |= finding.concludes
            self._found_in |= dict.fromkeys(finding.concludes, number)

    def clash(self, clues: Sequence[str]) -> str:
        """How clues clash that are all needed for it."""
        return self._sentences(self._breach([], clues, {}) or [f"{self._grounds(clues, {})} cannot all hold"])

    def _sentences(self, sentences: Sequence[str]) -> str:
        return " ".join(f"{self._words.capital(each)}." for each in sentences)

    def _why(self, finding: Finding, found: str, title: str) -> str:
        theory, name, uses = self._theory, finding.seed, finding.uses
        if finding.parts:
            return "\n".join(self._lines(finding))
        if name in finding.concludes:
            wrong = [value for value in self._known[name] if value not in finding.concludes[name]]
            denial, supposed = theory.among(name, wrong), self._any_of(name, wrong)
        elif finding.proved:
            denial = -theory.encoding.literal(finding.proved[0])
            supposed = "not" if title else self._words.formula(negate(finding.proved[0]))
        else:
            name = next(iter(finding.concludes))
            return self._why(replace(finding, seed=name), found, title)
        premises = {theory.among(*pair): pair[0] for pair in finding.given.items()}
        needed = [theory.items[x] for x in shrink(theory, [denial, *premises], self._switches(uses))]
        if len(needed) == len(uses) > 1:
            kept = shrink(theory, [denial, *self._switches(uses)], list(premises))
            given = {premises[lit]: finding.given[premises[lit]] for lit in kept if premises[lit] != name}
            if breach := self._breach([denial, *kept], uses, given):
                alone = len(finding.concludes) + len(finding.proved) == 1
                ending = f"so {found}" if alone else f"the same reasoning gives this: {found}"
                events = self._events(name) * breach[-1].startswith("that breaks")
                return self._sentences([f"suppose {supposed}{events}", *breach, ending])
        given = {} if len(uses) == 1 and list(finding.given) == [name] else finding.given
        return self._sentences([self._follows(uses, given, found, "by elimination, ") + self._rules(uses)])

    def _lines(self, finding: Finding) -> Iterator[str]:
        """One for each part, with what no later part improves on."""
        for part in finding.parts:
            last = {name: left for name, left in part.concludes.items() if finding.concludes[name] == left}
            found, said = together(self._news(last or part.concludes)), self._theory.sources[part.uses[0]]
            if isinstance(said, Fact) and to_you(found).casefold() == said.text.casefold():
                yield self._sentences([f"we are told that {found}"])
            else:
                yield self._sentences([self._follows(part.uses, {}, found, "") + self._rules(part.uses)])

    def _events(self, name: str) -> str:
        """What is on record about a name's owner. It is built into the rules, so no step cites it."""
        owner = f"{self._subjects([name])[0]} " if name else None
        facts = (each for each in self._puzzle.facts if each.event)
        events = [each.text for each in facts if owner and each.text.startswith(owner)]
        return f" ({'; '.join(events)})" if 0 < len(events) < 3 else ""

    def _rules(self, clues: Sequence[str]) -> str:
        """Who tells the truth, in brackets, if the reader has not had that."""
        speakers = (said.speaker for clue in clues if (said := self._puzzle.testimony.get(clue)))
        rules = [rule for who in speakers for rule in self._words.rules(who, Manner.TELLS_TRUTH, or_not=True)]
        return f" ({'; '.join(rules)})" if rules else ""

    def _breach(self, fixed: list[int], clues: Sequence[str], given: Possible) -> list[str]:
        """Sentences for how all the clues but one lead to phrases that break that one, if they do."""
        theory, options, supposing = self._theory, [], bool(fixed)
        for last in clues:
            rest = [clue for clue in clues if clue != last]
            phrases = self._entailed([*fixed, *self._switches(rest)], self._phrases(last))
            if core(theory, self._switches([last]), list(phrases)) is not None:
                kept = shrink(theory, self._switches([last]), list(phrases))
                said = self._said([phrases[lit] for lit in kept])
                if 0 < len(said.split()) <= _TOLD:
                    is_fact = isinstance(theory.sources[last], Fact)
                    options.append((len(said.split()) + 15 * is_fact, said, last, rest, kept))
        if not options:
            return []
        _, said, last, rest, kept = min(options)
        sentences, denial = list[str](), theory.circuit.any_of(-lit for lit in kept)
        facts = [clue for clue in rest if clue not in self._puzzle.testimony]
        waiting = [clue for clue in rest if clue not in facts]
        while link := next(filter(None, (self._judged(fixed, facts, clue) for clue in waiting)), None):
            clue, lit, needed = link
            waiting.remove(clue)
            fixed, verdict = (
                [*fixed, lit, theory.switches[clue]],
                self._words.verdict([clue], lit == self._true(clue)),
            )
            sentences.append(self._follows(needed, given, verdict, "") + self._cost(fixed, needed, clue))
            given = {}
        needed = [theory.items[x] for x in shrink(theory, [*fixed, denial], self._switches(facts + waiting))]
        sentences.append(self._follows(needed, given, said, ""))
        sentences = ["then " * bool(number or supposing) + each for number, each in enumerate(sentences)]
        source, cited = theory.sources[last], self._words.cite(last)
        if isinstance(source, Fact):
            return [*sentences, f"that breaks {cited}"]
        return [
            *sentences,
            f"but then {source.speaker} could not say {self._quote(last, cited)}{self._rules([last])}",
        ]

    def _true(self, statement: str) -> int:
        return self._theory.encoding.value(statement, "true")

    def _judged(self, fixed: list[int], facts: list[str], clue: str) -> tuple[str, int, list[str]] | None:
        """A statement with the literal of its truth and the facts that decide it, if they do."""
        theory, switches = self._theory, self._switches(facts)
        for lit in (self._true(clue), -self._true(clue)):
            if core(theory, denial := [*fixed, theory.switches[clue], -lit], switches) is not None:
                return clue, lit, [theory.items[each] for each in shrink(theory, denial, switches)]
        return None

    def _cost(self, fixed: list[int], facts: list[str], clue: str) -> str:
        """What a false statement makes of its speaker."""
        speaker, theory = self._puzzle.testimony[clue].speaker, self._theory
        manner = Precedence(self._puzzle.rules).in_force(Manner.TELLS_TRUTH, speaker)
        if self._true(clue) in fixed or len(keys := names_in([manner])) != 1:
            return ""
        fixed, name = [*fixed, *self._switches(facts)], keys[0]
        left = [
            v for v in self._puzzle.domains[name] if theory.solve([*fixed, theory.encoding.value(name, v)])
        ]
        return f", so {self._english.values({name: left})[0]}"

    def _quote(self, clue: str, otherwise: str) -> str:
        return f'"{text}"' if (text := self._theory.sources[clue].text) else otherwise

    def _phrases(self, clue: str) -> list[Formula]:
        """What a clue is made of, and its speaker's manner. If it is one definition, that is opened."""
        source, found, seen = self._theory.sources[clue], list[Formula](), set[int]()
        top = source.formula.part if isinstance(source.formula, Not) else source.formula
        stack = list(top.parts) if isinstance(top, Defined) else [top]
        if isinstance(source, Statement):
            stack += (Precedence(self._puzzle.rules).in_force(manner, source.speaker) for manner in Manner)
        while stack and len(found) < _PHRASES:
            if isinstance(node := stack.pop(), Is | Defined):
                found.append(node)
            elif isinstance(node, Not):
                stack.append(node.part)
            elif id(node.parts) not in seen:
                seen.add(id(node.parts))
                if len(keys := names_in([node])) == 1:
                    found.append(node)
                stack += node.parts[::-1] if len(keys) > 1 else ()
        return found

    def _entailed(self, fixed: list[int], formulas: Sequence[Formula]) -> dict[int, Formula]:
        """Those of the formulas, or of their denials, that follow."""
        theory, literals = self._theory, {self._theory.encoding.literal(each): each for each in formulas}
        theory.solve(fixed)
        model, entailed = theory.model(), dict[int, Formula]()
        left = {
            model[abs(lit)]: each if model[abs(lit)] == lit else Not(each) for lit, each in literals.items()
        }
        while left:
            lit, formula = left.popitem()
            theory.prefer([-each for each in left])
            if theory.solve([*fixed, -lit]):
                model = theory.model()
                left = {each: left[each] for each in left if model[abs(each)] == each}
            else:
                entailed[lit] = formula
        return dict(reversed(entailed.items()))

    def _said(self, formulas: Sequence[Formula]) -> str:
        values, phrases = dict[str, set[str]](), list[tuple[str, str, bool]]()
        for formula in formulas:
            atom = formula.part if isinstance(formula, Not) else formula
            if len(keys := names_in([atom])) == 1 and (not isinstance(atom, Defined) or self._is_pool(atom)):
                name = keys[0]
                left = values.get(name, self._puzzle.domains[name])
                values[name] = {value for value in left if holds(formula, {name: value})}
            elif isinstance(atom, Defined):
                phrases.append((atom.words, atom.denial, atom is formula))
        return together([*self._english.values(values), *self._english.phrases(phrases)])

    def _is_pool(self, phrase: Defined) -> bool:
        return any(phrase.words.split()[-1] in pools for pools in self._english.pools.values())

    def _follows(self, clues: Sequence[str], given: Possible, result: str, otherwise: str) -> str:
        recalled = together(self._english.values(given))
        if recalled and (len(recalled.split()) <= _RECALLED or not self._found_in.keys() >= given.keys()):
            grounds = self._grounds(clues, {})
            return f"since {recalled}, {f'by {grounds}, ' if grounds else ''}{result}"
        return f"by {grounds}, {result}" if (grounds := self._grounds(clues, given)) else otherwise + result

    def _grounds(self, clues: Sequence[str], given: Possible) -> str:
        """The puzzle's own clues in their words, a rulebook's by their lines, and givens by their steps."""
        sources, lines, cited = self._theory.sources, defaultdict(list), list[str]()
        rules = [clue for clue in clues if getattr(sources[clue], "file", "")]
        own = [clue for clue in clues if clue not in rules]
        if len(own) > 3 and self._puzzle.testimony.keys() >= set(own):
            speakers = list(dict.fromkeys(self._puzzle.testimony[clue].speaker for clue in own))
            cited, own = [f"what {joined(speakers)} say"], []
        if rules == self._last_rules and len(rules) > 1:
            cited.append("the same rules")
        else:
            own += (fresh := [clue for clue in rules if clue not in self._words.told][:_QUOTED])
            for clue in (clue for clue in rules if clue not in fresh):
                lines[getattr(sources[clue], "file", "")].append(str(sources[clue].line))
        self._last_rules = rules or self._last_rules
        cited += map(self._words.cite, own)
        cited += (_numbered(f"{file} line", numbers) for file, numbers in lines.items())
        cited += [
            _numbered("step", [str(n) for n in sorted({self._found_in[each] for each in given})])
        ] * bool(given)
        return together(cited)

    def _switches(self, clues: Sequence[str]) -> list[int]:
        return [self._theory.switches[clue] for clue in clues]

    def _subjects(self, names: Collection[str]) -> list[str]:
        return list(dict.fromkeys(getattr(self._puzzle.names[name], "owner", name) for name in names))

    def _any_of(self, name: str, values: Collection[str]) -> str:
        """That the name has one of the values, in words that may take in some that are ruled out."""
        return self._english.value([self._puzzle.names[name]], self._widened(name, values))

    def _widened(self, name: str, values: Collection[str]) -> set[str]:
        meant, gone = self._puzzle.names[name], set(self._puzzle.domains[name]).difference(self._known[name])
        pools = self._english.pools.get(meant.attribute, {}) if isinstance(meant, Quality) else {}
        return set(values).union(*(pools.get(word, ()) for word in self._english.cover(meant, values, gone)))

    def _news(self, concludes: Mapping[str, tuple[str, ...]]) -> list[str]:
        """What is left to each name or what it has lost, whichever is said sooner."""
        told, denied = {}, set[str]()
        for name, left in concludes.items():
            meant, lost = (
                self._puzzle.names[name],
                self._widened(name, set(self._known[name]).difference(left)),
            )
            briefer = len(self._english.cover(meant, lost)) < len(self._english.cover(meant, left))
            told[name] = set(self._puzzle.domains[name]) - lost if briefer else set(left)
            denied |= {name} if briefer else set()
        return self._english.values(told, denied)


def _numbered(noun: str, numbers: Sequence[str]) -> str:
    numbers = [each.removeprefix("from ") for each in runs(list(dict.fromkeys(numbers)))]
    return f"{noun}{'s' * (' ' in joined(numbers))} {joined(numbers)}"
