"""A plain simulator of Trouble Brewing, which shares nothing with the rulebook.

Each phase is a function from a town to all that can come of it while the game goes on. `play` follows one
way through at random, and `deals_that_fit` follows every way that agrees with what was seen and said.
"""

import random
from itertools import combinations, permutations, product
from typing import NamedTuple

TOWNSFOLK = (
    "washerwoman", "librarian", "investigator", "chef", "empath", "fortune teller", "undertaker",
    "monk", "ravenkeeper", "virgin", "slayer", "soldier", "mayor",
)  # fmt: skip
OUTSIDERS = ("butler", "drunk", "recluse", "saint")
MINIONS = ("poisoner", "spy", "scarlet woman", "baron")
GOOD, EVIL = (*TOWNSFOLK, *OUTSIDERS), (*MINIONS, "imp")
FINDS = {"washerwoman": TOWNSFOLK, "librarian": OUTSIDERS, "investigator": MINIONS}
SETUP = {5: (1, 0), 6: (1, 1)} | {size: ((size - 4) // 3, (size - 7) % 3) for size in range(7, 16)}
NAMES = "Ann Ben Cy Di Ed Flo Gus Hal Ivy Jo Kim Lou Max Ned Oz".split()


class Town(NamedTuple):
    """Players are seats, from 0. `spent` have used their one shot or been nominated, as their role has it."""

    roles: tuple[str, ...]
    herring: int
    alive: frozenset[int]
    imps: frozenset[int]
    poisoned: int | None = None
    spent: frozenset[int] = frozenset()

    def working(self, player, role):
        return self.roles[player] == role and player not in self.imps and player != self.poisoned

    def living(self, role):
        return [each for each in self.alive - self.imps if self.roles[each] == role]

    def seems(self, player):
        own = "imp" if player in self.imps else self.roles[player]
        return {own, *GOOD * self.working(player, "spy"), *EVIL * self.working(player, "recluse")}

    def seems_evil(self, player):
        either = self.working(player, "spy") or self.working(player, "recluse")
        return {0, 1} if either else {int(self.roles[player] in EVIL)}


class Night(NamedTuple):
    ward: int | None
    victim: int | None
    heir: int | None
    dawn: Town


class Round(NamedTuple):
    """What is public of a night and its day. A deed starts with its kind, and a report with its speaker."""

    victim: int | None
    confessors: set[int]
    reports: list[tuple]
    deeds: list[tuple]


class Game(NamedTuple):
    roles: tuple[str, ...]
    claims: list[str]
    rounds: list[Round]


# The rules


def first_towns(roles, herrings):
    imps, everyone = frozenset([roles.index("imp")]), frozenset(range(len(roles)))
    return [Town(roles, each, everyone, imps) for each in herrings if roles[each] in (*GOOD, "spy")]


def deaths(town, player, by_night):
    """Each heir that the death can make, or None, with the town that it leaves."""
    alive = town.alive - {player}
    ready = [each for each in alive if town.working(each, "scarlet woman") and len(town.alive) >= 5]
    if player not in town.imps:
        heirs = [None, *ready] if "imp" in town.seems(player) else [None]
    elif ready or not by_night:
        heirs = ready or [None]
    else:
        others = alive - town.imps
        heirs = [None, *(x for x in others if town.roles[x] in MINIONS or town.working(x, "recluse"))]
    for heir in heirs:
        if (imps := town.imps | {heir} - {None}) & alive:
            yield heir, town._replace(alive=alive, imps=imps)


def nights(town, number):
    seats, monks = range(len(town.roles)), town.living("monk")
    wards = [each for each in seats if each not in monks] if monks and number > 1 else [None]
    for poisoned, ward in product([None, *seats] if town.living("poisoner") else [None], wards):
        dusk = town._replace(poisoned=poisoned)
        safe = {each for each in seats if dusk.working(each, "soldier")}
        safe |= {ward for monk in monks if monk != poisoned}
        victims = {
            target if number > 1 and imp != poisoned and target in town.alive - safe else None
            for imp in town.imps & town.alive
            for target in seats
        }
        if None in victims:
            yield Night(ward, None, None, dusk)
        for victim in sorted(victims - {None}):
            for heir, dawn in deaths(dusk, victim, by_night=True):
                yield Night(
                    ward, victim, heir, dawn if dawn.living("poisoner") else dawn._replace(poisoned=None)
                )


def after(town, kind, player, target=None):
    """The towns that a deed of the day can leave. There are none if it cannot have gone that way."""
    dead = player
    if kind != "executed":
        holder, role = (player, "slayer") if "shot" in kind else (target, "virgin")
        works = town.working(holder, role) and holder not in town.spent
        town = town._replace(spent=town.spent | {holder}) if town.roles[holder] == role else town
        dead, marked = (target, {"imp"}) if "shot" in kind else (player, set(TOWNSFOLK))
        if kind in ("shot in vain", "nominated"):
            return [] if works and town.seems(dead) <= marked else [town]
        if not (works and town.seems(dead) & marked):
            return []
    if town.working(dead, "saint"):
        return []
    return [left for _, left in deaths(town, dead, by_night=False)]


def can_report(night, executed, player, kind, *told):
    town = night.dawn
    role, seats = town.roles[player], len(town.roles)
    awake = player in town.alive
    if role == "drunk":
        return True
    match kind, *told:
        case "protected", ward:
            return role == "monk" and ward == night.ward
        case "found", first, second, found:
            due, right = found in FINDS.get(role, ()), found in town.seems(first) | town.seems(second)
        case ("no outsiders",):
            due, right = role == "librarian", all(town.seems(x) - set(OUTSIDERS) for x in range(seats))
        case "pairs", count:
            sides = [town.seems_evil(each) for each in range(seats)]
            pairs = [{a * b for a in sides[each - 1] for b in sides[each]} for each in range(seats)]
            due, right = role == "chef", count in map(sum, product(*pairs))
        case "sensed", count:
            others = [seat for step in range(1, seats) if (seat := (player + step) % seats) in town.alive]
            sides = town.seems_evil(others[0]), town.seems_evil(others[-1])
            due, right = role == "empath" and awake, count in map(sum, product(*sides))
        case "yes", *pair:
            due = role == "fortune teller" and awake
            right = any("imp" in town.seems(each) or each == town.herring for each in pair)
        case "no", *pair:
            due = role == "fortune teller" and awake
            right = all(town.seems(each) != {"imp"} and each != town.herring for each in pair)
        case "saw", other, seen:
            due = role == "undertaker" and awake and other == executed
            due, right = due or (role == "ravenkeeper" and player == night.victim), seen in town.seems(other)
    return due and (right or player == town.poisoned)


def is_dealt(roles):
    minions, outsiders = SETUP[len(roles)]
    counts = [sum(role in kind for role in roles) for kind in (MINIONS, OUTSIDERS, ["imp"])]
    return len(set(roles)) == len(roles) and counts == [minions, outsiders + 2 * ("baron" in roles), 1]


def executed_in(deeds):
    return next((player for kind, player, *_ in deeds if kind.startswith("executed")), None)


# One game

_LIVELY = {"recluse", "spy", "scarlet woman", "poisoner", "slayer", "virgin", "undertaker", "fortune teller"}


def _deal(rng, size):
    """The roles with the most rules come up most often."""

    def draw(roles, count):
        return sorted(roles, key=lambda role: rng.random() / (2.5 if role in _LIVELY else 1))[:count]

    minions = draw(MINIONS, SETUP[size][0])
    roles = ["imp", *minions, *draw(OUTSIDERS, SETUP[size][1] + 2 * ("baron" in minions))]
    roles += draw(TOWNSFOLK, size - len(roles))
    return tuple(rng.sample(roles, size))


def _reports(role, seats, number):
    """All that one who claims a role might say of a night, true or not."""
    pairs = list(combinations(seats, 2))
    if role in FINDS and number == 1:
        found = [("found", *pair, each) for pair in pairs for each in FINDS[role]]
        return found + [("no outsiders",)] * len(pairs) * (role == "librarian")
    if role in ("undertaker", "ravenkeeper") and number > 1:
        return [("saw", *each) for each in product(seats, GOOD + EVIL * 3)]
    return {
        "chef": [("pairs", count) for count in range(3) if number == 1],
        "empath": [("sensed", count) for count in range(3)],
        "fortune teller": [(answer, *pair) for answer in ("yes", "no") for pair in pairs],
        "monk": [("protected", each) for each in seats if number > 1],
    }.get(role, [])


def _report(rng, night, number, executed, player, claim):
    """The Drunk and the evil mostly speak when their role would, and now and then out of turn."""
    town = night.dawn
    options = _reports(claim, range(len(town.roles)), number)
    if town.roles[player] not in GOOD or town.roles[player] == "drunk":
        if rng.random() < 0.1:
            options = _reports(rng.choice(TOWNSFOLK), range(len(town.roles)), number)
            return rng.choice(options) if options else None
        roles = tuple(claim if seat == player else role for seat, role in enumerate(town.roles))
        ward = rng.choice(sorted(town.alive - {player})) if player in {*town.alive, night.victim} else None
        night = night._replace(ward=ward, dawn=town._replace(roles=roles, poisoned=player))
    options = [each for each in options if can_report(night, executed, player, *each)]
    return rng.choice(options) if options else None


def _day(rng, town, claims):
    deeds = []

    def attempt(kinds, *players):
        nonlocal town
        if ways := [(kind, left) for kind in kinds for left in after(town, kind, *players)]:
            kind, left = rng.choice(ways)
            if len(left.alive) > 2:
                town = left
                deeds.append((kind, *players))

    def someone(but=None):
        others = sorted(town.alive - {but})
        lively = [each in town.imps or town.roles[each] in ("recluse", "spy") for each in others]
        return rng.choices(others, [1 + 2 * each for each in lively])[0]

    for player, claim in enumerate(claims):
        if claim == "slayer" and player in town.alive and rng.random() < 0.6:
            attempt(["shot dead", "shot in vain"], player, someone(player))
    for player, claim in enumerate(claims):
        if claim == "virgin" and player in town.alive and executed_in(deeds) is None and rng.random() < 0.6:
            attempt(["nominated", "executed for nominating"], someone(player), player)
    if executed_in(deeds) is None and rng.random() < 0.6:
        attempt(["executed"], someone())
    return town, deeds


def play(seed, size, length):
    """A game of `length` nights, or fewer if it would be won by numbers."""
    rng = random.Random(seed)
    roles = _deal(rng, size)
    spare = [role for role in TOWNSFOLK if role not in roles]
    bluffs = [role for role in GOOD if role != "drunk"] + spare
    claims = [rng.choice(bluffs if role in EVIL else spare if role == "drunk" else [role]) for role in roles]
    town, rounds = rng.choice(first_towns(roles, range(size))), []
    for number in range(1, length + 1):
        if not (ways := [each for each in nights(town, number) if len(each.dawn.alive) > 2]):
            break
        night, executed = rng.choice(ways), executed_in(rounds[-1].deeds) if rounds else None
        said = (
            (seat, _report(rng, night, number, executed, seat, claim)) for seat, claim in enumerate(claims)
        )
        reports = [(seat, *report) for seat, report in said if report]
        confessors = {
            seat
            for seat, role in enumerate(roles)
            if (seat == night.heir if role in GOOD else number > 1 and rng.random() < 0.05)
        }
        town, deeds = _day(rng, night.dawn, claims)
        rounds.append(Round(night.victim, confessors, reports, deeds))
    return Game(roles, claims, rounds)


_WORDS = {
    "found": "I learned that {0} or {1} is the {2}.",
    "no outsiders": "I learned that there are no outsiders.",
    "pairs": "I learned that the count of evil pairs is {count}.",
    "sensed": "I sensed {count} on night {number}.",
    "yes": "I got a yes for {0} and {1} on night {number}.",
    "no": "I got a no for {0} and {1} on night {number}.",
    "saw": "I saw {0} as the {1} on night {number}.",
    "protected": "I protected {0} on night {number}.",
    "died": "{0} died on night {number}.",
    "confessed": "{0} reported becoming the Imp on night {number}.",
    "shot dead": "{0} shot {1} dead on day {number}.",
    "shot in vain": "{0} shot {1} in vain on day {number}.",
    "nominated": "{0} nominated {1} on day {number}.",
    "executed for nominating": "{0} was executed for nominating {1} on day {number}.",
    "executed": "{0} was executed on day {number}.",
}


def written(game):
    """The game as a `.puzzle` file."""

    def sentence(number, kind, *parts):
        words = [each.title() if isinstance(each, str) else NAMES[each] for each in parts]
        return _WORDS[kind].format(*words, number=number, count=parts and parts[0])

    names = NAMES[: len(game.roles)]
    lines = [
        f"{name}: I claim to be the {claim.title()}." for name, claim in zip(names, game.claims, strict=True)
    ]
    for number, (victim, confessors, reports, deeds) in enumerate(game.rounds, 1):
        for seat, *report in reports:
            lines[seat] += " " + sentence(number, *report)
        events = [("died", victim)] * (victim is not None) + [
            ("confessed", each) for each in sorted(confessors)
        ]
        lines += [sentence(number, *event) for event in events + deeds]
    head = ["use clocktower", f"people: {', '.join(names)}", f"list night: 1 to {len(game.rounds)}"]
    return "\n".join([*head, *lines, ""])


# Every game


def _deals(claims):
    seats, minions = range(len(claims)), SETUP[len(claims)][0]
    for evil, chosen in product(permutations(seats, minions + 1), combinations(MINIONS, minions)):
        hidden = dict(zip(evil, ("imp", *chosen), strict=True))
        roles = tuple(hidden.get(seat, claim) for seat, claim in enumerate(claims))
        yield roles
        for seat in set(seats) - set(evil):
            if claims[seat] in TOWNSFOLK and claims[seat] not in (others := roles[:seat] + roles[seat + 1 :]):
                yield (*others[:seat], "drunk", *others[seat:])


def _fits(roles, rounds):
    good = {seat for seat, role in enumerate(roles) if role in GOOD}
    herrings = range(len(roles)) if "fortune teller" in roles else [min(good)]
    towns, executed = set(first_towns(roles, herrings)), None
    for number, (victim, confessors, reports, deeds) in enumerate(rounds, 1):
        towns = {
            night.dawn
            for town in {each._replace(poisoned=None) for each in towns}
            for night in nights(town, number)
            if night.victim == victim and {night.heir} & good == confessors & good
            if all(can_report(night, executed, *report) for report in reports if report[0] in good)
        }
        for deed in deeds:
            towns = {left for town in towns for left in after(town, *deed)}
        executed = executed_in(deeds)
    return bool(towns)


def deals_that_fit(game):
    """The starting roles of every game that would look the same."""
    return {roles for roles in _deals(game.claims) if is_dealt(roles) and _fits(roles, game.rounds)}
