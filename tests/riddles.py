"""Random puzzles over the whole language, each sentence with its meaning as a plain Python function.

Nothing here comes from the package: it is a second, brute-force reading of docs/language.md.
"""

import random
from functools import cached_property
from itertools import pairwise, product

NAMES = ["Ann", "Ben", "Mary Jo", "Dov", "Eli"]
WORDS = {
    "knight": ("kind", "knight", "knights"),
    "knave": ("kind", "knave", "knaves"),
    "spy": ("kind", "spy", "spies"),
    "thief": ("thief", "true", "thieves"),
    "scout": (None, None, "scouts"),
}
DAYS = ["Monday", "Friday", "Sunday"]
NUMBERS = ["zero", "one", "two", "three", "four", "five", "six"]
MANNERS = {
    "tells the truth": "tell the truth",
    "lies": "lie",
    "may lie": "may lie",
    "alternates": "alternate",
}


class Riddle:
    def __init__(self, seed):
        rng = self.rng = random.Random(seed)
        self.people = NAMES[: rng.choice([1, 2, 2, 3, 3, 3, 4, 5])]
        small = len(self.people) < 4
        self.kinds = ["knight", "knave", "spy"][: rng.choice([2, 3]) if len(self.people) < 5 else 2]
        self.distinct = rng.random() < 0.2 and len(self.people) <= len(self.kinds)
        self.thieves, self.days = small and rng.random() < 0.6, DAYS[: rng.choice([0, 0, 2, 3]) * small]
        self.scouts = rng.sample(self.people, rng.randint(1, len(self.people)))
        self.seating = rng.choice(["circle", "row", "rows of 2"])
        self.words = [*self.kinds, "scout", *["thief"] * self.thieves]
        speakers = rng.choices(self.people, k=rng.randint(0, 4))
        self.said = {p: [f"{p}.{n + 1}" for n in range(speakers.count(p))] for p in self.people}
        self.me = self.this = None
        self.in_rule = True
        self.rules, lines = [], self.declarations()
        lines += self.make_rules()
        self.in_rule = False
        self.facts, self.statements = [], {}
        for _ in range(rng.choice([0, 0, 1, 1, 2])):
            text, meaning = self.sentence(rng.randint(0, 1))
            lines.append(f"({text})." if text.endswith(("lie", "lies", "truth")) else f"{text}.")
            self.facts.append(meaning)
        for index, speaker in enumerate(speakers):
            self.me, self.this = speaker, f"{speaker}.{speakers[: index + 1].count(speaker)}"
            text, self.statements[self.this] = self.sentence(rng.randint(0, 2))
            lines.append(f"{speaker}: {text}.")
        self.me = self.this = None
        self.text = "\n".join(lines) + "\n"

    def declarations(self):
        return [
            f"people: {', '.join(self.people)}",
            f"each has a {'different ' * self.distinct}kind: {', '.join(self.kinds)}",
            *["each may be: thief"] * self.thieves,
            *[f"unknown today: {', '.join(self.days)}"] * bool(self.days),
            f"group scout: {', '.join(self.scouts)}",
            f"seating: {self.seating}",
        ]

    def make_rules(self):
        rng, lines = self.rng, []
        for word in rng.sample([*self.words, *self.people[:1]], rng.randint(1, 2)):
            manner = rng.choice([*MANNERS, "lies", "tells the truth"])
            text, when = self.sentence(0) if rng.random() < 0.25 else ("", lambda w: True)
            if word in self.people:
                line, who = f"{word} {manner}", lambda w, p, word=word: p == word
            else:
                stack = [word, *rng.sample(self.words, rng.random() < 0.2)]
                line = f"{' '.join([*stack[:-1], WORDS[stack[-1]][2]])} {MANNERS[manner]}"
                who = lambda w, p, stack=stack: all(self.has(w, p, each) for each in stack)  # noqa: E731
            lines.append(f"{line} when {text}." if text else f"{line}.")
            self.rules.append((who, when, manner))
        if rng.random() < 0.6:
            manner = rng.choice(["tells the truth", "lies"])
            lines.insert(
                rng.randint(0, len(lines)), f"{rng.choice(['Everyone else', 'Otherwise everyone'])} {manner}."
            )
            self.rules.append((lambda w, p: True, lambda w: True, manner))
        return lines

    # What is so in a world

    def has(self, world, person, word):
        attribute, value, _ = WORDS[word]
        return person in self.scouts if attribute is None else world[f"{person}.{attribute}"] == value

    def first_rule(self, world, person):
        return next(
            (n for n, (who, when, _) in enumerate(self.rules) if who(world, person) and when(world)), None
        )

    def manner(self, world, person):
        return "may lie" if (first := self.first_rule(world, person)) is None else self.rules[first][2]

    def any_values(self):
        domains = {f"{p}.kind": self.kinds for p in self.people} | {"today": self.days or [""]}
        domains |= {f"{p}.thief": ("false", "true")[: 1 + self.thieves] for p in self.people}
        domains |= {name: ("false", "true") for said in self.said.values() for name in said}
        return [dict(zip(domains, values, strict=True)) for values in product(*domains.values())]

    @cached_property
    def ever(self):
        return {(p, self.manner(world, p)) for world in self.any_values() for p in self.people}

    def habit(self, world, person, manner):
        """Where no rule can give someone the manner, it is about what they said."""
        if (person, manner) in self.ever or not self.said[person]:
            return self.manner(world, person) == manner
        return all(self.truths(world, person)) == (manner == "tells the truth")

    def truths(self, world, person):
        return [world[name] == "true" for name in self.said[person]]

    def beside(self, a, b):
        i, j = self.people.index(a), self.people.index(b)
        if self.seating == "rows of 2":
            return i != j and abs(i // 2 - j // 2) <= 1
        return abs(i - j) == 1 or (self.seating == "circle" and i != j and abs(i - j) == len(self.people) - 1)

    def worlds(self):
        domains = {f"{p}.kind": self.kinds for p in self.people}
        domains |= {f"{p}.thief": ("false", "true") for p in self.people if self.thieves}
        domains |= {"today": self.days} if self.days else {}
        domains |= dict.fromkeys(self.statements, ("false", "true"))
        everything = (dict(zip(domains, values, strict=True)) for values in product(*domains.values()))
        return [world for world in everything if self.fits(world)]

    def fits(self, world):
        if self.distinct and len({world[f"{p}.kind"] for p in self.people}) < len(self.people):
            return False
        if any(meaning(world) != (world[name] == "true") for name, meaning in self.statements.items()):
            return False
        for person in self.people:
            said, manner = self.truths(world, person), self.manner(world, person)
            broken = {
                "tells the truth": not all(said),
                "lies": any(said),
                "alternates": any(a == b for a, b in pairwise(said)),
            }
            if broken.get(manner):
                return False
        return all(fact(world) for fact in self.facts)

    # Sentences: each method gives words and a function

    def sentence(self, depth):
        if depth == 0:
            return self.clause()
        parts = [self.sentence(self.rng.randrange(depth)) for _ in range(3)]
        (a, x), (b, y), (c, z) = [(f"({text})", meaning) for text, meaning in parts]
        options = [
            (f"{a} and {b}", lambda w: x(w) and y(w)),
            (f"{a} but {b}", lambda w: x(w) and y(w)),
            (f"{a}, {b}, and {c}", lambda w: x(w) and y(w) and z(w)),
            (f"either {a} or {b}", lambda w: x(w) or y(w)),
            (f"{a} or {b} or {c}", lambda w: x(w) or y(w) or z(w)),
            (f"{a} or {b}, but not both", lambda w: x(w) != y(w)),
            (f"if {a} then {b} or {c}", lambda w: not x(w) or y(w) or z(w)),
            (f"if {a}, {b}", lambda w: not x(w) or y(w)),
            (f"{a} only if {b}", lambda w: not x(w) or y(w)),
            (f"{a} if and only if {b}", lambda w: x(w) == y(w)),
            (f"it is not the case that {a} and {b}", lambda w: not x(w) and y(w)),
            (f"it is false that {a}", lambda w: not x(w)),
        ]
        if not self.in_rule:
            who, find = self.person()

            def would(w):
                allowed = {"tells the truth": x(w), "lies": not x(w)}
                return find(w) is not None and allowed.get(self.manner(w, find(w)), True)

            options += [(f"{who} would say that {a}", would), (f"{who} could say that {a}", would)]
        return self.rng.choice(options)

    def person(self, described=0.2, among=None):
        """The function finds the person, or None if a description fits none or several."""
        if self.rng.random() < described:
            word = self.rng.choice(self.words)

            def find(w):
                found = [p for p in self.people if self.has(w, p, word)]
                return found[0] if len(found) == 1 else None

            return f"the {word}{' person' * (self.rng.random() < 0.2)}", find
        name = self.rng.choice(among or self.people)
        return "I" if name == self.me and self.rng.random() < 0.7 else name, lambda w: name

    def amount(self, universal=True):
        n = self.rng.randint(0, len(self.people) + 1)
        number = self.rng.choice([str(n), NUMBERS[n]])
        options = [
            (f"exactly {number}", lambda k, size: k == n),
            (f"at least {number}", lambda k, size: k >= n),
            (f"at most {number}", lambda k, size: k <= n),
            ("some", lambda k, size: k > 0),
            (self.rng.choice(["no", "none"]), lambda k, size: k == 0),
            ("an odd number", lambda k, size: k % 2 == 1),
            ("an even number", lambda k, size: k % 2 == 0),
        ]
        options += self.rng.sample(
            [
                (f"{self.rng.choice(['only', 'just', 'precisely'])} {number}", lambda k, size: k == n),
                (f"more than {number}", lambda k, size: k > n),
                (f"{self.rng.choice(['fewer', 'less'])} than {number}", lambda k, size: k < n),
                (self.rng.choice([f"{number} or more", f"no fewer than {number}"]), lambda k, size: k >= n),
                (self.rng.choice([f"{number} or fewer", f"no more than {number}"]), lambda k, size: k <= n),
                (f"between {number} and {n + 1}", lambda k, size: n <= k <= n + 1),
            ],
            4,
        )
        shares = [
            (self.rng.choice(["every", "all"]), lambda k, size: k == size),
            (f"all but {number}", lambda k, size: k == size - n),
            (self.rng.choice(["most", "more than half"]), lambda k, size: 2 * k > size),
            ("half", lambda k, size: 2 * k == size),
            ("at least half", lambda k, size: 2 * k >= size),
            ("at most half", lambda k, size: 2 * k <= size),
            ("less than half", lambda k, size: 2 * k < size),
        ]
        return self.rng.choice(options + shares * universal)

    def group(self, among=None):
        rng = self.rng
        words, owner = rng.sample(self.words, rng.choice([1, 1, 2])), rng.choice(self.people)
        fitting = lambda w, people=self.people: [p for p in people if all(self.has(w, p, x) for x in words)]  # noqa: E731
        near = [p for p in self.people if self.beside(owner, p)]
        whose = "my" if owner == self.me else f"{owner}'s"
        options = [
            (rng.choice(["people", "of us", "of the people"]), lambda w: self.people),
            (" ".join([*words[:-1], WORDS[words[-1]][2]]), fitting),
            (f"of the {' '.join(words)} people", fitting),
            (f"of {whose} neighbours", lambda w: near),
            (f"{whose} {' '.join(words)} neighbors", lambda w: fitting(w, near)),
        ]
        if len(among or self.people) > 1:
            listed = rng.sample(among or self.people, rng.randint(2, len(among or self.people)))
            options.append((f"of {', '.join(listed[:-1])} and {listed[-1]}", lambda w: listed))
        return rng.choice(options)

    def quality(self, testimony):
        """The function takes a world and a person. The list holds descriptions that must fit one person."""
        rng, (word, other) = self.rng, self.rng.sample(self.words, 2)
        who, find = self.person()
        options = [
            (f"{rng.choice(['a ', 'the ', '', 'in the '])}{word}", lambda w, p: self.has(w, p, word), []),
            (f"a {word}", lambda w, p: self.has(w, p, word), []),
            (f"a {word} {other}", lambda w, p: self.has(w, p, word) and self.has(w, p, other), []),
            (f"next to {'me' if who == 'I' else who}", lambda w, p: self.beside(p, find(w)), [find]),
        ]
        if testimony:
            options.append(("lying", lambda w, p: not all(self.truths(w, p)), []))
            options.append(("telling the truth", lambda w, p: all(self.truths(w, p)), []))
        return rng.choice(options)

    def predicate(self, testimony, negative=True):
        rng = self.rng
        (a, x, first), (b, y, second) = self.quality(testimony), self.quality(testimony)
        amount, enough = self.amount()
        truth = rng.random() < 0.5

        def makes(w, p):
            return enough(self.truths(w, p).count(truth), len(self.said[p]))

        options = [(f"is {a}", x, first)] * 3 + [
            (f"was {a} or {b}", lambda w, p: x(w, p) or y(w, p), first + second),
            (f"is neither {a} nor {b}", lambda w, p: not (x(w, p) or y(w, p)), first + second),
            (f"makes {amount} {str(truth).lower()} statements", makes, []),
        ]
        if negative:
            denial = rng.choice(["is not", "isn't", "does not have"])
            options.append((f"{denial} {a}", lambda w, p: not x(w, p), first))
            options.append((f"is not {a} or {b}", lambda w, p: not (x(w, p) or y(w, p)), first + second))
        manner = rng.choice(["lies", "tells the truth"])
        if not self.in_rule and all(self.said[p] or (p, manner) in self.ever for p in self.people):
            options.append(
                (f"{rng.choice(['', 'always '])}{manner}", lambda w, p: self.habit(w, p, manner), [])
            )
        return rng.choice(options)

    def clause(self):
        return self.rng.choice([self.of_named, self.of_named, self.of_group, self.of_group, self.other])()

    def of_named(self):
        rng, speakers = self.rng, [p for p in self.people if self.said[p]]
        testimony = bool(speakers) and not self.in_rule and rng.random() < 0.3
        (a, x), (b, y) = (self.person(among=speakers if testimony else None) for _ in "ab")
        said, test, needs = self.predicate(testimony)
        both, quality, quality_needs = self.quality(testimony)
        text, people, test, needs, combine = rng.choice(
            [(f"{a} {said}", [x], test, needs, all)] * 5
            + [
                (f"{rng.choice(['', 'both '])}{a} and {b} {said}", [x, y], test, needs, all),
                (f"{rng.choice(['', 'either '])}{a} or {b} {said}", [x, y], test, needs, any),
                (f"neither {a} nor {b} {said}", [x, y], test, needs, lambda ts: not any(ts)),
                (f"either {a} or {b} {said}, but not both", [x, y], test, needs, lambda ts: sum(ts) == 1),
                (f"{a} and {b} are both {both}", [x, y], quality, quality_needs, all),
                (f"{a} and {b} are not both {both}", [x, y], quality, quality_needs, all),
            ]
        )

        def meaning(w):
            holds = all(find(w) for find in people + needs) and combine([test(w, find(w)) for find in people])
            return holds != (" are not both " in text)

        return text, meaning

    def of_group(self):
        rng, speakers = self.rng, [p for p in self.people if self.said[p]]
        testimony = len(speakers) > 1 and not self.in_rule and rng.random() < 0.3
        (amount, enough), (group, members) = self.amount(), self.group(speakers if testimony else None)
        everybody = lambda w: self.people  # noqa: E731
        near = [p for p in self.people if self.me and self.beside(self.me, p)]
        subject, enough, members = rng.choice(
            [(f"{amount} {group}", enough, members)] * 6
            + [
                (rng.choice(["everyone", "we", "not everyone"]), lambda k, size: k == size, everybody),
                (f"not all {group}", lambda k, size: k == size, members),
                ("someone", lambda k, size: k > 0, everybody),
                (rng.choice(["nobody", "no one"]), lambda k, size: k == 0, everybody),
                *[("both my neighbours", lambda k, size: k == size, lambda w: near)] * bool(self.me),
            ]
        )
        said, test, needs = self.predicate(
            testimony, not subject.startswith(("every", "all", "we", "not", "both"))
        )

        def meaning(w):
            holds = all(f(w) for f in needs) and enough(sum(test(w, p) for p in members(w)), len(members(w)))
            return holds != subject.startswith("not ")

        return f"{subject} {said}", meaning

    def other(self):
        rng = self.rng
        (amount, enough), (some, some_enough) = self.amount(), self.amount(universal=False)
        (g, first), (h, second), (a, x), (b, y) = self.group(), self.group(), self.person(), self.person()
        the, find = self.person(described=1)
        names, owner = (
            rng.sample(self.people, rng.randint(1, min(2, len(self.people)))),
            rng.choice(self.people),
        )
        truth, affirmed, word = rng.choice(["true", "false"]), rng.random() < 0.6, rng.choice(self.words)
        verb, whose = "is" if affirmed else "is not", "my" if owner == self.me else f"{owner}'s"
        every = [name for p in self.people for name in self.said[p]]
        alike = lambda w, same: bool(x(w) and y(w)) and same == (w[f"{x(w)}.kind"] == w[f"{y(w)}.kind"])  # noqa: E731
        tally = lambda w, names: enough(sum(w[name] == truth for name in names), len(names))  # noqa: E731
        options = [
            (
                f"{the} {verb} {' or '.join(names)}",
                lambda w: bool(find(w)) and (find(w) in names) == affirmed,
            ),
            (f"{a} and {b} {rng.choice(['have', 'are', 'are of'])} the same kind", lambda w: alike(w, True)),
            (f"{a} and {b} {rng.choice(['have', 'are of'])} different kinds", lambda w: alike(w, False)),
            (f"there are {some} {g}", lambda w: some_enough(len(first(w)), 0)),
            (f"there is a {word}", lambda w: any(self.has(w, p, word) for p in self.people)),
            (f"there are more {g} than {h}", lambda w: len(first(w)) > len(second(w))),
            (f"there are fewer {g} than {h}", lambda w: len(first(w)) < len(second(w))),
            (
                f"{amount} {rng.choice(['', 'of ', 'of the '])}statements are {truth}",
                lambda w: tally(w, every),
            ),
            (f"{amount} of {whose} statements are {truth}", lambda w: tally(w, self.said[owner])),
        ]
        if self.days:
            days = rng.sample(self.days, rng.randint(1, 2))
            subject = rng.choice(["today", "the today", "it"])
            options += [
                (f"{subject} {verb} {' or '.join(days)}", lambda w: (w["today"] in days) == affirmed)
            ] * 2
        if self.said[owner]:
            n = rng.randrange(len(self.said[owner]))
            which = "" if len(self.said[owner]) == 1 else ["first ", "second ", "3rd ", "fourth "][n]
            options += [
                (f"{whose} {which}statement is {truth}", lambda w: w[self.said[owner][n]] == truth)
            ] * 3
        if this := self.this:
            options.append((f"this statement is {truth}", lambda w: w[this] == truth))
        return rng.choice(options)
