"""What sets the stage: which kinds there are, how many of each, and that a deed was done."""

from collections.abc import Collection
from typing import NamedTuple

from reason_engine.encoders.language.tokens import Refusal
from reason_engine.encoders.prose.cast import HEAD_COUNT, Cast, without_epithets
from reason_engine.encoders.prose.names import LIST
from reason_engine.encoders.prose.shapes import Found, Shape
from reason_engine.encoders.prose.words import FOLK, SORTS
from reason_engine.text.words import NUMBERS, counted, plurals

_JOIN = "[ , ] [ , ] [ and|or|but ]"
_KINDS = (
    "[ only|solely|exclusively|entirely [ by|of|to ] ] [ either ] [ a|an|the ] R"
    f" ( {_JOIN} [ else ] [ a|an|the ] R )+"
)
_PART = (
    "( [ of whom ] [ exactly|just|only ] N [ of them|whom|which|these|us / [ of the|these [ N ] ] FOLK"
    f" / of the|these N / of {LIST} / !( is|are|was|were|more ) ~ &( is|was ) ]"
    " [ is|are|was|were|'s ] [ secretly|really ] [ a|an|the ] [ sly|sneaky|cunning|honest ] / a|an"
    " / ( another / the other|third|last|remaining [ one ] ) [ is|was ] a|an|the ) R"
)
_REST = (
    "( [ all ] the rest|others|remainder / the other|remaining [ N ] [ FOLK ]"
    " / everyone else ) [ is|are|was|were ] [ a|an ] [ honest|ordinary ] R"
)
_MIX = f"{_PART} ( {_JOIN} {_PART} )* {_JOIN} ( <rest {_REST} > / {_PART} )"
_ANY_ORDER = (
    "[ but|though ] ( in some order / [ but ] not necessarily|always in that order / in no particular order"
)
_ANY_ORDER += " / [ you|we|i ] ( don't / do not ) know ( which is which / who is who|which|what ) )"
_ONE_EACH = (
    "[ there is|are|was|were|'s ] [ exactly ] one [ FOLK ] of each [ KIND ]"
    " / [ each|all ] [ is|are|has|have ] [ of ] [ a ] different KIND"
    " / [ exactly ] one [ of them ] ( belongs to / is [ of|from|in ] / from ) each KIND"
    " / [ each|all ] ( belongs|belong to / comes|come from / plays|play ) [ a ] different KIND"
    " / each KIND ( is represented / occurs|appears ) [ exactly ] once / all N KIND are represented"
    f" / no two [ of ( them / the ~ / {LIST} ) ] ( are|have [ of ] the same [ KIND ] / are alike"
    " / share a KIND )"
)
_SILENT = (
    "<who P|he|she ( [ , ] [ and ] P )* > [ ~ly|just ] ( SAY|say nothing [ at all ]"
    " / holds|held his|her tongue|peace / is|are|was|were|remain|remains|remained|stay|stays|stayed|keep"
    "|keeps|kept silent|quiet"
    " / would say nothing / ( does|did|do|would not / wouldn't|doesn't|didn't|don't"
    " / refuses|refused|declines|declined to )"
    " ( speak|answer|comment|reply / say anything / M / say|utter a [ single ] word )"
    " / makes|made|offers|offered|gives|gave no statement|comment|answer|reply )"
)
_THEY_SPEAK = (
    "[ they|each|who [ of them / FOLK ] ] [ each ] ( make|makes|made|give|gives|gave ) [ the following"
    " / these ]"
    " [ a / <each N > ] statement|statements|claims|remarks|assertions|declarations [ each ]"
    " / say|says|said|SAY ( the following / this"
    " / as follows )"
    " / [ here|this is ] what they|each [ of them / one|FOLK ] say|SAY [ you|me|us ]"
    " / speak|spoke|speaks in turn"
    " / [ here are ] their|the [ following ] statements [ are|were ] [ as follows / below ] &( $ / : )"
    " / [ the ] statements from|of|by &( N ) / it is SAY that / [ is|was ] the first to speak"
    " / spoke|speaks first|next|last|up / is|was the next|last to speak / spoke to ( me|us"
    " / this|our|the ~ ) &( $ )"
    " / ( they [ each|all ] / each / &( ( _ )+ : $ ) ) SAY|testify|say|speak|reply [ in turn"
    " / under oath ] [ as follows ] &( [ : ] $ )"
    " / spoke|speaks &( $ ) / [ records|recorded|hear|hears|heard ] the following statements"
    " / made|make|gave [ their ] statements / had|has|have this|something to say"
)
_STOCK = (
    "[ but|and ] [ you|we|i ] ( cannot|can't / can not ) tell ( them apart"
    " / which is which ) [ by ~ing [ at them ] ]"
    " / [ and ] no|nobody [ ~ ] can|could tell ( them apart / one from the other ) [ by ~ ]"
    " / can't|cannot see who is who / in addition to / establish|established|learned|knew|knows|know N"
    " facts|things &( $ / : ) / [ exactly ] one of [ the ] two KIND"
    " / [ and ] [ there are ] no other KIND|FOLK / [ and|but ] never both / but not both"
    " / [ are|were ] the only [ ones|FOLK ] &( AT|who|there|present|home|around )"
    " / ( each|they|everyone|everybody|all|FOLK ) ( ~|N )* know|knows"
    " ( who|what|which / the KIND|identity / each other / one another / everyone [ else ] 's )"
    " ( !( that|but|and|, ) ~|N|R|D|G / 's )* &( $ )"
    " / [ but|and ] you|we|i|nobody|C ( don't|doesn't|didn't|cannot|can't"
    " / do|does|did not )? know|knows|knew|tell"
    " ( which|who [ one ] [ is|was [ which|who|what ] ] ) &( $ / , )"
    " / [ all ] look|looks|looked [ exactly|just ] ( alike|identical / the same / like R )"
    " / one or the other / the only [ possible ] FOLK &( are|were|: )"
    " / [ all ] in disguise &( $ ) / the number of R is ( unknown / not known|given )"
    " / [ but|though ] not necessarily|always in that order / any number of each may|can be present"
    " / ( no idea / i'm not telling|saying [ you ] ) how many [ of each ]"
    " / need not be of different KIND / ( each / is ) one of these &( $ / , )"
    " / each belong|belongs to one of these|the KIND"
    " / could [ each ] be any of the N &( $ ) / in ( no particular / some ) order"
    " / possibly|perhaps the same [ one|KIND ] &( $ )"
    " / not necessarily [ of ] ( different|distinct / the same ) [ ones|one|KIND ] &( $ )"
    " / ( you|we|i|nobody|it ( don't|doesn't / do|does not )? know|knows|say"
    " / you are not SAY ) how many [ R ] [ there ] are [ R ]"
    " / it is|was [ ~ ] hard|impossible|difficult to tell ( them apart / which is which )"
    " / do not assume that the KIND are [ all ] different|distinct"
    " / there could|may|can be any number of each|R [ KIND ]"
)
_STOCK_CUES = """tell no both know knows knew look looks looked only see addition other possibly perhaps maybe
    disguise number order necessarily many assume belong belongs need these any facts things""".split()
