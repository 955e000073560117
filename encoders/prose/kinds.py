"""The kinds of people in a story, and how each kind speaks."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from reason_engine.encoders.prose.shapes import Found, Phrases, Shape, keys_of
from reason_engine.encoders.prose.words import COMMON, DOERS, FOLK, KNOWN, LOOKS, SORTS, SPEECH, STAGE, TWISTS
from reason_engine.model.puzzle import Manner
from reason_engine.text.words import ORDINALS, plurals

MANNERS = {"T": Manner.TELLS_TRUTH, "L": Manner.LIES, "M": Manner.MAY_LIE, "A": Manner.ALTERNATES}
_OPPOSITE = {Manner.TELLS_TRUTH: Manner.LIES, Manner.LIES: Manner.TELLS_TRUTH}
BE = "is|are|am|was|were|be|'s"
GUILTY, INNOCENT, OTHERS = "guilty", "innocent", "others"

_TELL = "( tell|tells|told|speak|speaks|spoke|say|says|make|makes|give|gives|utter|utters|answer|answers"
_TELL += f" / {BE} [ always|actually|really ] telling|speaking ) [ you|us|me ] [ only / nothing but ]"
_WHOLLY = "always|completely|perfectly|unfailingly|invariably|scrupulously|utterly|totally|entirely|strictly"
_THINGS = "statements|things|answers|sentences|ones|claims"
_MAY = f"( may|can|might|could|sometimes|occasionally / {BE} free|allowed|able to / choose to )"
_AT_WILL = (
    "( at random|will / randomly|unpredictably / as he|she|they|it ~ / as it suits them / arbitrarily )"
)
_BOUND = "bound|programmed|built|sworn|known|required|obliged|compelled|forced|cursed|sure|certain|guaranteed"
_EVER = (
    f"( always|only|ever|invariably|will|would|must|consistently / can only / {BE} {_BOUND} to"
    " / has|have|had to / can [ always ] be relied|counted on|upon to )"
)
_NEVER = (
    "( [ will|can|would ] never [ [ , ] ever ] / cannot|can't|don't|doesn't|won't / do|does|will|can not"
    f" / {BE} unable|forbidden to )"
)
_TRUTHS = (
    "true|false|truth|truths|lie|lies|lying|telling|the|a|and|or|T|L|,|statement|statements|answers|ones"
    "|falsehood|falsehoods|truthful|honesty"
)

_END = "&( $ / ,|and|but|though|although|yet|while|whereas|or|: )"
# Any run of these that has one of the last says that someone may lie.
_JOINS = "and|or|but|,"
_FREELY = (
    "T|L|M|E|do|does|say|says|speak|speaks|answer|answers|may|can|either|both|one|not|don't|doesn't|times"
    "|true|false|things|might|could|he|she|it|they|lying / telling the truth"
    " / the other / at other times / [ are|is ] free to"
)
_AT_WILL_TOO = (
    "( sometimes|occasionally|randomly|unpredictably / at random / depending on their|his|her mood|whim"
    " / as|if|when|whenever|whatever|whichever they|he|she|it"
    " please|pleases|like|likes|wish|wishes|choose|chooses|want|wants [ to ]"
    " / whichever|whatever suits him|her|them"
    " / as|when|whenever the mood|fancy takes|strikes them|him|her"
    " / as|when|whenever it suits|pleases them|him|her / as|when|whenever they feel like it )"
)

_IN_TURN = (
    "true|false|truth|lie|L|T|if|one|a|the|thing|statement|they|say|is|next|then|and|so|on|,|vice|versa"
    "|sentence|or|other|way|round|around"
)

# Each step has the words without which it cannot fit, a pattern, and the tag that it gives.
_PLAIN_STEPS = [
    (
        "truthfully honestly truly",
        f"{_MAY}* answer|answers|speak|speaks [ either ] truthfully|honestly|truly or"
        f" ( falsely|untruthfully|dishonestly|not ) [ {_AT_WILL} ]",
        "M",
    ),
    (
        "truth truths true truly truthfully honestly honest truthful",
        f"{_TELL} ( the truth / true {_THINGS} / truth|truths|truthfully|honestly|truly / what is true"
        " / things that are true )"
        f" / {BE} [ {_WHOLLY} ] honest|truthful !( ~s [ , ] who )",
        "T",
    ),
    (
        "lie lies lied lying false untrue true falsely falsehoods untruths dishonest untruthful fib fibs"
        " fibbed fibbing",
        f"{_TELL} ( [ a ] lie|lies|falsehood|falsehoods|untruths|falsely|fib|fibs / false {_THINGS}"
        " / what is false|untrue / things that are ( false|untrue / not true ) )"
        " / lie|lies|lied|fib|fibs|fibbed"
        f" / {BE} [ {_WHOLLY} ] dishonest|untruthful|lying|fibbing / only false ones",
        "L",
    ),
]
_STEPS = [
    (
        "alternate alternates alternately alternating",
        f"[ always|strictly ] alternate|alternates [ strictly ] [ between ] ( {_TRUTHS} )* &( $"
        " / ,|and|while )"
        f" / {BE} alternately true|false and true|false"
        " / alternately T|L and T|L / T|L and T|L alternately",
        "A",
    ),
    (
        "may can might could sometimes occasionally free allowed able",
        f"{_MAY}+ [ either ] T|L [ , ] or|and|but ( {_MAY} / to / [ at ] other times )* T|L [ {_AT_WILL} ]"
        f" / {_MAY}+ do|make|say|speak|give|tell either|both [ {_AT_WILL} ]"
        " / may|might or may|might not [ T|L"
        f" / do so ] / {_MAY}+ L [ {_AT_WILL} ]"
        f" / {_MAY}+ ( say|make ) [ either ] true or false {_THINGS} / {_MAY}+ T or false {_THINGS}"
        " / T|L sometimes and T|L sometimes"
        f" / {_MAY}+ ( answer|speak|go either way"
        " / do|answer|speak ( as|whatever|whichever he|she|they|it ~ ) )"
        " / sometimes T|L [ , ] and|but sometimes ( not|don't|doesn't / do|does not )"
        f" / {_MAY}+ make ( both|either )? true and|or false {_THINGS}",
        "M",
    ),
    (
        "anything whatever random randomly will please unpredictably",
        f"free|allowed to say anything / {_MAY}* say|says whatever suits|pleases him|her|them|it"
        f" / {_MAY}* say|says ( anything [ at all"
        " / he|she|they|it ~ ] / whatever [ he|she|they|it ~ / comes|came to mind ] )"
        f" / {_MAY}+ do whatever|anything {_END}"
        f" / {_MAY}* ( [ either ] T|L or|and T|L / answer|answers|speak|speaks ) {_AT_WILL}"
        " / randomly T|L or T|L",
        "M",
    ),
    (
        "some others other",
        "T|L ( on some occasions / some of the time ) [ , ] and|but T|L"
        " ( on others / at other times / the rest of the time )",
        "M",
    ),
    (
        "switch switches",
        f"switch|switches between ( {_TRUTHS} )+ with|after|on each|every statement|sentence",
        "A",
    ),
    ("never cannot can't don't doesn't won't not unable forbidden", f"{_NEVER} L", "T"),
    ("never cannot can't", "( [ will|can|would ] never [ [ , ] ever ] / cannot|can't ) T", "L"),
    ("always only invariably will would must consistently to", f"{_EVER}+ T", "T"),
    ("always only invariably will would must consistently to", f"{_EVER}+ L", "L"),
    ("always time times", "T ( always / all the time / at all times / every time )", "T"),
    ("always time times", "L ( always / all the time / at all times / every time )", "L"),
    (
        "some",
        "some [ FOLK|~s / of them ] T|L [ , ] [ and|while|but ] ( some|others"
        " / [ all ] the rest|others ) T|L",
        "E",
    ),
    ("or", "[ either ] always truthful|honest or always lying|dishonest|untruthful / T or always lying", "E"),
    ("other", "one [ of them|which ] T|L [ , ] [ and|while ] the other T|L", "E"),
    ("or", "[ either ] ( T [ , ] or [ else ] L / L [ , ] or [ else ] T )", "E"),
    (
        "turn turns",
        f"( T|L and T|L / make|makes true|false and true|false {_THINGS} ) ( by turns"
        " / in [ strict ] turn|alternation )"
        " / take|takes ( turns [ at ] / it in turns to ) ( telling the truth"
        " / T|L|lying ) and ( telling the truth|lies / telling lies / T|L|lying )",
        "A",
    ),
    (
        "sometimes occasionally random randomly unpredictably as if when whenever whatever whichever"
        " depending",
        f"&( [ ~ ] [ ~ ] [ ~ ] T|L|M|E|do|does|say|says|answer|speak ) ( {_FREELY} )* {_AT_WILL_TOO}"
        f" ( ( {_JOINS} )* ( {_FREELY} / {_AT_WILL_TOO} ) )* {_END}",
        "M",
    ),
    ("might may can could", f"{_MAY}+ T [ , ] or [ he|she|they|it ] M", "M"),
    ("both unpredictable", f"( do|does both / {BE} unpredictable ) {_END}", "M"),
    ("either", "A , ( the|their|first|one|statement|may|can|be|which|of )+ either ,", "A"),
    ("some", "do|does ( some / a bit|little ) of each|both", "M"),
    ("to", "M [ , ] [ but|though ] [ they|he|she ] ( do|does not / don't|doesn't ) have|need to", "M"),
    (
        "first start begin",
        "A , ( you|we don't / you|we do not ) know which ( [ one ] comes|is first / they start|begin with )",
        "A",
    ),
    ("never", "never truthful|honest", "L"),
    ("and but or", f"M ( ( {_JOINS} )* ( {_FREELY} / {_AT_WILL_TOO} ) )+ {_END}", "M"),
    (
        "start starts starting begin begins beginning",
        "A [ , ] [ and|but ] [ they ] [ may|can|might|could ] start|starts|starting|begin|begins|beginning"
        " ( with either [ one ] / either way / with [ either ] [ a|the ] truth or [ a ] lie )",
        "A",
    ),
    (
        "next then either",
        f"( A / take|takes turns ) ,|: &( if / ( _ )* or|vice|either ) ( {_IN_TURN}|may|can|start|with"
        "|either )+ $",
        "A",
    ),
    ("and", "T and T", "T"),
    ("and", "L and L", "L"),
]
_DET = "a|an|the|every|each|all|any"
_MERE = "ordinary|regular|true|real|silly|sly|sneaky|crafty|cunning|tricky|mischievous|noble|honest"
_REST = (
    "( [ all ] the other|others|rest [ N ] [ FOLK|~s ] [ of ( them / the FOLK|~s ) ]"
    " / everyone|everybody else"
    " / all others / those|anyone|whoever [ who ] ( did not / didn't ) )"
)
_SUBJECT = (
    f"( <rest {_REST} > / [ all ] [ {_DET} ] [ {_MERE} ] <who ~ ( [ , ] and [ {_DET} ] ~ )? >"
    " [ ones|one|party|FOLK ] )"
)
_TRUE = f"{BE} [ always|all ] <how true|false|truthful / a lie / the truth >"
_RULES = [
    f"{_SUBJECT} [ , on the other hand , / , however|meanwhile|naturally , / , of course ,"
    " / , by|in contrast ,"
    " / , ( [ as ] you|we|everyone [ will|may|all ] know|knows|recall|remember / as is [ well ] known"
    " / as usual|always|ever|before / for their part ) ,"
    " / , being|bound|true|sworn ( ~ )+ ,"
    f" / : / {BE} [ very ] ~ [ FOLK ] [ , ] and|so [ they ] ] [ all|both|each ] <how T|L|M|A|E"
    f" / always honest|truthful > {_END}",
    f"{_SUBJECT} {BE} ( FOLK|those|someone|one / a FOLK / the ones ) who|that <how T|L|M|A > {_END}",
    f"{_SUBJECT} <how [ always ] do|does the opposite / always do|does / never do|does / do|does not"
    " / don't|doesn't / ( don't|doesn't / do|does not ) have to / need not / can|may|might"
    f" / sometimes do|does > {_END}",
    "( everything|anything|whatever|all / [ all ] statements &( [ made ] by )"
    " / every|each|any statement|word|sentence ) [ that ] [ [ made|said|spoken ] by ]"
    f" {_SUBJECT} [ say|says|makes|make ] ( {_TRUE} / <any may|can be [ either ] true or false > ) {_END}",
    f"( whoever / ( those|anyone / the [ ~ ] ~ ) who ) <doing ( ~ )+ > <how T|L|M > {_END}",
    f"{_SUBJECT} {BE} the <alone only > one|FOLK [ who|that ] <how T|L|lying > {_END}",
    f"{_SUBJECT} {BE} ( ~ )+ ( [ , ] and|so|for / : ) [ they|he|she ] <how M > {_END}",
    f"{_SUBJECT} 's statements <how A > {_END}",
    f"<alone only > {_SUBJECT} <how T|L > {_END}",
    f"{_SUBJECT} 's [ statement|statements|words|answers ] ( {_TRUE}"
    " / <any may|can be [ either ] true or false > )"
    f" {_END}",
]
_RELATIVES = [
    "<who ~ > <it [ , ] ( who|which|that|they / , ) <how T|L|M|A / never do|does [ anything else ]"
    " / always do|does > [ , ] > &( $"
    " / and|or|a|an|one|another|the|but|you|,|~s )",
    "<who ~ > <it , [ always ] <how honest|truthful|lying > [ , ] > &( $ / and|or|a|an|you|, )",
    f"<who ~ > <it [ , ] whose [ every ] statement|statements|word|words {_TRUE} [ , ] >",
    "<who ~ > <it [ , ] whose statements|answers|words <how A > [ , ] >",
    f"N|another|other|others|rest|third {BE} [ a|an|the ] <who ~ >"
    " <it and [ so|therefore ] <how T|L|M|A / [ always ] honest|truthful > > &( $ / ,|and )",
    "<it ( those|FOLK|some ) who <how T|L|M|A > [ , ] [ are ] [ called / known as ] > <who ~s >",
]
_ONCE = ("lied", "told the truth", "is lying", "was lying")
_DENIALS = frozenset(["never", "cannot", "can't", "not", "don't", "doesn't"])
_BEFORE = frozenset(
    """, : and but though although yet however while whereas that where here there so ok okay because since
    remember recall know knows knew assume suppose basically usual course""".split()
)
_VERB = re.compile(r"\b(?:(?:tell|speak|say|make|take|alternate|lie)(s?)|(is)|are|told|spoke)\b")
_IRREGULAR = {
    "mice": "mouse",
    "geese": "goose",
    "sheep": "sheep",
    "deer": "deer",
    "fish": "fish",
    "oxen": "ox",
    "children": "child",
}
_IE = tuple(
    "zombies pixies selkies brownies kelpies genies nixies yuppies hippies goodies baddies townies".split()
)
_ALSO_ROLES = {form for each in ("villager", "guard", "citizen") for form in (each, f"{each}s")}
_NO_ROLES = (COMMON | FOLK | SORTS | SPEECH | {*ORDINALS, "ones", "last", "two", "three"}) - _ALSO_ROLES


class Custom(NamedTuple):
    """How those called `who` speak. `definite` is for "the spy", and `passing` for "is lying" or "lied".

    `denied` is for "never lies", and `doing` has the "ate it" of "whoever ate it".
    """

    who: str
    manner: Manner
    definite: bool = False
    passing: bool = False
    denied: bool = False
    doing: str = ""
    start: int = 0  # in its sentence


def with_manners(shape: Shape) -> Shape:
    """With each way to say how someone speaks as one word."""
    present = set(shape.keys)
    for cues, pattern, tag in _PLAIN_STEPS:
        shape = shape if present.isdisjoint(cues.split()) else shape.tagged(pattern, tag)
    return shape


def with_habits(shape: Shape) -> Shape:
    """The same for longer ways, such as "never lie" and "may say anything"."""
    present = set(shape.keys)
    for cues, pattern, tag in _STEPS:
        if not present.isdisjoint(cues.split()) and (
            tag in "MAE" or shape.has(["T", "L", "truthful", "honest"])
        ):
            shape = shape.tagged(pattern, tag)
    return shape


def compounds_in(text: str) -> Callable[[str], str]:
    """What makes one word of "green dragon", if the lower-case text has rules for that and "red dragon"."""
    ruled = re.findall(
        r"\b([a-z-]+) ([a-z]+)(?:,? who)? (?:always|never|only|sometimes) (?:tell|lie|speak|told)", text
    )
    ruled = [(word, singular(noun, ())) for word, noun in ruled]
    nouns = {noun for _, noun in ruled}
    adjectives = {word for word, _ in ruled}
    if len(nouns) != 1 or len(adjectives) < 2 or nouns & COMMON or not KNOWN.isdisjoint(adjectives - LOOKS):
        return _hyphenated
    (noun,), choice = nouns, "|".join(adjectives)
    whole = re.compile(rf"(?i)\b({choice}) (?=(?:{noun}|{'|'.join(plurals(noun))})\b)")
    bare = re.compile(rf"(?i)\b((?:is|are|am|'m|or|not|both|all|either) (?:{choice}))\b(?![ -]one|-)")
    return lambda words: bare.sub(rf"\1-{noun}", whole.sub(r"\1-", _hyphenated(words)))


def _hyphenated(text: str) -> str:
    return re.sub(r"(?i)(?<=truth) (?=teller)", "-", text)


def singular(word: str, nouns: Collection[str]) -> str:
    """`nouns` are the words of the text that follow an article."""
    if known := [noun for noun in nouns if word in plurals(noun)]:
        return min(known)
    if not word.endswith(("s", "men")):
        return _IRREGULAR.get(word, word)
    for old, new in [
        ("(?<=[^aeiou])ies$", "y"),
        ("(?<=l)ves$|(?<=thie)ves$|(?<=dwar)ves$", "f"),
        ("men$", "man"),
    ]:
        if re.search(old, word) and not word.endswith(_IE):
            return re.sub(old, new, word)
    return _IRREGULAR.get(word) or re.sub("(?<=[cs]h|ro|ss|.x)es$|(?<!s)s$", "", word)


class Customs:
    """Finds the rules in the story's own voice. `speakers` are words that the text uses for a person."""

    def __init__(self, nouns: Collection[str], speakers: Collection[str]) -> None:
        self._nouns, self._speakers = nouns, speakers
        self._before: list[Custom] = []  # of the sentence before

    def take(self, shape: Shape) -> tuple[list[Custom], Shape]:
        """The rules of a sentence, and what is left of it."""
        customs: list[Custom] = []
        if self._before and shape.search("do|does|don't|doesn't|can|may|might"):
            for found in shape.each(f"^ [ but ] {_RULES[2]}"):
                if self._first(iter([found]), customs, False):
                    shape = shape.merged([(found.span(), "READ", "")])
        if not (
            shape.has("TLMAE") or shape.mentions({"true", "false", "lying", "honest", "truthful", "who"})
        ):
            self._before = []
            return customs, shape
        for pattern in _RELATIVES if shape.has([",", "and", "who", "which", "that", "whose"]) else ():
            while taken := self._first(shape.each(pattern), customs, True):
                shape = shape.merged([(taken.span("it"), ",", "")])
        for pattern in _RULES if shape.has("TLMAE") or shape.mentions({"true", "false"}) else ():
            while taken := self._first(shape.each(pattern, overlapping=True), customs, False):
                shape = shape.merged([(taken.span(), "READ", "")])
            if not shape.has(
                [*"TLMAE", "true", "false", "do", "does", "don't", "doesn't", "can", "may", "might"]
            ):
                break
        self._before = customs
        return customs, shape

    def _first(self, matches: Iterator[Found], customs: list[Custom], relative: bool) -> Found | None:
        for found in matches:
            if found.part("alone") and not found.part("who").mentions(DOERS | {GUILTY}):
                continue  # "only knights tell the truth" leaves open what the others do
            how = found.part("how") or found.part("any")
            if not relative and found.part().keys[:1] in (["a"], ["an"]) and how.words[0].key in _ONCE:
                continue  # "an innocent child lied" is no rule
            earlier = [each for each in customs if each.start < found.part().words[0].start]
            earlier = sorted(earlier, key=lambda each: each.start) or self._before
            manner = Manner.MAY_LIE if found.part("any") else _manner(how, earlier)
            if (
                manner
                and (_is_aside(found) if relative else _opens_a_clause(found))
                and (who := self._subjects(found, relative))
            ):
                words = how.words[0].key.split()
                definite = "the" in found.part().keys[:1] and found.part("who").keys[:1] == who[:1]
                passing = not {"lied", "lying"}.isdisjoint(words) and "always" not in words
                doing = "" if found.part("doing").fits(f"{BE} guilty|innocent") else found.text("doing")
                denied, start = not _DENIALS.isdisjoint(words), found.part().words[0].start
                need_not = found.part("alone") and not {"would", "ever"}.isdisjoint(words)
                own = Manner.MAY_LIE if need_not else manner  # "only the thief would lie"
                customs += [Custom(each, own, definite, passing, denied, doing, start) for each in who]
                if found.part("alone"):
                    customs.append(Custom(OTHERS, _OPPOSITE[manner]))
                return found
        return None

    def _subjects(self, found: Found, relative: bool) -> list[str]:
        if doing := found.part("doing"):
            return [INNOCENT if doing.fits(f"{BE} innocent") else GUILTY]
        if not found.part("who"):
            return [OTHERS]
        lead = found.shape[: found.span("who").start].dropping(f"{_MERE} $").keys[-1:]
        words = [key for key in found.part("who").keys if key not in ("and", *_DET.split("|"))]
        roles = []
        for word in words:
            role = singular(word, self._nouns)
            one = lead and lead[0] in ("a", "an", "the", "every", "each", "any", "one")
            verb = _VERB.search((found.part("how") or found.part("any")).words[0].key)
            third = verb and any(verb.groups())
            if word in (GUILTY, INNOCENT, "innocents"):
                roles.append(word.removesuffix("s"))
            elif word in _NO_ROLES or word in self._speakers or not word[0].isalpha():
                return []
            elif (
                (one and (third or word in self._nouns))
                or found.part().fits("normal FOLK M")
                or (word in ("knight", "knave", "spy", "wolf", "werewolf") and found.part().fits("~ T|L|M"))
                or (
                    (word in self._nouns or word in TWISTS)
                    and found.part().fits("~ : T|L|M|A")
                    and not found.before
                )
            ):
                roles.append(word)
            elif (role != word or word in _IRREGULAR) and not third:
                roles.append(role)
            else:
                return []
        return roles


