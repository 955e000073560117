"""Whether words that were not read may be passed over. They must earn that: see docs/prose.md."""

from typing import Literal, NamedTuple

from reason_engine.encoders.prose import words
from reason_engine.encoders.prose.shapes import Shape
from reason_engine.encoders.prose.words import ABOUT_THE_TASK, COMMON, GESTURES, HONESTY, IN_THE_TASK, STAGE
from reason_engine.text.verbs import base, forms, is_past

_TIED = {
    "R": "names a kind of person",
    "G": "speaks of who did it",
    "D": "speaks of who did it",
    **dict.fromkeys("TLMAE", "speaks of who is honest"),
    "Q": "has a quotation with no speaker",
}
_PEOPLE = "P ( [ , ] [ and|or ] P )*"
_PLACE = (
    "AT [ the|a|an|this|that|its|his|her|their|my|our|your ] ( C"
    " / [ !( is|are|was|were ) ~ [ !( is|are|was|were ) ~ ] ] !( is|are|was|were|has|have ) ~ ) [ of C ]"
)
_IDIOMS = (
    "only the information|facts|statements [ given ] / nothing else / truth table|tables / true or false"
    " / [ not ] only"
    " / at least|first|all|once|last / a|the few|lot|bit"
    " / no idea|luck|clue|spoilers"
    " / ( what am i|what i am|where am i|where i am|where did i|where i ) [ ~ ] wrong"
    " / one ( per|line|word|sentence|step|at|by / of my|the|those ) / this|that|another|a|an [ ~ ] one"
    " / [ exactly|only ] one|a [ unique|single|valid|consistent ] solution|answer / each|every one"
    " / [ two ] different answers / match them up"
    " / marked|counted [ as ] wrong|incorrect / see if you can"
    " / about|involving R|liars|truth-tellers|knights and R|liars|truth-tellers|knaves"
    " / one ~ ( per / for each ) ~ / the same style|format|form|layout / in the same way|manner"
    " / each FOLK|name|one &( on|in a|its|their|the ) / not [ ~ ] sure|certain"
    " / fixed [ a|the|some ] typo|typos"
    " / [ , ] or show|prove|explain that|why ( there is|are none|no ( _ )* / none exist|exists )"
    " / agree|agrees|agreed|disagree|disagrees on|about|with the|an|my|this|its answer|solution"
    " / each step / classic|fun|nice|good|easy|hard|tricky|quick|old|new|tough one [ for you [ all ] ]"
    " / your partner / the last one / try one / what everyone|they SAY $ / be kind / voted wrong"
    " / a coin flip|toss / every|each FOLK in turn"
    " / count the true|false statements [ under that assumption ] / page N"
    " / upside down &( for ) / or otherwise"
    " / tags , respectively / thanks|thank|hi|hey|hello [ you ] everyone|all|everybody"
)
_LOOKING = (
    "look|looks|looked|looking|glance|glances|glanced|turn|turns|turned|turning|glare|glares|glared|stare"
)
_LOOKING += "|stares|stared|smile|smiles|smiled|glancing|glaring|smiling|scowls|scowled|frowns|frowned"
_STILL = "did|does not &( look|move|smile|blink|stir|flinch|hesitate|pause|turn )"
# These tell that people speak, or have kinds. With only words of the stage round them, they tell no more.
_TURNS = frozenset(
    "speak speaks spoke testimony statement statements words replied reply rules roles".split()
)
_STAGING = _TURNS | STAGE | (COMMON - words.DENIALS - words.ANYONE - {"so", "too", "also", "nothing", "for"})
_MOVING = (
    "^ ~ [ off|out|up|down|back|open ]"
    " ( $ / ~ly|his|her|its|their|himself|herself|away|forward|closer|AT|a|an|and|, / the !( ~ P ) )"
)
_SMALL_TALK = (
    "P ( saw|found|finds|discovered|had|ate|bought ( _ )+"
    " / ( is / has been ) ~ing ( _ )* / likes|loves|enjoys|owns ( _ )+ / SAY to know P )"
)


