"""The forms of English verbs. Reading accepts any form that a verb might have; writing takes the likeliest.

>>> "die" in forms("died"), "stolen" in forms("steals"), base("nominated"), third_person("watch")
(True, True, 'nominate', 'watches')
"""

import re
from functools import lru_cache

BE = frozenset("is are am was were 's 're 'm".split())
MODALS = frozenset("can could may might must should will would".split())

# Each has its base form first.
_IRREGULAR = [
    verb.split("/")
    for verb in """
    beat/beaten become/became begin/began/begun bite/bit/bitten blow/blew/blown break/broke/broken
    bring/brought build/built burn/burnt buy/bought catch/caught choose/chose/chosen come/came cut dig/dug
    do/does/did/done draw/drew/drawn drink/drank/drunk drive/drove/driven eat/ate/eaten fall/fell/fallen
    feed/fed fight/fought find/found fly/flew/flown forget/forgot/forgotten get/got/gotten give/gave/given
    go/goes/went/gone grow/grew/grown have/has/had hear/heard hide/hid/hidden hit hold/held keep/kept
    know/knew/known lead/led learn/learnt leave/left let light/lit lose/lost make/made meet/met pay/paid put
    read ride/rode/ridden ring/rang/rung run/ran say/said see/saw/seen sell/sold send/sent set
    shake/shook/shaken shoot/shot shut sing/sang/sung sink/sank/sunk sit/sat slay/slew/slain sleep/slept
    speak/spoke/spoken spend/spent spill/spilt stand/stood steal/stole/stolen strike/struck swim/swam/swum
    take/took/taken teach/taught tear/tore/torn tell/told think/thought throw/threw/thrown upset
    wake/woke/woken wear/wore/worn win/won write/wrote/written
    bend/bent cling/clung creep/crept fling/flung hang/hung kneel/knelt lay/laid leap/leapt rise/rose/risen
    slide/slid spin/spun spread spring/sprang/sprung stick/stuck stride/strode sweep/swept swing/swung
    weep/wept wind/wound wring/wrung
    """.split()
]
_FAMILIES = {form: verb for verb in _IRREGULAR for form in verb}
_DOUBLED = r"([bdgmnprt])\1"
# Stems that had a silent e: "sens-ed", "nominat-ed", "lik-ed".
_SILENT_E = (
    r"(?:[cuv]|[^s]s|[^z]z|[^n]g|[ae]ng|[^aeiourlw]l|[^aeiou](?:at|ut|[iou]d|[aiu]r|[aiou]k|in|ib|um))$"
    r"|^[^aeiou]*[aeiou][^aeiouwxy]$|(?:vit|nor|plet)$"
)


def base(verb: str) -> str:
    if verb in _FAMILIES:
        return _FAMILIES[verb][0]
    for old, new in [
        ("(?<=..)ie[sd]$", "y"),
        ("(?<=^.ie)d$|(?<=[gr]ree)d$|(?<=free)d$", ""),
        ("(?<=ss|sh|ch|.x|zz)es$", ""),
    ]:
        if re.search(old, verb):
            return re.sub(old, new, verb)
    if not verb.endswith("ed") or verb.endswith("eed") or len(verb) < 4:
        return re.sub("(?<=.[^su])s$", "", verb)
    stem = verb[:-2]
    return stem[:-1] if re.search(f"..{_DOUBLED}$", stem) else stem + "e" * bool(re.search(_SILENT_E, stem))


def third_person(stem: str) -> str:
    """Of a base form."""
    if stem == "have":
        return "has"
    return re.sub("(?<![aeiou])y$", "ie", stem) + "e" * bool(re.search("(s|sh|ch|x|z|[^o]o)$", stem)) + "s"


def is_past(verb: str) -> bool:
    return verb not in (base(verb), third_person(base(verb)))


def verb_key(verb: str) -> str:
    """Where `Vocabulary.leads` has what follows an attribute's verb: "the {0} {1}" for "the red house"."""
    return f"{verb.split()[0]} ..."


def conjugated(verb: str, one: bool, affirmed: bool) -> str:
    """A verb as it was declared, such as "lives in", after one name or several."""
    first, *particles = verb.split()
    first = first.split("/")[0]
    if not affirmed:
        first = f"{'did' if is_past(first) else 'does' if one else 'do'} not {base(first)}"
    elif not is_past(first):
        first = third_person(base(first)) if one else base(first)
    return " ".join([first, *particles])


def _stems(verb: str) -> set[str]:
    """Every base form that the verb might have."""
    if verb in _FAMILIES or len(verb) < 4:
        return {base(verb) if verb in _FAMILIES else verb}
    guesses = {re.sub(old, "", verb) for old in ("(?<=e)d$", "ed$", "(?<!s)s$", "(?<=[hosxz])es$")}
    return {base(verb), *(guess for guess in guesses - {verb} if len(guess) > 2)}


@lru_cache(maxsize=4096)
def forms(verb: str) -> frozenset[str]:
    """Its present and past forms, given any one of them in lower case."""
    found = {verb}
    for stem in _stems(verb):
        found |= {stem, third_person(stem), *_FAMILIES.get(stem, ()), *_suffixed(stem, "ed")}
    return frozenset(found)


def doers(verb: str) -> set[str]:
    """The word for one who does it, in each spelling that it might have: "owner", "driver", "runner"."""
    return {word for stem in _stems(verb) for ending in ("er", "or") for word in _suffixed(stem, ending)}


def gerunds(verb: str) -> set[str]:
    return {word for stem in _stems(verb) for word in (stem + "ing", *_suffixed(stem, "ing"))}


def _suffixed(stem: str, ending: str) -> set[str]:
    spellings = {stem.removesuffix("e"), re.sub("(?<![aeiou])y$", "i", stem.removesuffix("e"))}
    doubled = {stem + stem[-1]} if re.search("[^aeiou][aeiou][bdglmnprt]$", stem) else set()
    return {spelling + ending for spelling in spellings | doubled}
