"""The kinds of puzzle that can be generated: their rules, a random solution, and their English."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, TypeAlias

from reason_engine.encoders.contest.logic import WEEKDAYS
from reason_engine.encoders.render.answers import roll_call
from reason_engine.model.formula import World
from reason_engine.model.names import key
from reason_engine.text.words import NUMBERS, joined

KindName: TypeAlias = Literal["knights", "spies", "detective", "werewolf"]

_HOMES = (
    "Everyone in {} is a knight or a knave.",
    "You visit {} that is home to knights and knaves.",
    "Only knights and knaves live in {}.",
)
_CUSTOMS = (
    "Knights always tell the truth, and knaves always lie.",
    "Knaves always lie, and knights never lie.",
    "A knight always tells the truth, and a knave always lies.",
)


@dataclass(frozen=True)
class Kind:
    """`header` is the `.puzzle` text between the people and the testimony; `setting` is that in prose.

    {} in the setting stands for a place.
    """

    header: str
    setting: str
    closing: str
    world: dict[str, str]  # the planted values, with seat numbers for names
    attribute: str  # the one that decides who lies
    honest: str
    liar: str | None = None  # anyone who is neither may lie
    choices: int = 6  # claims to choose among for balance
    drafts: int = 1  # and whole testimonies, where there are so few sentences that their combinations tell


def plant(name: KindName, rng: Random, people: int, wolves: int | None, balanced: bool) -> Kind:
    seats = range(people)
    if name == "werewolf":
        pack = rng.sample(seats, wolves or max(1, people // 4))
        count = _exactly(len(pack), "wolf", "wolves")
        return Kind(
            f"each has a role: villager, wolf\n\nVillagers tell the truth. Wolves may lie.\n{count}.",
            "In {}, everyone is a villager or a wolf. Villagers always tell the truth, and wolves may say "
            f"anything. {count} among those whom you meet.",
            "Who is a villager and who is a wolf?",
            {key(str(seat), "role"): "wolf" if seat in pack else "villager" for seat in seats},
            "role",
            "villager",
        )
    if name == "detective":
        # A liar can clear only the culprit, so many liars stand out, or else make the culprit stand out.
        most = max(1, people // (3 if balanced else 2))
        culprit, liars = rng.randrange(people), rng.sample(seats, rng.randint(1, most))
        count = _exactly(len(liars), "liar", "liars")
        world = {key(str(seat), "guilty"): str(seat == culprit).lower() for seat in seats}
        world |= {key(str(seat), "liar"): str(seat in liars).lower() for seat in seats}
        return Kind(
            f"each may be: guilty, liar\nunknown weekday/today: {', '.join(WEEKDAYS)}\n\n"
            f"Liars lie. Everyone else tells the truth.\nExactly one person is guilty.\n{count}.",
            f"There has been a theft in {{}}. Exactly one of those whom you meet is guilty. "
            f"{count} among them: a liar says only false things, and everyone else only true things.",
            "Who is guilty, who is a liar, and what day is it?",
            world | {"weekday": rng.choice(WEEKDAYS)},
            "liar",
            "false",
            "true",
            choices=10,
            drafts=6,
        )
    world = {key(str(seat), "kind"): rng.choice(("knight", "knave")) for seat in seats}
    if name == "knights":
        setting = f"{rng.choice(_HOMES)} {rng.choice(_CUSTOMS)}"
        header = "each has a kind: knight, knave\n\nKnights tell the truth. Knaves lie."
        return Kind(
            header,
            setting,
            "Who is a knight and who is a knave?",
            world,
            "kind",
            "knight",
            "knave",
            choices=2,
        )
    spies = rng.sample(seats, 1 + people // 20)
    count = _exactly(len(spies), "spy", "spies")
    return Kind(
        f"each has a kind: knight, knave, spy\n\n"
        f"Knights tell the truth. Knaves lie. Spies may lie.\n{count}.",
        "Everyone in {} is a knight, a knave or a spy. Knights always tell the truth, knaves always "
        f"lie, and spies may say anything. {count} among those whom you meet.",
        "Who is a knight, who is a knave and who is a spy?",
        world | {key(str(seat), "kind"): "spy" for seat in spies},
        "kind",
        "knight",
        "knave",
    )


def _exactly(number: int, noun: str, nouns: str) -> str:
    if number == 1:
        return f"There is exactly one {noun}"
    return f"There are exactly {NUMBERS[number] if number <= 20 else number} {nouns}"


def answer_for(kind: Kind, people: Sequence[str], solution: World) -> str:
    if kind.attribute != "liar":
        return roll_call({person: solution[key(person, kind.attribute)] for person in people})
    sentences = []
    for trait, one, many in (("guilty", "guilty", "guilty"), ("liar", "a liar", "liars")):
        for value, denial in (("true", ""), ("false", "not ")):
            who = [person for person in people if solution[key(person, trait)] == value]
            said = f"is {denial}{one}." if len(who) == 1 else f"are {denial}{many}."
            sentences.append(f"{joined(who)} " + said)
    return " ".join([*sentences, f"Today is {solution['weekday']}."])