_ORDER = (
    "^ ( first|then|next|finally|now|please|always|never|also|,|don't / do not / for each ~ )*"
    f" ( {'|'.join(sorted(words.ORDERS))} / you will play|act|see|receive )"
)
_ASKING = "who|which|what|whether|how|why|where|when|number|count|total|way|road|door|path"
_IN_TURN = (
    "assume|suppose [ in turn ] [ that ] each FOLK [ in turn ] ( is the|a R|G / is guilty / D ) [ in turn ]"
)
_FORM = (
    "P [ is|was ] [ a|an|the ] [ , n , ] &( ~_|: ) / [ the ] R|G [ is|are|was|were ] &( ~_|: )"
    " / answer|name|date"
)
_IN_CASE = (
    "^ if ( _ )+ , [ then|just|please ] say|answer|output|write|return|respond|reply|state|mark|explain"
    "|report|list|give|name / ^ say so if"
)
# What ties an exception to the puzzle, in a sentence with no other sign of it.
_LINKS = (
    "P|FOLK|KIND|READ|they|them|their|here|so|hold|holds|held|case|way|things|we|us|our|not|no|never"
    " / ^ [ but|though|although|if ] this|that|it|these|those"
)
_MEASURED = (
    f"N|many|several|some|all|few [ ~ ] {'|'.join(sorted(words.MEASURES))} / at|struck N !( of|FOLK )"
    " / each|every|this|that one / one by one / one after another / one at a time"
    " / exercise|exercises|problem|puzzle|chapter|section|room|platform N [ , ] [ N ]"
    " / classic|fun|nice|good|easy|hard|tricky|quick|tough one [ for you [ all ] ]"
)


# Words that would tie a sentence to the puzzle, in the places where they do not.
_IDLE = [
    "^ ( <it but|yet > READ ) ",
    "^ ( now , / for a while / say|wave hello|hi to ) / once more|again / see if you can / to rest"
    " / customs &( ~ )",
    "<it while|whereas > READ , READ",
    "^ <it it SAY > READ",
    "^ [ the|a|our ] [ house ] <it rule|rules is|are [ that ] > READ",
    "<it custom|customs|law|laws|rule|rules|way > [ of|in that|this|the ~ ] : ( _ )* READ",
    "<it another|some|more > !( one|FOLK|KIND|of|is|was|are|were|than|R|~s ) ~",
    "there is|was <it only > the ~",
    "work|works|worked|live|lived|share|shared [ in|at|on ] the <it same > office|house|street|building"
    "|school|class",
    "rang|rings|chimed|chimes|strikes <it N > $",
    "^ [ the|a|an ] ( !( P|FOLK ) _ )+ ( between|beside|behind|around|above <it them > ) $",
    "play with|by <it a [ house ] rule where|that > READ",
    "stand|stands|stood|sit|sits|sat <it with his|her back to >",
    "on|with|through|between <it his|her fingers >",
    "^ you are the moderator|narrator|host|referee",
    "P [ is|are|was|were ] <it both|all > ~ing|live|lived|sit|sat|stand|stood|work",
    "P <it only|just > ~s|~ed !( N )",
    "( game|round|version|variant|variation|night of / are playing ) <it R >",
    "there is|was nobody|no-one else $",
    "<it so > ~ that",
    _STILL,
]
# A number that counts things, as in "under one awning".
_THINGS = (
    "!( ,|:|and|but|only|just|exactly|least|most|than ) _ <it N [ of N ] >"
    f" !( [ ~ ] ( FOLK|KIND|R|SAY|G|ones ) / {'|'.join(sorted(COMMON - {',', ':'}))}|~ed ) ~"
)


class Weight(NamedTuple):
    """`harmless` may be passed over, `scenery` only if the puzzle is settled without it, `tied` never."""

    level: Literal["harmless", "scenery", "tied"]
    why: str = ""


