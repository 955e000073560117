"""Put the deductions of a step into English. Nothing is deduced here."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeAlias

from reason_engine.compile.encoding import Origin
from reason_engine.explaining.deduction import Inference
from reason_engine.explaining.proofs import Branch, Deduction, Proof
from reason_engine.explaining.theory import Theory
from reason_engine.model.formula import TRUE, Is
from reason_engine.text.citations import quoted, rule_for
from reason_engine.text.english import English
from reason_engine.text.words import abridged, counted, joined

_LONG = 40  # deductions in a row; a longer run keeps only its ends
_ENDS = 4
_SHORT = 70  # characters; longer words are quoted only once in a step

Bridges: TypeAlias = Mapping[
    str, Sequence[str]
]  # facts that stand for chains of statements: see `scale.excerpt`
NO_BRIDGES: Bridges = {}


class Narrator:
    """Tells one step. `numbers` has the step that concluded each given name; 0 means that it is assumed."""

    def __init__(
        self, theory: Theory, step: Inference, numbers: Mapping[str, int], bridges: Bridges = NO_BRIDGES
    ) -> None:
        self._bridges, self._english = bridges, English(theory.puzzle)
        self._theory, self._puzzle, self._step, self._numbers = theory, theory.puzzle, step, numbers
        self._cited = set(step.uses)
        self._told: set[object] = set()  # rules and statements that this step has spelled out
        self._last: set[int] = set()  # what the reader has just been told
        self._supposed: list[int] = []
        self._heading = ""

    def step(self, proof: Proof, sentence: int = 0) -> str:
        concluded = {name: self._step.concludes[name] for name in self._step.headline}
        self._heading = _and(abridged(self._english.values(concluded) or self._say([sentence])))
        lines: list[str] = []
        for part in proof:
            if not isinstance(part, Branch):
                lines += self._run(part)
                continue
            lines += self._branch(part, "Suppose", "")
            self._last = {-part.supposed}
            if (
                part.supposed
                and sum(isinstance(each, Branch) for each in proof) + (part is not proof[-1]) > 1
            ):
                lines.append(f"So {joined(self._say([-part.supposed]))}.")
        if lines and " says " in lines[-1]:
            lines[-1] = lines[-1].replace(f", so {self._heading}.", ".")
        given = list(self._step.given)
        plain = f"That is so by {self._steps(given)}." if given else "That holds whatever anyone is."
        return "\n".join([f"{self._capital(self._heading)}.", *(lines or [plain])])

    def story(self, branch: Branch) -> str:
        return "\n".join(self._branch(branch, "", ""))

    def _branch(self, branch: Branch, opening: str, label: str) -> Iterator[str]:
        indent = "  " * bool(label)
        self._supposed.append(branch.supposed)
        start = [f"{opening} {joined(self._say([branch.supposed]))}."] if branch.supposed else []
        self._last = {branch.supposed}
        sentences = self._run(branch.deductions)
        if not (sentences or branch.cases) and branch.end == "arrives":
            sentences = ["That is as claimed."]
        yield from filter(None, [" ".join(start + sentences[:1]), *(indent + each for each in sentences[1:])])
        for number, case in enumerate(branch.cases, 1):
            inner = self._branch(case, f"Case {label}{number}:", f"{label}{number}.")
            yield from (indent + line for line in inner)
        if branch.end == "cut short":
            yield indent + "The cases from here are too many to list. The solver checked each."
        elif branch.cases and not label and branch.end == "fails":
            yield "Both cases fail." if len(branch.cases) == 2 else "Every case fails."
        elif branch.cases and not label:
            opening = "Either way" if len(branch.cases) == 2 else "In every case"
            yield f"{'In every case that does not fail' if _can_fail(branch) else opening}, {self._heading}."
        self._supposed.pop()

    def _run(self, deductions: list[Deduction]) -> list[str]:
        """Sentences for deductions that follow each other."""
        if len(deductions) <= _LONG or len(runs := _alike(deductions[: 2 * _LONG])) < _LONG // 2:
            return self._sentences(deductions)
        opening = [each for run in runs[:_ENDS] for each in run]
        middle, sentences = deductions[len(opening) : -_ENDS], self._sentences(opening)
        used = {origin[:2] for each in middle for origin in each.origins}
        links = sum((kind == "statement") + len(self._bridges.get(name, ())) for kind, name in used)
        reached, self._last = joined(self._say([middle[-1].literal])), {middle[-1].literal}
        bridge = f"It goes on in this way through {counted(links, 'more statement')}, until {reached}."
        return [*sentences, bridge, *self._sentences(deductions[-_ENDS:])]

    def _sentences(self, deductions: list[Deduction]) -> list[str]:
        sentences: list[str] = []
        room = False  # whether the last sentence ends in a truth value, so that its effect can follow
        for run in _alike(deductions):
            literals, (first, origins, premises) = [each.literal for each in run], run[0]
            fresh = [lit for lit in premises if lit not in self._last]
            follows = len(fresh) < len(premises)
            facts = joined([self._quote(name) for kind, name, _ in origins if kind == "fact"])
            rules = list(self._rules(origins, first))
            name = self._theory.names.get(abs(first), "")
            judged = len(run) == 1 and not facts and any(each[:2] == ("statement", name) for each in origins)
            if not first:
                self._contradiction(sentences, fresh, follows, rules, facts)
            elif judged and self._puzzle.testimony[name].text:
                sentences.append(self._judgement(name, first, fresh, follows))
            elif room and follows and not fresh and not facts:
                plain = ", and" if ", so " in sentences[-1] else ", so"
                link = f", and {joined(rules)}, so" if rules else plain
                sentences[-1] += f"{link} {_and(self._say(literals))}"
                name = ""
            else:
                grounds, result = _and([*self._say(fresh, cite=True), *rules]), _and(self._say(literals))
                result = f"by {facts}, {result}" if facts else result
                since = f"Since {grounds}," if follows else f"{grounds}, so"
                opening = since if grounds else "Then" * follows
                sentences.append(self._capital(f"{opening} {result}".lstrip()))
            room, self._last = name in self._puzzle.testimony, set(literals)
        return [f"{sentence}." for sentence in sentences]

    def _contradiction(
        self, sentences: list[str], fresh: list[int], follows: bool, rules: list[str], facts: str
    ) -> None:
        if sentences and follows and not (rules or facts) and fresh in ([], self._supposed[-1:]):
            sentences[-1] += ": a contradiction"
        elif not (grounds := _and([*self._say(fresh, cite=True), *rules])):
            alone = f"That breaks {facts}" if follows else f"Nothing fits {facts}"
            sentences.append(f"{alone}: a contradiction" if facts else "That contradicts itself")
        else:
            sentences.append(f"But {grounds}{f', which breaks {facts}' if facts else ''}: a contradiction")

    def _judgement(self, name: str, lit: int, fresh: list[int], follows: bool) -> str:
        """That a statement's own words show it to be true or false."""
        statement = self._puzzle.testimony[name]
        self._told.add(name)
        since = f", since {_and(self._say(fresh, cite=True))}" if fresh else "" if follows else " in any case"
        if len(fresh) == 1 and self._is_given(fresh[0]) and isinstance(statement.formula, Is):
            since = f" by {self._steps([self._theory.names[abs(fresh[0])]])}"
        words = quoted(self._puzzle, name, statement, with_speaker=False)
        return f"{statement.speaker} says {words}, which is {'then ' * follows}{_truth(lit)}{since}"

    def _quote(self, name: str) -> str:
        if name in self._bridges:
            return f"a chain of {counted(len(self._bridges[name]), 'more statement')}"
        return quoted(self._puzzle, name, self._theory.sources[name])

    def _rules(self, origins: list[Origin], lit: int) -> Iterator[str]:
        """The declarations and rules among the origins. "A knight's statement is true" needs no reminder."""
        for kind, name, rule in origins:
            if kind == "distinct":
                values = next(each.values for each in self._puzzle.attributes if each.name == name)
                full = len(values) == len(self._puzzle.people)
                yield f"each {name} goes to exactly one person" if full else f"no two people share a {name}"
            elif rule:
                words = rule_for(self._puzzle, rule, self._puzzle.testimony[name].speaker)
                plain = words in self._told or (len(rule.being) == 1 and rule.when is TRUE)
                if not (plain and self._theory.names.get(abs(lit)) == name):
                    self._told.add(words)
                    yield words

    def _say(self, literals: Sequence[int], cite: bool = False) -> list[str]:
        """What the literals say. With `cite`, a given value comes with its step."""
        theory, said = self._theory, list[str]()
        values: dict[str, dict[str, set[str]]] = {}  # by where they come from
        for lit in sorted(literals, key=abs):
            name = theory.names.get(abs(lit))
            source = f" ({self._steps([name])})" if name and cite and self._is_given(lit) else ""
            if name is None:
                said.append(f"the sentence is {_truth(lit * theory.sentence)}")
            elif theory.switches.get(name) in self._cited and (
                name not in self._told or len(theory.sources[name].text) < _SHORT
            ):
                self._told.add(name)
                said.append(f"{self._quote(name)} is {_truth(lit)}{source}")
            else:
                left, known = theory.left_by(lit), values.setdefault(source, {})
                known[name] = known.get(name, left) & left
        if len(values) > 3:
            known = {name: left for source, each in values.items() if source for name, left in each.items()}
            values = {"": values.get("", {}), f" ({self._steps(list(known))})": known}
        denied = {theory.wide[-lit] for lit in literals if -lit in theory.wide}
        groups = [(self._english.values(each, denied), source) for source, each in values.items() if each]
        return [*abridged(said), *(_and(abridged(each)) + source for each, source in groups)]

    def _is_given(self, lit: int) -> bool:
        given = self._step.given.get(self._theory.names.get(abs(lit), ""))
        return given is not None and self._theory.left_by(lit).issuperset(given)

    def _steps(self, names: list[str]) -> str:
        numbers = sorted({self._numbers.get(name, 0) for name in names})
        steps = abridged([str(number) for number in numbers if number])
        earlier = [f"step{'s' * (len(steps) > 1)} {joined(steps)}"] if steps else []
        return joined(["assumption"] * (0 in numbers) + earlier)

    def _capital(self, text: str) -> str:
        people = self._theory.people
        named = any(text[:end] in people for end, mark in enumerate(text[:300]) if mark in " ',")
        return text if named else text[0].upper() + text[1:]


def _can_fail(branch: Branch) -> bool:
    return branch.end == "fails" or any(map(_can_fail, branch.cases))


def _truth(lit: int) -> str:
    return "true" if lit > 0 else "false"


def _and(clauses: Sequence[str]) -> str:
    """Clauses in a row. A comma keeps them apart if one has an "and" of its own."""
    crowded = len(clauses) > 1 and any(" and " in clause for clause in clauses)
    return f"{', '.join(clauses[:-1])}, and {clauses[-1]}" if crowded else joined(clauses)


def _alike(deductions: Sequence[Deduction]) -> list[list[Deduction]]:
    """Runs of deductions that have the same reasons."""
    runs = groupby(deductions, lambda each: (not each.literal, each.origins, set(each.premises)))
    return [list(run) for _, run in runs]
