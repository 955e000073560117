"""The kinds of puzzle that can be generated: their rules, a random solution, and their English."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from reason_engine.encoders.contest.logic import WEEKDAYS
from reason_engine.encoders.render.answers import roll_call
from reason_engine.model.formula import World
from reason_engine.model.names import key
from reason_engine.text.words import NUMBERS, joined

KindName: TypeAlias = Literal["knights", "spies", "detective", "werewolf"]

_HOMES = (
    "Everyone in {place} is a knight or a knave.",
    "You visit {place} that is home to knights and knaves.",
    "Only knights and knaves live in {place}.",
)
_CUSTOMS = (
    "Knights always tell the truth, and knaves always lie.",
    "Knaves always lie, and knights never lie.",
    "A knight always tells the truth, and a knave always lies.",
)


class Texts(NamedTuple):
    """`header` is the `.puzzle` text between the people and the testimony; `setting` is that in prose."""

    header: str
    setting: str
    closing: str


# The kinds that state a head count.
TEXTS = {
    "spies": Texts(
        "each has a kind: knight, knave, spy\n\nKnights tell the truth. Knaves lie. Spies may lie.\n{count}.",
        "Everyone in {place} is a knight, a knave or a spy. Knights always tell the truth, knaves always "
        "lie, and spies may say anything. {count} among those whom you meet.",
        "Who is a knight, who is a knave and who is a spy?",
    ),
    "detective": Texts(
        f"each may be: guilty, liar\nunknown weekday/today: {', '.join(WEEKDAYS)}\n\n"
        "Liars lie. Everyone else tells the truth.\nExactly one person is guilty.\n{count}.",
        "There has been a theft in {place}. Exactly one of those whom you meet is guilty. "
        "{count} among them: a liar says only false things, and everyone else only true things.",
        "Who is guilty, who is a liar, and what day is it?",
    ),
    "werewolf": Texts(
        "each has a role: villager, wolf\n\nVillagers tell the truth. Wolves may lie.\n{count}.",
        "In {place}, everyone is a villager or a wolf. Villagers always tell the truth, and wolves may say "
        "anything. {count} among those whom you meet.",
        "Who is a villager and who is a wolf?",
    ),
}


@dataclass(frozen=True)
class Kind:
    texts: Texts
    count: str  # the head count, as a sentence
    world: dict[str, str]  # the planted values, with seat numbers for names
    attribute: str  # the one that decides who lies
    honest: str
    liar: str | None = None  # anyone who is neither may lie
    choices: int = 6  # claims to choose among for balance
    drafts: int = 1  # and whole testimonies, where there are so few sentences that their combinations tell

    @property
    def header(self) -> str:
        return self.texts.header.format(count=self.count)


def plant(name: KindName, rng: Random, people: int, wolves: int | None, balanced: bool) -> Kind:
    seats = range(people)
    if name == "werewolf":
        pack = rng.sample(seats, wolves or max(1, people // 4))
        world = {key(str(seat), "role"): "wolf" if seat in pack else "villager" for seat in seats}
        return Kind(TEXTS[name], _exactly(len(pack), "wolf", "wolves"), world, "role", "villager")
    if name == "detective":
        # A liar can clear only the culprit, so many liars stand out, or else make the culprit stand out.
        most = max(1, people // (3 if balanced else 2))
        culprit, liars = rng.randrange(people), rng.sample(seats, rng.randint(1, most))
        world = {key(str(seat), "guilty"): str(seat == culprit).lower() for seat in seats}
        world |= {key(str(seat), "liar"): str(seat in liars).lower() for seat in seats}
        world["weekday"], count = rng.choice(WEEKDAYS), _exactly(len(liars), "liar", "liars")
        return Kind(TEXTS[name], count, world, "liar", "false", "true", choices=10, drafts=6)
    world = {key(str(seat), "kind"): rng.choice(("knight", "knave")) for seat in seats}
    if name == "knights":
        header = "each has a kind: knight, knave\n\nKnights tell the truth. Knaves lie."
        setting = f"{rng.choice(_HOMES)} {rng.choice(_CUSTOMS)}"
        texts = Texts(header, setting, "Who is a knight and who is a knave?")
        return Kind(texts, "", world, "kind", "knight", "knave", choices=2)
    spies = rng.sample(seats, 1 + people // 20)
    world |= {key(str(seat), "kind"): "spy" for seat in spies}
    return Kind(TEXTS[name], _exactly(len(spies), "spy", "spies"), world, "kind", "knight", "knave")


def spelled(number: int) -> str:
    return NUMBERS[number] if number <= 20 else str(number)


def _exactly(number: int, noun: str, nouns: str) -> str:
    return f"There is exactly one {noun}" if number == 1 else f"There are exactly {spelled(number)} {nouns}"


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