HARMLESS = Weight("harmless", "it says nothing about who is honest")
SCENERY = Weight("scenery", "it is scenery: the puzzle is settled without it")
PLEA = Weight("harmless", "it is about the puzzle, and no part of it")
INSTRUCTION = Weight("harmless", "it is about how to answer")


def _tied(why: str) -> Weight:
    return Weight("tied", why)


def _bearing(shape: Shape, *lists: frozenset[str]) -> Weight | None:
    """What ties any words at all to the puzzle."""
    if tag := next((tag for tag in shape.tags if tag in _TIED), ""):
        return _tied(f"it {_TIED[tag]} in a way that is not understood")
    for each in (HONESTY, words.TWISTS, *lists):
        if word := shape.mentions(each):
            return _tied(f"`{word}` is not understood here")
    for name in shape.values("C"):
        if not words.TWISTS.isdisjoint({*name.lower().split()} - {"werewolf"}) and not shape.has(["READ"]):
            return _tied(f"`{name}` is not understood here")
    if found := shape.search(
        "^ that|this is|was not / make that / i mean|meant / , wait / ^ wait|oops / typo ( :|,"
        " / in|above|there ) / should read / scratch that / never mind / no longer / any longer"
        " / back to front / inside out / other way"
        " / way round|around"
        " / change|changes|changed places|sides / ruled out / may|might|could be others|more|another"
        " / possibly|perhaps|maybe more|fewer|both|all|several|N"
    ):
        return _tied(f"`{found.text()}` is not understood here")
    return None


def of_a_heading(shape: Shape) -> Weight | None:
    """None if it says too much to be one."""
    says = shape.has("TLMAE") or shape.search("is|are|was|were|has|have|do|does|did|who|what")
    rest = shape.dropping("R|G|D|P|Q|liars|liar|lies|truth")
    if says or _bearing(rest, words.AMOUNTS) or shape.search("P [ , ] the|a [ ~ ] R|G|liar / R|G : N $"):
        return None
    hints = shape.has("RGD") and shape.search("P / N|lone|single|no|all|only ( _ )? R|G")
    return SCENERY if hints else Weight("harmless", "it is a heading")


def of_the_task(shape: Shape) -> Weight | None:
    """For an instruction, a line of the reply's format, or a plea for help. None if it is no such thing."""
    return _in_known_words(shape) or _of_an_order(shape)


def _of_an_order(shape: Shape) -> Weight | None:
    """An order that neither asks nor states anything may have any words."""
    if not shape.search(_ORDER):
        return None
    rest = shape.dropping(
        "Q", "R|G", _IDIOMS, "if there is|are none|no ( _ )*", "^ you will|are / until you are SAY to"
    )
    says = rest.search(f"P|that|as|is|are|was|were|because|since / {_ASKING} / {_COUNTED} / N of / N $")
    if says or _bearing(rest, words.AMOUNTS, _SUPPOSING) or shape.source.endswith("?"):
        return None
    return (
        INSTRUCTION
        if (shape.mentions(_REPLYING) or shape.has("QX")) and not shape.search(_MAY_STATE)
        else SCENERY
    )


