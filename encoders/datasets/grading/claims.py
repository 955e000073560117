"""The grammar of a claim, over symbols: `Ann and Ben are knaves` is `N&N=P`. Nothing else counts as one."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from reason_engine.encoders.datasets.grading.sheet import NO_WORLD, UNKNOWN, Sheet, Values
from reason_engine.encoders.datasets.grading.symbols import Role, Run, joined
from reason_engine.model.names import key

_Item = TypeVar("_Item")

_END = r"(?=[,&;:<>?|iHhBCXfKq@da~]|Oi|$)"
_NAMES = r"N(?:[,&]++N)*+"
_WHO = rf"(?P<who>O?[bE]?{_NAMES}|nN(?:,?rN)++|[EL](?:[e;]{_NAMES})?|[Zpb])"
_NEXT = r"(?![=:]++O?[NZL])"  # a role that opens the next claim is not part of this one
_ROLE = rf"(?:O?[RP](?:R|P{_NEXT})?(?:[:=]!?[YU])?)"
_MORE = rf"(?:[,&;:=!]++R(?:[:=]Y)?{_NEXT}){{0,250}}"
_FORMS = {
    name: re.compile(pattern + _END)
    for name, pattern in {
        "open": rf"(?:W?(?P<who>{_NAMES}|L|T)[=:,bE]*+(?:[RP](?:\|[RP!])*+[=:,]*+)?U(?!,R$)"
        r"(?:[RP](?:,?[|,][RP])*+)?"
        rf"|(?:d=)?U[:=w]?W?(?P<whom>N(?:[,&|]++N)*+|T)(?:=?[RP](?:\|[RP!])*+)?)w{{0,4}}+s?",
        "roles": rf"(?!ZR[hS]){_WHO}(?P<what>[=:!bE,]*+(?:n[RP](?:,?r[RP])++|{_ROLE}{_MORE}))",
        "list": rf"(?<!N:)(?P<what>O?(?:R?P|R))[=:,]++(?P<who>O?b?{_NAMES}|[ZLE])",
        "said": r"(?P<who>N)s=(?P<what>!?[YR])",
        "titled": r"(?P<what>R)(?P<who>N)(?=$|[,&;]++RN)",
        "yes": rf"(?P<who>{_NAMES})(?:[=:,]++|(?=Y(?:$|,N[YU])))(?P<what>Y)",
        "value": r"(?:[Td](?:=d)?[=:,]*+)?(?P<what>!?V(?:[:=]Y)?)T?",
        "row": r"(?<![YU],)=?(?P<number>#)?(?P<what>[YU](?:[,&;]*+[YU])*+|R(?:[,&;]++R)++|(?<=#)R(?!:N))",
        "names": rf"(?:d=)?(?P<who>O?{_NAMES})(?=$|[<;])",
        "none": r"(?:[wd]{0,2}=)?Iw{0,4}+",
    }.items()
}
_RUN_ON = re.compile(r"(O?[RP])[=:]++(N(?:(?:,N)*+,?&N)?)(?=[,&]++N)")
_STARTS = frozenset("NOELZpbnWTUdRPVY#!Iw=")


class Claim(NamedTuple):
    """`rest` says that the name is an attribute, and that this is claimed of whoever has not been named.

    A `weak` one may be about someone else, so it gainsays nothing.
    """

    name: str
    values: Values
    rest: bool = False
    weak: bool = False


class ClaimReader:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._people = sheet, sheet.puzzle.people
        attributes = sheet.puzzle.attributes
        self._main = attributes[0].name if len(attributes) == 1 else ""
        self._slots = [Role(each.name, frozenset([each.value])) for each in sheet.asked]
        self._honest = Role(sheet.honest[0], frozenset([sheet.honest[1]])) if sheet.honest else None
        if not self._slots and self._honest and self._main:
            self._slots = [Role(key(person, self._main), self._honest.values) for person in self._people]

    def read(self, run: Run, start: int, pronoun: str | None) -> tuple[list[Claim], int] | None:
        """The claims of the clause that starts here, and where it ends."""
        for form, pattern in _FORMS.items() if run.text[start] in _STARTS else ():
            if found := pattern.match(run.text, start):
                parts = {name: run.cut(*found.span(name)) for name, text in found.groupdict().items() if text}
                who, end = parts.get("who") or parts.get("whom"), found.end()
                try:
                    return list(self._claims(form, who, parts, pronoun)), end
                except LookupError:
                    continue
        if found := _RUN_ON.match(run.text, start):
            one = found[1].endswith("R")  # "the wolf is Ann and Ben is a villager"
            who = run.cut(found.start(2), found.start(2) + 1 if one else found.end(2))
            return list(self._roles(who, run.cut(*found.span(1)), None)), found.start(2) + len(who.text)
        return None

    def _claims(
        self, form: str, who: Run | None, parts: dict[str, Run], pronoun: str | None
    ) -> Iterator[Claim]:
        """A `LookupError` if the form does not fit this puzzle."""
        sheet = self._sheet
        if form == "none":
            yield Claim(NO_WORLD, UNKNOWN)
        elif form == "value":
            for role in self._meant(parts["what"]):
                yield Claim(*role)
        elif who is None:
            yield from self._row(parts["what"], parts["number"].means[0] if "number" in parts else None)
        elif form == "open" and who.text == "T":
            yield Claim(who.means[0], UNKNOWN)
        elif form == "open":
            attribute = self._main or _one({each for each, _ in sheet.sought})
            yield from self._about(who, Role(attribute, UNKNOWN), None)
        elif form == "said":  # where the question is whether they tell the truth, their words answer it
            if not (self._sheet.asks_truth and self._honest):
                raise LookupError
            what = parts["what"]
            yield from self._roles(
                who, joined(Run("R", [self._honest]), what) if "Y" in what.text else what, None
            )
        elif form == "yes":
            for person in who.of("N"):
                slot = _one({each for each in self._slots if each.of == key(person, self._main)})
                yield Claim(
                    slot.of, slot.values if parts["what"].means[0] else sheet.domains[slot.of] - slot.values
                )
        elif form == "names":
            yield from self._about(who, self._sought(), None)
        else:
            yield from self._roles(who, parts["what"], pronoun)

    def _sought(self) -> Role:
        """What a bare name is said to be."""
        sheet = self._sheet
        pairs = {*sheet.sought} if len(sheet.sought) == 1 else {("guilty", "true"), (self._main, "wolf")}
        attribute, value = _one({pair for pair in pairs if pair[1] in sheet.attributes.get(pair[0], ())})
        return Role(attribute, frozenset([value]))

    def _row(self, what: Run, number: int | None) -> Iterator[Claim]:
        """Bare replies go by the order of the questions, or of the people."""
        replies = what.of("YUR")
        by_person = [Role(key(person, self._main), UNKNOWN) for person in self._people if self._main]
        slots = self._slots if "Y" in what.text or self._sheet.asked else by_person
        if number and len(replies) == 1 and len(slots) > 1 and (self._sheet.asked or "R" in what.text):
            slots = [slots[number - 1]]
        if len(replies) != len(slots):
            raise LookupError
        for slot, reply in zip(slots, replies, strict=True):
            if isinstance(reply, bool):  # where no question asks for them, they may be of the statements
                values = slot.values if reply else self._sheet.domains[slot.of] - slot.values
                yield Claim(slot.of, values, weak=not self._sheet.asked)
            else:
                yield Claim(slot.of, reply.values if reply else UNKNOWN)

    def _meant(self, what: Run) -> list[Role]:
        """The roles of a predicate, with its denials worked in."""
        sheet, roles, denied = self._sheet, list[Role](), False
        for symbol, each in zip(what.text, what.means, strict=True):
            denied ^= symbol in "!nr"
            if symbol in "RPV":
                roles.append(each)
            elif symbol == "U":
                roles[-1] = Role(roles[-1].of, UNKNOWN)
            if symbol in "RPVY":
                if denied != (each is False):
                    of, values = roles[-1]
                    roles[-1] = Role(of, sheet.attributes.get(of, sheet.domains.get(of, UNKNOWN)) - values)
                denied = False
        return roles

    def _roles(self, who: Run, what: Run, pronoun: str | None) -> Iterator[Claim]:
        if re.search("!=?[bE]", what.text):  # "are not both knights" settles neither
            raise LookupError
        roles, named = self._meant(what), who.of("N")
        if 1 < len(named) == len(roles) and len({role.of for role in roles}) == 1 and "P" not in what.text:
            for person, role in zip(named, roles, strict=True):  # respectively
                yield from self._about(Run("N", [person]), role, None)
            return
        for role in roles:
            yield from self._about(who._replace(text=who.text + "O" * ("O" in what.text)), role, pronoun)

    def _about(self, who: Run, role: Role, pronoun: str | None) -> Iterator[Claim]:
        text, others = who.text, self._sheet.attributes[role.of] - role.values
        named = [each for symbol, each in zip(text, who.means, strict=False) if symbol == "N"]
        inside, outside = role.values, others if "O" in text else None
        if text[0] == "p":
            named = [_one({pronoun} if pronoun else set())]
        elif text[0] == "n":
            inside = others
        elif text[0] == "L":
            yield from (Claim(key(person, role.of), others) for person in named)
            yield Claim(role.of, role.values, rest=True)
            return
        elif not named or text[:2] in ("Ee", "E;"):
            if text[0] == "b" and len(self._people) != 2:
                raise LookupError
            inside, outside = others, others if text[0] == "Z" else role.values
        yield from (Claim(key(person, role.of), inside) for person in named)
        if outside is not None:
            yield from (Claim(key(each, role.of), outside) for each in self._people if each not in named)


def _one(found: set[_Item]) -> _Item:
    if len(found) != 1:
        raise LookupError
    return next(iter(found))
