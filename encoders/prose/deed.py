"""The deed of a whodunit: the story's own words for doing it, and for who did."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from reason_engine.encoders.prose.shapes import Shape
from reason_engine.encoders.prose.words import COMMON, DOERS, GESTURES, MEETING, SAYING, TIMES, TRADES
from reason_engine.text.verbs import base, doers, forms, is_past
from reason_engine.text.words import plurals

_DET = "the|a|an|my|his|her|their|our|your|that|this|some"
_PARTICLE = "over|out|off|up|down|away|open|in|into|on|with|to"
_STOP = (
    "( AT|and|but|or|when|while|yesterday|today|that|who|so|during|if|given / last|this night|week|morning )"
)
_PART_OF = f"( all|any / [ {_DET} ] [ last ] slice|piece|bit|bottle|box|bag|tray|plate ) of"
_THING = f"[ {_PART_OF} / all ] [ {_DET} ] <thing ( !( {_STOP} ) ~ / 's )+ >"
_DONE = f"[ has|had|have ] <verb ~ > [ <particle {_PARTICLE} > ] {_THING}"
_DONE += " [ <after over|out|off|up|down|away &( $ / ,|:|and|last ) > ]"
_WAS = "( was|were / has|have|had been ) [ found ]"
_PASSIVE = f"<thing ( !( AT|and|that|when|after ) ~ / 's )+? > [ AT the ~ ] {_WAS} <verb ~ >"
_PASSIVE += " [ <particle over|out|off|up|down|open > ]"
_NOUNS = "murder|theft|killing|poisoning|robbery"
# The ways in which a story says what was done, the surest first.
_TOLD = [
    "( who [ was it that|who ] / which [ !( of ) ~ ] [ of ( them"
    f" / the ~ [ ~s ] ) ] ) [ could|might &( have ) ] {_DONE}",
    _DONE,
    f"suspected|accused of <verb ~ing > [ <particle {_PARTICLE} > ] {_THING}",
    f"( ^ / {_DET}|that|when|after|, ) {_PASSIVE}",
    f"the <verb {_NOUNS} > of [ <particle over > ] {_THING}",
]
_CRIMES = (
    """steal take rob burgle kill murder poison shoot stab break smash eat drink forge wipe delete hide
    spill knock leak vandalise vandalize sabotage burn crash scratch tear cheat copy kidnap strangle damage
    destroy ruin"""
).split()
_UNCHANGED = ("let", "put", "cut", "hit", "set", "upset", "shut", "read", "split", "burst")
_SYNONYMS = [
    ("steal", "take", "pinch", "swipe", "nick"),
    ("kill", "murder"),
    ("break", "smash", "shatter"),
]
_ANY_CRIME = (
    "commit|commits|committed the|this|a [ certain ] crime|theft|murder|robbery|burglary|deed"
    " / did|do the deed|crime / took|take part [ in a|the crime|theft|murder|robbery|burglary ]"
    " / responsible [ for it / for the ~ ] / to blame"
)


class Deed(NamedTuple):
    """No `verbs` if the story says only that someone is guilty, and no `thing` if the verb has no object."""

    verbs: frozenset[str] = frozenset()
    particle: str = ""
    thing: tuple[str, ...] = ()
    doers: frozenset[str] = frozenset()
    place: str = ""  # the "jar" of "took the cookie from the jar"

    def tagged(self, shape: Shape) -> Shape:
        """With D for each way to say that someone does it, G for the doer, and DONE for the passive."""
        if shape.mentions(self.verbs) and not self.thing:
            shape = shape.tagged(
                f"{'|'.join(sorted(self.verbs))} [ in|on|at|during {_DET} [ ~ ] ~ &( $ / , ) ]", "D"
            )
        elif shape.mentions(self.verbs):
            verb, particle = "|".join(sorted(self.verbs)), self.particle
            words = "|".join(word for word in self.thing if re.fullmatch(r"[\w'-]+", word))
            head = _head(self.thing)
            thing = (
                f"( [ {_PART_OF} / all|any ] [ {_DET} ] ( {words}|'s )* {head} / it|them [ all ]"
                " / him|her|anything|anyone )"
            )
            passive = f"{head}|it [ AT the ~ ] {_WAS} {verb} {particle and f'[ {particle} ]'}"
            shape = shape.tagged(f"[ {_DET} [ !( AT ) ~ ] [ ~ 's ] ] ( {words}|'s )* {passive}", "DONE")
            thing += f" [ from|out|off|in [ of ] {_DET} [ ~ ] {self.place} ]" if self.place else ""
            shape = shape.tagged(f"the {_NOUNS} of {thing}", "DONE")
            shape = shape.tagged(f"{_DET} {verb} [ ~ ] {head}", "DONE")
            order = f"( {particle} {thing} / {thing} {particle} )" if particle else thing
            shape = shape.tagged(f"!( ^ {'|'.join(sorted({*map(base, self.verbs)}))} ) {verb} {order}", "D")
        if shape.has(["committed"]):
            shape = shape.tagged(f"a|the crime|burglary|{_NOUNS} [ {_WAS} ] committed", "DONE")
        if shape.mentions(
            {"commit", "commits", "committed", "deed", "crime", "responsible", "blame", "part"}
        ):
            shape = shape.tagged(_ANY_CRIME, "D")
        if shape.has(["it"]):
            shape = shape.tagged("did|done it", "D").tagged("didn't|not|did|never <it do it >", "D")
        return shape.recognising({(word,): ("G", word) for word in self.doers}, 1)


def deed_in(narration: Sequence[Shape], everything: Sequence[Shape], roles: Collection[str]) -> Deed | None:
    """None if the story is no whodunit."""
    words = {key for shape in everything for key in shape.keys}
    words -= {form for role in roles for form in (role, *plurals(role))}
    named = {word for word in DOERS if not words.isdisjoint((word, *plurals(word)))}
    asked = any(
        shape.search(
            "who !( is|was|has|knows|gets|said|says ) ~ it $ / !( i ) _ did it $ / didn't|not do it $"
            " / it ( wasn't / was not ) me"
        )
        for shape in everything
        if shape.has(["it"])
    )
    named -= {"criminal"} if any(shape.search("N [ ~ ] criminals") for shape in narration) else set()
    asked |= (
        any(shape.search("who|which ( _ )* could|might have ~ ( _ )+") for shape in narration) and not roles
    )
    guilt = bool(named or asked or words & {"guilty", "innocent", "whodunit"})
    if not (guilt or words & {"who", "which"}):
        return None
    told = list(_told(narration))
    if bare := next(
        filter(None, (shape.search("( who|them / which [ ~ ] ) <verb ~ed > $") for shape in narration)), None
    ):
        verb = bare.text("verb").lower()
        if base(verb) in _CRIMES and not any(rank == 0 for rank, *_ in told):
            return Deed(forms(base(verb)) | {base(verb).removesuffix("e") + "ing"}, doers=_one_trade(named))
    told = told if guilt or (told and told[0][0] == 0) else []
    told = told or _charged(everything, named)
    for rank, verb, particle, thing in told:
        stem = _stem(verb)
        thing = (*(word for *_, other in told if other[-1] == thing[-1] for word in other), thing[-1])
        if (
            rank < 3
            or stem in _CRIMES
            or len(forms(stem) & words) > 1
            or any(shape.search(f"{verb} [ ~ ] by ( _ )* one of") for shape in narration)
        ):
            stems = next((each for each in _SYNONYMS if stem in each), (stem,))
            verbs = {form for each in stems for form in (*forms(each), each.removesuffix("e") + "ing")}
            trade = next((each for each in TRADES if stem in each), None)
            named = {
                word for word in named if not trade or word in trade or not any(word in t for t in TRADES)
            }
            source = (
                f"{_head(thing)} [ {_WAS} ~ ] from|out|off|in [ of ] {_DET} [ ~ ] <it !( AT ) ~ > &( $ / , )"
            )
            places = (found.text("it").lower() for shape in narration for found in shape.each(source))
            who = _one_trade(named | (doers(stem) & words))
            return Deed(
                frozenset({verb, *verbs}), particle, thing, who, next(filter(str.isalpha, places), "")
            )
    return Deed(doers=_one_trade(named)) if guilt else None


def _told(narration: Sequence[Shape]) -> Iterator[tuple[int, str, str, tuple[str, ...]]]:
    cues = [
        {"who", "which"},
        {"someone", "somebody", "one"},
        {"suspected", "accused"},
        {"was", "were", "been"},
        {*_NOUNS.split("|")},
    ]
    for rank, pattern in enumerate(_TOLD):
        for shape in narration:
            for found in shape.each(pattern, overlapping=True) if shape.mentions(cues[rank]) else ():
                verb, thing = found.part("verb").keys[0], tuple(found.part("thing").keys)
                idle = (
                    verb in COMMON - {"let"}
                    or (found.text("verb").istitle() and not shape.source.istitle())
                    or verb in SAYING
                    or (rank > 1 and (verb in MEETING or verb in GESTURES))
                )
                asks = (
                    rank
                    or shape.source.endswith("?")
                    or found.before.search("determine|out|deduce|me $ / ^ name|list|determine|find")
                )
                asks = (
                    found.before.search("( someone|somebody / one [ FOLK ] of ( _ )+ ) $")
                    if rank == 1
                    else asks
                )
                if (
                    asks
                    and not idle
                    and (rank in (2, 4) or is_past(verb) or verb in _UNCHANGED)
                    and thing
                    and thing[-1] not in TIMES | COMMON - {"will"}
                ):
                    after = found.text("after")
                    yield rank, verb, (found.text("particle") or after).lower(), thing


def _head(thing: Sequence[str]) -> str:
    return thing[-1] if re.fullmatch(r"[\w'-]+", thing[-1]) else "it"


def _charged(shapes: Sequence[Shape], doers: Collection[str]) -> list[tuple[int, str, str, tuple[str, ...]]]:
    """Where the story names only a thief, what is said to be stolen is the deed."""
    crimes = {word for trade in TRADES if not trade.isdisjoint(doers) for word in trade - DOERS}
    verbs = {form for crime in crimes for form in forms(crime)}
    pattern = f"<verb {'|'.join(sorted(verbs))} > {_THING}"
    found = (each for shape in shapes if shape.mentions(verbs) for each in shape.each(pattern))
    told = [(1, each.text("verb").lower(), "", tuple(each.part("thing").keys)) for each in found]
    told = [each for each in told if each[3] and each[3][-1] not in COMMON]
    return told if len({thing[-1] for *_, thing in told}) == 1 else []


def _stem(verb: str) -> str:
    return (
        base(verb.removesuffix("ing") + "ed" if verb.endswith("ing") else verb)
        if verb not in _GERUNDS
        else _GERUNDS[verb]
    )


_GERUNDS = {crime.removesuffix("e") + "ing": crime for crime in _CRIMES} | {
    "theft": "steal",
    "robbery": "rob",
}


def _one_trade(words: set[str]) -> frozenset[str]:
    """A thief and a murderer may be two people, so then neither word is taken for the culprit."""
    if sum(not words.isdisjoint(trade) for trade in TRADES) > 1:
        words = words.difference(*TRADES)
    return frozenset(form for word in words for form in (word, *plurals(word)))