def _in_known_words(shape: Shape) -> Weight | None:
    blanks = shape.fits(
        "[ P|C|R|X|,|N|~ ] [ P|C|X ] [ , ] [ :|is ] [ a|an ] [ , &( R ) ] ( R ( \\/ R )+ / X"
        " / <gap , ~ , > ) ( _ )*"
    )
    blank = "___" in shape.source and not shape.dropping(_FORM).dropping("~_|,|:")
    if blank or shape.fits("[ the ] ( G|R|guilty / guilty ~ ) :"):
        return INSTRUCTION
    blanks = None if blanks and blanks.part("gap") and "[" not in shape.source else blanks
    if blanks and len(shape) < 12 and not shape.dropping("R ( \\/ R )+").has("RTLDG"):
        return INSTRUCTION
    if shape.search("Q|or [ ~ ] [ ~ ] ( inclusive|inclusively / allows both )") and not shape.mentions(
        words.DENIALS
    ):
        return Weight("harmless", "it says how `or` is read anyway")
    if shape.search("in turn") and shape.fits(_IN_TURN):
        return INSTRUCTION
    if shape.search(_IN_CASE) and not shape.has(["P", "who", "which", "what", "how", "whether"]):
        return INSTRUCTION
    plea = shape.search(
        "^ [ so ] can|could|would|does someone|anyone|somebody|anybody ( _ )* me|help|know|explain"
    )
    if plea and not (shape.has("PN") or _bearing(shape, words.AMOUNTS)):
        return INSTRUCTION
    if not (shape.mentions(ABOUT_THE_TASK) or shape.has("X") or shape.search("one line|word per")):
        return None
    rest = shape.dropping(
        _IDIOMS,
        "if the|they|he|she [ FOLK ] ( T|L / 's truth cannot be determined )",
        _GENRE,
        "( game|round|version|variant|variation|night of / are playing ) R",
        "R \\/ R ( \\/ R )* / either yes / N ~ [ ~ ] ago"
        " / N words|points|marks|lines|sentences|hours|days|minutes",
        "puzzle|problem|exercise|question|chapter|set|page|week|part|section|example N",
    )
    if rest.mentions(_SHOWING) and not rest.mentions(_SUPPOSING):
        rest = rest.dropping("Q", "~ [ ,|: ] <it ( for example / e g / i e / like / as in ) ( _ )* >")
    if (
        rest.has("P")
        or _bearing(rest, words.AMOUNTS)
        or rest.search(f"N|most|half|none of them|the / {_COUNTED}")
    ):
        return None
    unknown = [key for key in rest.keys if key not in _TASK_WORDS and key.isalpha() and len(key) > 1]
    if rest.source.endswith("?") and (
        unknown or rest.mentions({"ask", "many", "unique", "possible", "consistent"})
    ):
        return None
    if unknown and rest.search(
        "each|every|all|their [ ~ ] statement|statements|claim|claims"
        " / assume|assuming|assumption|suppose|treat"
    ):
        return None
    if rest.search(_MAY_STATE):
        return SCENERY
    hints = rest.search("FOLK|hint|clue|note|because|since|know|sure|certain|told / _ think")
    return INSTRUCTION if not unknown or (rest.search(_VOICED) and not hints) else SCENERY


_SHOWING = frozenset(
    """format formatted example e like form write reply respond output answer line end start starts begin
    written label labels begins word words keys key print return""".split()
)
_SUPPOSING = frozenset("assume assuming suppose supposing given remember say says said knowing know".split())
_REPLYING = ABOUT_THE_TASK | {
    "list",
    "line",
    "sentence",
    "word",
    "words",
    "name",
    "names",
    "text",
    "statement",
    "style",
    "tools",
    "code",
}
# The poster's own voice, or an order to the solver.
_VOICED = (
    "i|i'm|i've|i'd|my|me|we|our|your|please|thanks"
    " / ^ ( first|then|now|do|not|don't|, )*"
    f" {'|'.join(sorted(words.ORDERS | words.REQUESTS))}|consider|be|take"
    " / ^ you are|will / ^ fixed|edited|feedback"
)
_PREAMBLE = (
    "( could not / couldn't|can't|cannot ) agree / my|our FOLK"
    " / each|every item|puzzle|problem|question|task|case"
    " / describes|describe|lists|gives|involves|introduces|has|about [ some|several"
    " / a few|group [ of ] ] FOLK"
    " / what they say|said / their statements / what each [ one / of them ] SAY / ^ this|it|here / we|us|our"
)
_MAY_STATE = (
    "they|them|he|she is|are|do|does|did / say|add|mention|mind that / as if / number of / speaker|speakers"
    " / ^ that|this is ~ $"
)
_COUNTED = "N [ ~ ] FOLK / N|none|all|most|half|some|everyone|nobody is|are|was|were"
_GENRE = (
    "<it R ( [ , ] [ \\/|and|or|, ] R )* > [ ~ ] puzzle|puzzles|problem|problems|riddle|riddles|question"
    "|questions|exercise|exercises|variant|variation|homework"
)
_TASK_WORDS = COMMON | IN_THE_TASK