_OR_MORE = "[ and|but ] possibly|perhaps|maybe ( more [ than one ] / all|both|several [ of them ] ) $"
_SOME_DO = "some [ of the ] FOLK|~s [ AT the|this ~ [ ~ ] ] T|L"
_ONE_TRUE = (
    "( each [ of them / one|FOLK ] / everyone|everybody"
    " / they each ) make|makes|made|gives|gave ( two statements"
    " ,|: [ of which ] [ exactly ] one [ of which|them ] [ is|was ] true|false [ , ] [ and ] ( one"
    " / the other ) [ is|was ] true|false"
    " / [ exactly ] one true|false [ statement ] and one true|false statement|one ) $"
)
_LURKING = (
    "^ [ but ] ( a|an [ <one single|lone > ] R ( is|was|has|had"
    " [ been ] )? ( hiding|hides|hidden|lurking|lurks|loose|crept|sneaked|slipped"
    "|infiltrated|stalks|prowls|among ) / there is|was a|an R [ hiding ] among|in ) [ [ among ] them|us"
    " / among the [ N ] R ] [ into C ] [ [ , ] [ and ] dressed|disguised [ up ] as a R ]"
)
_GROUP = (
    "( them|these|those|whom / [ the|these|those|her|his|my|their|our ] [ N ] [ !( has|had ) ~ ] <noun"
    " !( has|had ) ~ >? / the|these N"
    f" / {LIST} )"
)
_DID = "( [ has|had ] D / is|was|are|were [ the|a ] guilty|G [ party|one ] )"
_HOW_MANY = "[ exactly|only|just|precisely ] <count N > [ and only one ] of"
_DEEDS = [
    f"{_HOW_MANY} {_GROUP} [ [ ,|: ] {LIST} [ , ] ] {_DID} [ : {LIST} ]",
    f"a|the crime|robbery|theft|murder|burglary [ , ] which|that {_HOW_MANY} {_GROUP} committed",
    "( DONE [ AT the|a [ ~ ] ~ ] by / it|G was|is|'s [ known to be ] / it|G must ( be / have been )"
    f" / the G was|is ) {_HOW_MANY} {_GROUP} [ [ ,|: ] {LIST} ] &( $ / ,|:|and )",
]
_SUSPECTS = (
    "( it|G ( was|is|'s / must|could [ only ] ( be / have been ) )"
    f" / DONE [ AT the|a ~ ] by ) [ either ] {LIST} &( $ / , acting|working alone )"
    f" / only {LIST} ( could have D / had|have [ a|the ] key|keys|access|opportunity )"
)