def _is_aside(found: Found) -> bool:
    """Like "knights (always honest)", and not like "monks, bound by vows, always lie"."""
    first, second = (found.part("it").words * 2)[:2]
    return first.key != "," or second.is_plain or not found.before.has(",") or second.tag not in MANNERS


def _opens_a_clause(found: Found) -> bool:
    """Not "some knights lie" or "married knights lie", but "on this island knights lie"."""
    if (
        not (before := found.before)
        or before.words[-1].tag in (*_BEFORE, "READ")
        or before.search("AT which $ / rule|rules is|are $ / ^ it SAY $")
    ):
        return (
            not before.search("~ ,|and $")
            or not before.has(["of"])
            or before.has(["READ", "KIND", ":", "AT"])
        )
    last = before.words[-1]
    place = before.search("AT !( of ) _ ( _ )* $") and (
        last.key in STAGE - FOLK or before.written(last).istitle()
    )
    return bool(place or (before.fits("AT the|this|that|these|those|a ~") and last.key not in COMMON))


def _manner(how: Shape, earlier: Sequence[Custom]) -> Manner | None:
    word = how.words[-1]
    if word.tag == "E":
        return None if "always" in word.key else Manner.MAY_LIE
    if word.tag in MANNERS:
        return MANNERS[word.tag]
    if word.key in ("true", "truth", "honest", "truthful", "false", "lie", "lying"):
        return Manner.LIES if word.key in ("false", "lie", "lying") else Manner.TELLS_TRUTH
    before = earlier[-1].manner if earlier else None
    if how.has(["have", "need"]):
        return Manner.MAY_LIE if before is Manner.TELLS_TRUTH and not earlier[-1].denied else None
    if how.fits("can|may|might / sometimes do|does"):
        return Manner.MAY_LIE if earlier and earlier[-1].denied else None
    if how.fits("always do|does / never do|does anything else"):
        return _OPPOSITE.get(before) if before and earlier[-1].denied else None
    if earlier and earlier[-1].denied:  # "never lie" and then "never do" say the same
        return None
    if before is Manner.TELLS_TRUTH:  # those who "do not always tell the truth" may still do so
        return Manner.LIES if how.has(["never", "opposite"]) or earlier[-1].who in DOERS else None
    return Manner.TELLS_TRUTH if before is Manner.LIES else None


def phrases_for(roles: Collection[str]) -> Phrases:
    """Every way to write each role."""
    phrases = {}
    for role in roles:
        spellings = [role, *SPELLINGS.get(role, ())]
        irregular = [plural for plural, one in _IRREGULAR.items() if one == role]
        for form in (*irregular, *(each for word in spellings for each in (word, *plurals(word)))):
            phrases[keys_of(form)] = "R", role
    return phrases


def irregular_plurals(role: str) -> tuple[str, ...]:
    return tuple(plural for plural, one in _IRREGULAR.items() if one == role != plural)


SPELLINGS = {"truth-teller": ("truthteller", "truth teller")}