def untitled(shape: Shape) -> Shape:
    """Without the roles that only say what sort of puzzle it is."""
    return shape.dropping(_GENRE) if shape.has("R") else shape


def is_chatter(shape: Shape, after: bool) -> bool:
    """Before the puzzle begins, or `after` its question, it takes more to tie a sentence to it."""
    shape = shape if after else shape.dropping(_PREAMBLE)
    asks = after and shape.source.endswith("?")
    linked = shape.search(f"{_LINKS} / !( one ) N / N of|is|was / rule|rules|each|every|mean|means")
    return not (asks or linked or _bearing(shape, words.AMOUNTS, words.ANYONE, _SUPPOSING - {"know"}))


def is_a_plea(shape: Shape, begun: bool) -> bool:
    """Whoever passes the puzzle on tells where it came from, or asks whether and how it can be solved.

    Once the puzzle has `begun`, they must do so in known words.
    """
    shape = shape.dropping("my FOLK", "about|on|with [ the ] R !( is|are|who )", "R ( \\/ R )+")
    voiced = shape.search(_POSTER) or (shape.source.endswith("?") and shape.search(_WONDERING))
    topical = shape.mentions(_POSTED) or shape.search(_AT_A_LOSS)
    if not (voiced and topical if begun or shape.mentions(_PLACES) else voiced or topical):
        return False
    rest = untitled(shape).dropping(
        _IDIOMS, _POSTER_SAYS, "R|G|C|liar|liars &( [ ~ ] app|game|book|puzzle|endgame|mystery|thread|forum )"
    )
    if rest.has("PN") or _bearing(rest, words.AMOUNTS, _SUPPOSING - {"know"}) or rest.search(_OF_THE_CAST):
        return False
    return not begun or all(key in _TASK_WORDS or not key.isalpha() for key in rest.keys)


_POSTER = (
    "i|i'm|i've|i'd|my|me|we|we're|us|our / ^ [ ok|okay|so ] designing|running|making|writing|thought"
    "|found|got|heard|saw|made|stuck|came|from"
)
_WONDERING = (
    "can|could|does someone|anyone|somebody|anybody / is|was|does|has|can it|this|that / that 's enough"
    " / is there / ^ anyone know"
    " / is the answer|solution"
)
_POSTED = ABOUT_THE_TASK - {
    "yes",
    "case",
    "cases",
    "work",
    "working",
    "clues",
    "hint",
    "hints",
    "think",
    "thinks",
    "thought",
}
_PLACES = words.PLACES | words.FOLK | words.MEETING - {"found", "saw", "see", "heard", "came", "question"}
_AT_A_LOSS = (
    "check it|this / ( don't|can't|cannot / do not ) see how / get|got it|this / can do it / this one"
    " / posted|brought this / know how to"
)
_POSTER_SAYS = (
    "neither|none|both|any of us / nobody|no-one ( ~ )* got|get|sleep|solve"
    " / someone|somebody|anyone|anybody [ confirm ] / used to tell"
    " / missing something|anything [ here ] / seen here / tell me|us the answer / could|can tell $"
    " / pair of eyes / ^ is there a typo|misprint|mistake / a hint"
    " / [ set of ] clue|clues [ set ] &( is|are ) / figure|work out all N"
    " / [ just|only|exactly / more than ] one answer|solution / level|page|week N / N ~ ago"
    " / miss|missed|missing a clue"
)
_OF_THE_CAST = (
    "he|she|him|her|they|them|their|here !( ,|: ) / FOLK|KIND is|are|was|were|always|never|must|can"
    " / who|which|whose"
    " / how many / hint|clue|rule|rules|note|because|forgot|mention|left / there is|are|was|were"
)