class Stage(NamedTuple):
    """What is `left` of a sentence, the `facts` that were in the rest, and how many statements each makes."""

    left: Shape
    facts: list[str]
    each_says: int = 0


class Setting:
    def __init__(self, cast: Cast, roles: Collection[str]) -> None:
        self._cast, self._roles = cast, roles
        self._some = False  # whether the last sentence said how some people speak

    def take(self, shape: Shape) -> Stage:
        facts: list[str] = []
        each_says = 0
        shape = without_epithets(shape)
        shape = shape.tagged(
            "when [ they were ] questioned|asked|interviewed|interrogated [ by [ the ] ~|C ]"
            " / under questioning|interrogation|oath"
        )
        if shape.has(["D", "DONE", "G", "guilty", "it", "suspected", "accused", "committed"]):
            shape = self._deed(shape, facts)
        if shape.has(["true"]) and shape.has(["false"]) and (found := shape.search(_ONE_TRUE)):
            facts.append("Each person makes exactly one true statement and exactly one false statement")
            shape = shape.merged([(found.span(), "READ", "")])
        if shape.has("R") or shape.has(["each", "different", "no", "represented"]):
            shape = self._kinds(shape, facts)
        if shape.has(
            [
                "SAY",
                "tongue",
                "peace",
                "silent",
                "quiet",
                "speak",
                "say",
                "no",
                "answer",
                "comment",
                "M",
                "reply",
                "utter",
            ]
        ):
            shape = shape.tagged(_SILENT).tagged("and|but SAY nothing $")
        if shape.has(["SAY", "statement", "statements", "say", "speak", "make", "testify", "reply"]):
            each_says = next(
                (int(n) for found in shape.each(_THEY_SPEAK) for n in found.part("each").values("N")), 0
            )
            shape = shape.tagged(_THEY_SPEAK)
        shape = shape.tagged(_OR_MORE) if shape.has(["least"]) else shape
        if shape.has(_STOCK_CUES):
            shape = shape.tagged(_STOCK)
        if self._some and shape.fits("[ but|and ] ( [ all ] the others|rest / others|some ) T|L"):
            shape = shape.tagged("( _ )+")
        self._some = [*self._roles] == ["truth-teller", "liar"] and bool(shape.fits(_SOME_DO))
        shape = shape.tagged("( _ )+") if self._some else shape
        shape = shape.dropping("^ each|every <it !( FOLK ) ~ > is [ either ] READ $")
        if shape.has("E") and shape.search("each|every|everyone|everybody|all|FOLK|KIND|who|they / ^ E"):
            shape = shape.tagged("[ is either someone who ] E")
        return Stage(self.counted(shape) if shape.has(["N", "KIND"]) else shape, facts, each_says)

    def _deed(self, shape: Shape, facts: list[str]) -> Shape:
        for found in (found for pattern in _DEEDS for found in shape.each(pattern)):
            named, sizes = {*found.part().values("P")}, found.part().values("N")[1:]
            noun = found.part("noun").keys
            whole = named == {*self._cast.people} or (not named and self._cast.nouns.issuperset(noun))
            if whole and {*sizes} <= {"1", str(len(self._cast.people))} and _stands_alone(found):
                count = int(found.part("count").words[0].value)
                facts.append(
                    f"Exactly {_spelled(count)} {'person is' if count == 1 else 'people are'} guilty"
                )
                shape = shape.merged([(found.span(), "READ", "")])
                break
        for found in shape.each(_SUSPECTS):
            either = found.part().has(["or", "only"]) and _stands_alone(found)
            if either and {*found.part().values("P")} == {*self._cast.people}:
                shape = shape.merged([(found.span(), "READ", "")])
                break
        return shape.tagged(
            "someone|somebody [ has|had ] D / DONE !( by ) / suspected|accused of D"
            " / [ so ] it must ( be / have been ) one of them / [ the ] G acted|worked alone"
            " / , acting|working alone"
            " / there is|was [ exactly|only|just ] one G"
        )

    def _kinds(self, shape: Shape, facts: list[str]) -> Shape:
        if (
            (found := shape.search(_ONE_EACH))
            and len(self._roles) == len(self._cast.people)
            and {*shape.values("P")} in (set(), {*self._cast.people})
            and _stands_alone(found)
        ):
            facts += [_head_count(1, role) for role in self._roles]
            shape = shape.merged([(found.span(), "READ", "")]).dropping(_ANY_ORDER)
        if len(self._roles) == 2:
            for found in shape.each(
                "any|anyone|those|everyone who is|are not [ a|an ] R is|are [ a|an ] R $"
            ):
                if len({*found.part().values("R")}) == 2:
                    return shape.merged([(found.span(), "READ", "")])
        if found := shape.fits("[ number of ] R : N"):
            facts.append(_head_count(int(shape.values("N")[0]), shape.values("R")[0]))
            return shape.merged([(found.span(), "READ", "")])
        if found := shape.fits("some [ [ of the ] FOLK ] are|were R [ , ] and|while some|others are|were R"):
            return shape.merged([(found.span(), "READ", "")])
        if found := shape.fits("there is|are at least one of each [ KIND ]"):
            facts += [f"There is at least one {role}" for role in self._roles]
            return shape.merged([(found.span(), "READ", "")])
        if found := shape.search("^ [ there are ] N FOLK [ , ] [ and|with|including ] <it N R > $"):
            facts.append(_head_count(int(found.part("it").values("N")[0]), found.part("it").values("R")[0]))
            return shape.merged([(found.span("it"), "READ", "")])
        for found in shape.each(_MIX):
            listed = found.before.search("P is|was $") or {*found.before.values("P")} not in (
                {*self._cast.people},
                set(),
            )
            listed = listed or {*found.part().values("P")} not in ({*self._cast.people}, set())
            if not found.part().has("N") and (
                found.before.search("N KIND ( !( P ) _ )* : $") or found.after.search("^ look ( _ )* alike")
            ):
                continue  # "two kinds: a knight and a knave"
            if any(
                word.key != word.value
                for each in found.part().each("is the R")
                for word in each.part().words[-1:]
            ):
                raise Refusal("it may name the kinds, or count the people")  # "one is the knights"
            if not found.part().has(["or"]) and not listed and _stands_alone(found):
                facts += self._mixture(found)
                return shape.merged([(found.span(), "READ", "")]).dropping(_ANY_ORDER)
        if (found := shape.search(_LURKING)) and _stands_alone(found):
            facts.append(
                f"There is {'exactly' if found.part('one') else 'at least'} one {found.part().values('R')[0]}"
            )
            return shape.merged([(found.span(), "READ", "")])
        for found in shape.each(_KINDS):
            others = found.before.search("~s ,|and|or $") or found.after.search("^ [ , ] and|or [ a|an ] ~ $")
            stray = (
                others
                and not found.before.search("KIND of ~ , $")
                and not (FOLK | SORTS).intersection(others.part().keys)
            )
            each = found.part().has(["or"]) or not found.before.search(
                "P ( is|are|was|were|each|both|all|, )* $"
            )
            if {*found.part().values("R")} == {*self._roles} and each and not stray:
                return shape.merged([(found.span(), "READ", "")])
        return shape

    def _mixture(self, found: Found) -> list[str]:
        """ "Two knights and a knave", "two are wolves and the rest are villagers"."""
        rest = found.part("rest")
        counts: dict[str, int] = {}
        number = 1
        counted_part = found.part()[: -len(rest) or None]
        for word in counted_part.dropping("of the|these <it N >").words:
            if word.tag == "N":
                number = int(word.value)
            elif word.tag == "R":
                counts[word.value], number = counts.get(word.value, 0) + number, 1
        total, size = sum(counts.values()), len(self._cast.people)
        left = [*map(int, rest.values("N"))] or [1] * bool(rest.search("^ the other is|was|a|an"))
        total += sum(left)
        if total > size or (total < size and (not rest or left)):
            raise Refusal(f"it counts {counted(total, 'person', 'people')}, and the story names {size}")
        if rest and len(self._roles) > len(counts) + 1:
            counts[rest.values("R")[0]] = size - sum(counts.values())
        return [_head_count(count, role) for role, count in counts.items()]

    @staticmethod
    def without_silence(shape: Shape) -> Shape:
        return shape.dropping(_SILENT)

    def counted(self, shape: Shape) -> Shape:
        """With READ for the numbers that only agree with what is known."""
        kinds = (
            "[ only|exactly|just ] [ one of ] [ the|these ] <count N > [ distinct|different ] KIND [ of ~ ]"
        )
        right = [
            found for found in shape.each(kinds) if found.part("count").values("N") == [str(len(self._roles))]
        ]
        shape = shape.merged((found.span(), "READ", "") for found in right)
        if looks := "|".join(name.split()[1] for name in self._cast.described if name.split()[1].isalpha()):
            shape = shape.tagged(f"one [ is ] {looks}")
        size = [str(len(self._cast.people))]
        for found in shape.each("^ [ there are ] N R &( are|were ~ing|~ed|AT / !( are|were|T|L ) )"):
            if found.part().values("R") == ["villager"] and found.part().values("N") == size:
                return shape.merged([(found.span(), "READ", "")])  # of whom some may be wolves
        if {*shape.values("P")} == {*self._cast.people} and not shape.has("RGDTL"):
            listed = (
                found
                for found in shape.each("the [ last|final|only ] N / ( ^ / , ) N &( ( ~ )* : P )")
                if _counts(found, size)
            )
            shape = shape.merged((found.span(), "READ", "") for found in listed)
            shape = shape.dropping(f"^ <it only > {LIST} are|were|remain|remained|sat")
        counts = shape.each(
            f"[ exactly|only|just ] [ a group of ] ( {HEAD_COUNT} / N of us [ left ] / [ the|all ] N &( $"
            " / ,|:|are|were ) / N of these|the FOLK $ / the|these|those N &( who|is )"
            " / these|those N !( ~s|R ) )"
        )
        return shape.merged((found.span(), "READ", "") for found in counts if _counts(found, size))


def _counts(found: Found, size: list[str]) -> bool:
    """Whether it is the size of the cast, and no claim such as "two of them are knaves"."""
    claim = found.after.search("^ ( T|L|D / [ are|were ] [ not ] R|G|guilty|innocent )")
    return found.part().values("N") == size and not claim


def _stands_alone(found: Found) -> bool:
    cut = found.before.search(
        "not|or|least|most|than $ / may|might|could [ be ] $ / N of [ the|these ] $"
    ) or found.after.search("^ [ , ] or")
    return not (cut or found.shape.has(["if", "unless", "when", "whether"]))


def _spelled(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def _head_count(count: int, role: str) -> str:
    return (
        f"There is exactly one {role}"
        if count == 1
        else f"There are exactly {_spelled(count)} {plurals(role)[0]}"
    )
