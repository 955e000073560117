"""Words for literals, clues and rules. A long clue is quoted once, and a rule is given once."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeAlias

from reason_engine.errors import LimitError
from reason_engine.explaining.network import Network, Source
from reason_engine.model.formula import FALSE, TRUE, Count, Defined, Formula, Is, Not
from reason_engine.model.names import Quality, Turn, key
from reason_engine.model.puzzle import TRUTH_VALUES, Manner, Rule, Statement, citable
from reason_engine.text.citations import in_a_sentence, named, place_of, rule_for
from reason_engine.text.english import numeral
from reason_engine.text.formulas import sentence
from reason_engine.text.words import abridged, counted, joined

Bridges: TypeAlias = Mapping[str, Sequence[str]]  # facts that stand for chains: see `scale.excerpt`

_SHORT = 5  # words; to say so few again is kinder than to point back at them
_CUSTOMS = {"knight": Manner.TELLS_TRUTH, "knave": Manner.LIES, "liar": Manner.LIES}
_COMPOUND = re.compile(r"(?i)[,;:(]|\b(if|unless|when|whenever|or|and|but)\b")


class Wording:
    def __init__(self, network: Network, bridges: Bridges) -> None:
        puzzle = network.puzzle
        self._network, self._puzzle, self._bridges, self._clues = network, puzzle, bridges, citable(puzzle)
        self.english, self.told = network.english, set[str]()
        self._proper = {word for text in puzzle.people for word in re.findall(r"\w+", text)[:1]}
        self._proper |= {value for each in puzzle.attributes + puzzle.unknowns for value in each.values}

    def capital(self, text: str) -> str:
        first = re.match(r"\w*", text)
        is_name = first and first[0] in self._proper and text.startswith(self._puzzle.people)
        return text if is_name else text[:1].upper() + text[1:]

    def say(self, literals: Iterable[int]) -> list[str]:
        """Clauses that say that all the literals hold."""
        network, testimony = self._network, self._puzzle.testimony
        values, truths, others = dict[str, set[str]](), dict[bool, list[str]](), list[str]()
        phrases = list[tuple[str, str, bool]]()
        for lit in sorted(set(literals), key=abs):
            if (name := network.names.get(abs(lit), "")) in testimony:
                truths.setdefault(lit > 0, []).append(name)
            elif name and (both := values.get(name, left := network.left_by(lit)) & left):
                values[name] = both
            elif name:  # a clash is on its way
                others += self.say([lit])
            elif abs(lit) in network.pooled:
                name, pool = network.pooled[abs(lit)]
                left = {value for value in network.domains[name] if (value in pool) == (lit > 0)}
                values[name] = values.get(name, left) & left
            elif (
                isinstance(phrase := network.formulas[abs(lit)], Defined) and abs(lit) not in network.manners
            ):
                phrases.append((phrase.words, phrase.denial, lit > 0))
            else:
                others.append(self._unnamed(lit))
        others += [self._number(name, values.pop(name)) for name in network.numbers if name in values]
        said = self.english.values(values) + self.english.phrases(phrases)
        return abridged([*said, *(self.verdict(names, true) for true, names in truths.items()), *others])

    def claim(self, possible: Mapping[str, Collection[str]], literals: Sequence[int] = ()) -> str:
        """A sentence for the most telling of these values, or with none for the literals."""
        found = {name: values for name, values in possible.items() if name not in self._puzzle.testimony}
        settled = {name: values for name, values in found.items() if len(values) == 1}
        said = abridged(self.english.values(settled or found or possible), 6) or self.say(literals)
        return f"{self.capital(together(said))}." if said else ""

    def either(self, literals: Sequence[int]) -> str:
        """That one of the literals holds."""
        network = self._network
        names = {network.names.get(abs(lit), "") for lit in literals}
        if len(literals) > 1 and len(names) == 1 and (name := min(names)):
            left = {value for lit in literals for value in network.left_by(lit)}
            return (
                self._number(name, left) if name in network.numbers else self.english.values({name: left})[0]
            )
        owners, rest = self._alike(literals)
        return joined(owners, "or") + rest if rest else joined([self.say([lit])[0] for lit in literals], "or")

    def amounts(self, literals: Sequence[int]) -> str:
        """Some values of a number that has just been spoken of."""
        totals = sorted(int(value) for lit in literals for value in self._network.left_by(lit))
        return f"the number is {joined([numeral(total) for total in totals], 'or')}"

    def at_least(self, least: int, literals: Sequence[int]) -> str:
        names, (owners, rest) = [self._network.name_of(lit) for lit in literals], self._alike(literals)
        if least == 1 and len(literals) < 4:
            return self.either(literals)
        if self._puzzle.testimony.keys() >= set(names) and len({lit > 0 for lit in literals}) == 1:
            most = numeral(len(literals) - least)
            return f"at most {most} of {self.statements(names)} can be {truth(literals[0] < 0)}"
        if rest and (plural := self.say(literals)[0]).startswith(owners[0]):
            return f"at least {numeral(least)} of {plural if least > 1 else joined(owners) + rest}"
        return f"at least {numeral(least)} of these hold: {'; '.join(self.say([lit])[0] for lit in literals)}"

    def _alike(self, literals: Sequence[int]) -> tuple[list[str], str]:
        """The people that the literals are about, and what each says of its person, if that is the same."""
        network, owners, rests = self._network, [], set[str]()
        for lit in sorted(literals, key=abs):
            name = self._puzzle.names.get(network.name_of(lit) or network.pooled.get(abs(lit), [""])[0])
            if not isinstance(name, Quality):
                return [], ""
            owners.append(name.owner)
            rests.add(self.say([lit])[0].removeprefix(name.owner))
        return owners, min(rests) if len(rests) == 1 and min(rests).startswith(" ") else ""

    def parity(self, variables: Sequence[int], odd: bool) -> str:
        if len(variables) == 2:
            return self.relation(variables[0], -variables[1] if odd else variables[1])
        if len(variables) == 1:
            return self.say([variables[0] if odd else -variables[0]])[0]
        return self.formula(
            Count(tuple(map(self._network.formula, variables)), range(odd, len(variables) + 1, 2))
        )

    def formula(self, formula: Formula) -> str:
        if isinstance(formula, Defined):
            return formula.words
        if isinstance(formula, Not) and isinstance(formula.part, Defined):
            return formula.part.denial
        if isinstance(formula, Not) and (said := self.formula(formula.part)).startswith("exactly "):
            return f"not {said}"
        try:
            return sentence(self.english, formula)
        except LimitError:
            assert isinstance(formula, Count)
            totals = joined([numeral(n) for n in range(len(formula.parts) + 1) if n in formula.totals], "or")
            return f"{totals} of these hold: {'; '.join(map(self.formula, formula.parts))}"

    def verdict(self, names: Sequence[str], true: bool) -> str:
        """That these statements are true, or false."""
        texts = {self._puzzle.testimony[name].text for name in names}
        if len(names) == 1 or (len(texts) == 1 and all(texts) and self.told.isdisjoint(names)):
            return f"{self.quote(*names)} is {truth(true)}"
        alone = len({self._puzzle.testimony[name].speaker for name in names}) == 1
        quoted = len(names) < (8 if alone else 4) and not self.told.issuperset(names)
        if not quoted or not all(texts):
            return f"{self.statements(names)} are {truth(true)}"
        speakers = ["", *(self._puzzle.testimony[name].speaker for name in names)]
        quotes = [self.quote(name, owned=speakers[n] != speakers[n + 1]) for n, name in enumerate(names)]
        return f"{joined(quotes)} are {truth(true)}"

    def statements(self, names: Sequence[str]) -> str:
        return named(self._puzzle, names)

    def quote(self, *names: str, owned: bool = True) -> str:
        """Statements that have the same words, with their speakers unless those have just been named."""
        said = [self._puzzle.testimony[name] for name in names]
        text, again = said[0].text, self.told.issuperset(names)
        self.told.update(names)
        sole = key(said[0].speaker, 2) not in self._puzzle.testimony
        if not text or (again and owned and (sole or len(text.split()) > _SHORT)):
            return self.statements(names)
        owners = joined(abridged(list(dict.fromkeys(each.speaker for each in said))))
        return f'{owners}\'s "{text}"' if owned else f'"{text}"'

    def cite(self, clue: str) -> str:
        """A clue as a noun."""
        source = self._clues[clue]
        if isinstance(source, Statement):
            return self.quote(clue)
        if clue in self._bridges:
            return f"a chain of {counted(len(self._bridges[clue]), 'more statement')}"
        again, words = clue in self.told, source.text.split()
        self.told.add(clue)
        if not words:
            return clue
        if again and len(words) > 3 * _SHORT:
            return f'"{" ".join(words[:_SHORT]).rstrip(",")} ..."'
        return f'"{source.text}"' + (f" ({place_of(source)})" if source.file and not again else "")

    def plain_fact(self, clue: str) -> str:
        """A fact as a clause, if it is simple enough to stand in a sentence as it is."""
        fact = self._clues[clue]
        if isinstance(fact, Statement) or not fact.text or fact.file:
            return ""
        listed = re.sub(r"\bof (\w+, )*\w+,? and \w+", "", fact.text)
        return "" if _COMPOUND.search(listed) else in_a_sentence(fact.text, self._proper)

    def rules(self, speaker: str, manner: Manner, or_not: bool = False) -> list[str]:
        """The rules that may give the speaker this manner, unless they have been given or go without saying.

        With `or_not`, the rules that give the other manner will do, if they are not for all the rest.
        """
        rules = [self._puzzle.rules[index] for index in self._network.precedence.indexes(speaker)]
        if or_not and not rules[-1].being and rules[-1].when is TRUE:
            manner = rules[0].manner
        kept = [rule for rule in rules if rule.manner is manner and not self._is_customary(rule)]
        fresh = [words for rule in kept if (words := rule_for(self._puzzle, rule, speaker)) not in self.told]
        self.told.update(fresh)
        return fresh

    def _is_customary(self, rule: Rule) -> bool:
        """Whether anyone would expect the rule, or it only says that those who are not liars do not lie."""
        if rule.when is not TRUE or rule.people is not None or len(rule.being) > 1:
            return False
        if rule.being:
            name, value = rule.being[0]
            return _CUSTOMS.get(name if value == "true" else value) is rule.manner
        others = [each for each in self._puzzle.rules if each is not rule]
        return bool(others) and all(each.being and self._is_customary(each) for each in others)

    def _number(self, name: str, values: Collection[str]) -> str:
        parts = tuple(map(self._network.formula, self._network.numbers[name]))
        totals = sorted(map(int, values))
        if totals == [0]:
            return (
                self.formula(Count(parts, range(1, 2)))
                .replace("exactly one of", "none of")
                .replace("exactly one", "no")
            )
        if len(totals) == 1 or (
            totals == [*range(totals[0], totals[-1] + 1)] and totals[0] * (len(parts) - totals[-1]) == 0
        ):
            return self.formula(Count(parts, range(totals[0], totals[-1] + 1)))
        return self.formula(Count(parts, range(2, 3))).replace(
            "exactly two", joined([numeral(n) for n in totals], "or")
        )

    def relation(self, first: int, second: int) -> str:
        """That two literals are both true or both false."""
        network, same = self._network, (first > 0) == (second > 0)
        keys = [network.name_of(lit) for lit in (first, second)]
        match [self._puzzle.names.get(each) for each in keys]:
            case [Turn(), Turn()]:
                return f"{self.statements(keys)} are {'both true or both false' if same else 'opposites'}"
            case [Quality() as a, Quality() as b] if a.attribute == b.attribute:
                if len(domain := network.domains[a.key]) == 2 and domain != TRUTH_VALUES:
                    return self.english.alike(a.owner, b.owner, a.attribute, same)
        return f"{self.say([second])[0]} just when {self.say([first])[0]}"

    def nobody(self, lit: int) -> str:
        """That nobody has the value that a literal gives to someone."""
        clause, name = self.say([lit])[0], self._puzzle.names[self._network.name_of(lit)]
        if isinstance(name, Quality):
            return "nobody" + clause.removeprefix(name.owner)
        return "no statement is " + truth(lit > 0) if isinstance(name, Turn) else "none is left"

    def only_one(self, source: Source) -> str:
        """What a fact says that makes something unique."""
        atom = self._network.formula(next(t for t in self._network.tallies if t.source is source).literals[0])
        if isinstance(atom, Is) and isinstance(name := self._puzzle.names[atom.name], Quality):
            word = name.attribute if self._network.domains[atom.name] == TRUTH_VALUES else atom.value
            if self.english.puzzle.vocabulary.leads.get(word) == "is the":
                return f"there is just one {word}"
        return self.plain_fact(source.about) or f"{self.cite(source.about)} holds"

    def _unnamed(self, lit: int) -> str:
        network = self._network
        if abs(lit) in network.manners:
            speaker, manner = network.manners[abs(lit)]
            if lit > 0:
                return f"{speaker} {manner.value}"
            others = [
                m for m in Manner if m is not manner and network.precedence.in_force(m, speaker) is not FALSE
            ]
            if others == [Manner.MAY_LIE] or abs(lit) in network.two_sided:
                return f"{speaker} {others[0].value}"
            return f"{speaker} is not one who {manner.value}"
        if words := network.asked.get(abs(lit)):
            return f"{words} is {truth(lit > 0)}"
        return self.formula(network.formula(lit))


def truth(true: bool) -> str:
    return "true" if true else "false"


def together(clauses: Sequence[str]) -> str:
    """Clauses in a row. A comma keeps them apart if one has an "and" or an "or" of its own."""
    crowded = len(clauses) > 1 and any(" and " in clause or " or " in clause for clause in clauses[:-1])
    return f"{', '.join(clauses[:-1])}, and {clauses[-1]}" if crowded else joined(clauses)