def of_small_talk(shape: Shape) -> Weight | None:
    """For what the web-of-lies sets say beside the point. None if it is no such thing."""
    shape = shape.tagged("C", "P")
    if shape.fits("P thinks ( _ )+ / P believes|suspects ( !( P|he|she ) _ )+"):
        joined = shape.search(",|:|and|but|so|which|because|correctly|rightly")
        return None if joined else Weight("harmless", "what someone thinks is no testimony")
    if _bearing(shape, words.AMOUNTS, words.SORTS - {"kind"}, words.SPEECH - {"claims"}, words.EXCEPTIONS):
        return None
    people = shape.tags.count("P")
    of_character = people == 1 and shape.tags[0] == "P" and shape.mentions(words.CHARACTER)
    plainly = all(key in COMMON or key in words.CHARACTER or key in _BESIDE for key in shape.keys)
    weather = not people and shape.mentions(words.WEATHER) and shape.search("^ it|the")
    happening = shape.fits(_SMALL_TALK) and (people == 1 or "know" in shape.keys) and not shape.has("N")
    return HARMLESS if (of_character and plainly) or weather or happening else None


_BESIDE = frozenset("person friends hides gets quite rather".split())


def of_the_story(shape: Shape, setting: bool = False, ruling: bool = False, theirs: bool = True) -> Weight:
    """For a clause that was not read, or what is left of one.

    `setting` says that the rest of it set the stage, and `ruling` that its sentence has a rule.
    `theirs` says that a pronoun may stand for one of the cast.
    """
    if not (shape.has(["P", "FOLK", "R"]) or shape.mentions(words.PRONOUNS | words.ANYONE | words.TIMES)):
        shape = shape.dropping("^ the|a|an|snow|mist|fog [ ~ ] [ ~ ] <it L > AT") if shape.has("L") else shape
    if shape.mentions({"nod", "nods", "nodded", "nodding", "winked", "winks", "flipped"}):
        shape = shape.dropping("^ [ the|a|an ] [ ~ ] !( FOLK|he|she|they ) ~|C <it ~s|~ed|~ing > AT|~ly")
    shape = (
        shape.dropping("^ a|an|the|this [ ~ ] <it KIND >", "their opposites|opposite ,") if ruling else shape
    )
    shape = (
        shape.dropping("READ [ , ] <it while|whereas|but|yet|though|although|however > [ , ] READ")
        if ruling
        else shape
    )
    shape = shape.dropping(_MEASURED) if shape.has(["N", "many", "several", "some", "all", "few"]) else shape
    shape = shape.dropping(*_IDLE)
    things = shape.has("N") and not shape.search("them|us|among|here") and shape.search(_THINGS)
    shape = shape.dropping(_THINGS) if things else shape
    if not (ruling or setting or shape.search(_LINKS) or shape.mentions(words.TIMES | words.ANYONE)):
        shape = shape.dropping("but|although|though|if")
    if all(key in _STAGING for key in shape.keys):
        shape = shape.dropping("|".join(sorted(_TURNS)))
    if tie := _bearing(shape, words.AMOUNTS, words.EXCEPTIONS, words.SPEECH, words.SORTS - {"kind", "class"}):
        return tie
    if found := ruling and shape.search("READ ( ,|and|but|while )+ <it ~s > are|were ~ $"):
        return _tied(f"it is not clear how {found.text('it')} speak")
    if shape.has("N"):
        return _tied(f"it is not clear what `{shape.words[shape.tags.index('N')].key}` counts")
    pronoun = theirs and not setting and shape.mentions(words.PRONOUNS)
    about_people = shape.has("P") or pronoun
    doubtful = words.TIMES | words.DENIALS | {"also", "too", "once", "now"} if ruling else frozenset()
    doubtful |= words.DENIALS | {"also", "too", "so", "like", "well"} - {"well"} if about_people else set()
    doubtful |= words.DENIALS | {"some", "most", "many", "other", "others"} if setting else words.ANYONE
    if about_people or (shape.has(["FOLK", "KIND"]) and not setting):
        doubtful |= (words.QUANTIFIERS | {"kind"}) - ({"each", "every", "all"} if setting else set())
    days = (name for name in shape.values("C") if ruling and not words.TIMES.isdisjoint(name.lower().split()))
    if word := shape.mentions(doubtful) or next(days, ""):
        return _tied(f"`{word}` is not understood here")
    if about_people and not _only_moves(shape, setting):
        who = shape.values("P")[0] if shape.has("P") else f"`{pronoun}`"
        return _tied(f"what it says of {who} is not understood")
    rest = shape.dropping(_PLACE) if setting or about_people else shape
    known = all(key in COMMON or key in STAGE or not key.isalpha() for key in rest.keys)
    unknown = sum(key not in COMMON and key not in STAGE for key in rest.keys)
    known |= (
        setting and unknown < 4 and not rest.search("who|whom|whose|which|last|first|being|is|was|has|have")
    )
    known &= not shape.search(
        "P , ( all|both|mostly|a|an|READ )* !( FOLK ) ~ $ / and|, !( and|or|then|AT ) ~ P $"
    )
    known &= bool(setting or about_people or shape.mentions(STAGE)) and not things
    return HARMLESS if known and (setting or about_people or not shape.has("C")) else SCENERY


def _only_moves(shape: Shape, setting: bool) -> bool:
    """Whether the people in it only appear, or do what tells nothing."""
    shape = shape.tagged(_PEOPLE, "P").dropping(
        f"{_LOOKING} [ ~ly ] at|to|toward|towards <it P >", "beside|behind P"
    )
    shape = shape.dropping("next to P", "P <it , who [ had|has ] been|was|is ~ing ( !( ,|P ) _ )* , >")
    if shape.tags.count("P") > 1 and not setting:
        return False
    if setting or shape.fits("P") or (shape.mentions(words.MEETING) and not shape.search("^ P|he|she|they")):
        return True
    subject = shape.search("P|he|she|they ( ~ly|then|just|all|both|is|are|was|were|had|has|been|, )*")
    if shape.search("^ ( C / the ~ / i|you ) ~ed|~s|met|led|found them AT the|a|an|his|her"):
        return not shape.mentions(words.STANCES)
    if not subject:
        return not shape.has("P") and bool(shape.mentions(GESTURES) or shape.search("^ AT|his|her|their"))
    after = subject.after
    if after.search(
        "facts|side|cause|fail|story / that !( ~ $ ) / SAY !( and|,|~ly|AT|until|his|her ) _ / at this|that $"
        " / ^ stand|stands|stood|run|runs|ran with"
        " / ^ come|comes|came from / ^ caught|found|seen|spotted !( AT|~ing|the|a )"
    ):
        return False
    doing = (after.keys or [""])[0]
    if {doing, f"{doing}s"} & GESTURES or doing in words.LOOKS or doing in words.MEETING:
        return True
    if after.fits("[ a|an|the ] [ ~ ] FOLK ( AT ( _ )+ )? / [ fast|sound ] asleep"):
        return True
    if not after:
        return bool(subject.before.search("FOLK|there are|were $") or subject.before[-1:].mentions(GESTURES))
    acts = (
        doing not in COMMON
        and (base(doing) != doing or doing in ("cut", "shut", "spread"))
        and not subject.part().has(["is", "are", "was", "were"])
    )
    acts |= doing.endswith("ing") and doing not in COMMON and not forms(doing[:-3] + "ed") & words.STANCES
    once = is_past(doing) or doing.endswith("ing")  # "howls at the moon" may be a habit
    return bool(acts and (once or after.search(_MOVING)) and not after.mentions(words.STANCES))


def is_of_the_task(word: str) -> bool:
    return word in _TASK_WORDS or not word.isalpha()
