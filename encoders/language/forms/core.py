"""The core forms. A sentence that they can read is read by them alone.

They are frozen, so that the other forms can grow without changing what any stored file means.
"""

from reason_engine.encoders.language import syntax as s
from reason_engine.encoders.language.parser import Form
from reason_engine.encoders.language.syntax import EVERY, MANY, NONE, SOME, Bounds, Claim, Group, Joined, Verb
from reason_engine.model.puzzle import Manner

IS, HAS = "is|are|am|was|were|'s|'re|'m", "has|have|had"
IS_NOT, HAS_NOT = "isn't|aren't|wasn't|weren't", "hasn't|haven't|hadn't"
BE, BE_NOT = f"{IS}|{HAS}", f"({IS}|{HAS} not / {IS_NOT}|{HAS_NOT})"
DO_NOT = "(do|does|did not / don't|doesn't|didn't)"
AND, NOT_BOTH = "and|but", "but not both"
EVERYONE, PEOPLE = "everyone|everybody", "people|person"
NEIGHBOURS, STATEMENTS = "neighbours|neighbors|neighbour|neighbor", "statement|statements"
TELL = "tell|tells"


def listed(item: str, word: str) -> str:
    """Two or more, as in "A, B and C"."""
    return f"{{<{item}> (, <{item}>)* ({word} <{item}>)+}}"


def some(item: str) -> str:
    return f"({{<{item}>}} / {listed(item, 'or')})"


def _number(digits: str) -> int:
    return min(MANY, int(digits.lstrip("0")[:20] or 0))


def being(*qualities: s.Quality, affirmed: bool = True) -> s.Predicate:
    return s.Predicate(qualities, Verb("is", affirmed))


def said_with(verb: Verb, qualities: tuple[s.Quality, ...], together: str = "") -> s.Predicate:
    return s.Predicate(qualities, verb, together, plain=verb.affirmed)


def alike(first: s.Person, affirmed: bool, attribute: str | None, second: s.Person) -> Claim:
    return Claim(first, being(s.Like(second, attribute), affirmed=affirmed))


CORE = [
    # Rules
    Form("rule", "<who> [always] <manner> [when <sentence>]", s.RuleLine),
    Form("who", "<name>"),
    Form("who", "[the] <kind>"),
    Form("who", EVERYONE, Group),
    Form("who", f"{EVERYONE} else / otherwise [,] {EVERYONE}", lambda: None),
    Form("manner", "<habit>"),
    Form("manner", "may lie", lambda: Manner.MAY_LIE),
    Form("manner", "alternates|alternate", lambda: Manner.ALTERNATES),
    Form("habit", f"{TELL} the truth", lambda: Manner.TELLS_TRUTH),
    Form("habit", "lies|lie", lambda: Manner.LIES),
    # Joining
    Form("sentence", "<chain>"),
    Form("sentence", "{if <chain> then|, <chain> / <chain> only if <chain>}", lambda p: Joined("if", p)),
    Form("sentence", "{<chain> if and only if <chain>}", lambda parts: Joined("iff", parts)),
    Form("chain", "<clause>"),
    Form("chain", listed("and_part", AND), lambda parts: Joined("and", parts)),
    Form("chain", f"[<either>] {listed('or_part', 'or')}", lambda either, p: Joined("or", p, bool(either))),
    Form("chain", f"[either] {listed('or_part', 'or')} {NOT_BOTH}", lambda parts: Joined("one", parts)),
    Form("and_part", "<clause>"),
    Form("and_part", "[either] {<clause> (or <clause>)+}", s.Mixed),
    Form("or_part", "<clause>"),
    Form("or_part", f"{{<clause> ({AND} <clause>)+}}", s.Mixed),
    Form("either", "either", lambda: True),
    # Clauses. A bracket right after "that" is a SCOPE and no BRACKET, so it cannot start a longer sentence.
    Form("clause", "<BRACKET>"),
    Form("scope", "<SCOPE> / <sentence>"),
    Form("clause", "<subject> <predicate>", Claim),
    Form("clause", f"it ({BE_NOT} the case / {BE} false) that <scope>", s.Denial),
    Form("clause", "not <every> <predicate>", lambda subject, said: s.Denial(Claim(subject, said))),
    Form(
        "clause",
        f"<subject> {BE_NOT} <together> <qualities>",
        lambda subject, together, qualities: s.Denial(
            Claim(subject, said_with(Verb(), qualities, f"not {together}"))
        ),
    ),
    Form("clause", "<person> would|could say that <scope>", s.WouldSay),
    Form(
        "clause",
        f"[either] {{<person> or <person>}} <predicate> {NOT_BOTH}",
        lambda people, said: Claim(s.People("one", people), said),
    ),
    Form("clause", f"<described> <affirmed> {some('named')}", s.Identity),
    Form(
        "clause",
        f"<person> and <person> {BE} [of] <same> <attribute>",
        lambda first, second, same, attribute: alike(first, same, attribute, second),
    ),
    Form("clause", f"[the] <unknown> <affirmed> {some('value')}", s.Setting),
    Form(
        "clause",
        f"it <affirmed> {some('value')}",
        lambda affirmed, values: s.Setting(None, affirmed, values),
    ),
    Form("clause", f"there {BE} <amount> <group>", s.ThereAre),
    Form("clause", f"there {BE} a|an <group>", lambda group: s.ThereAre(SOME, group)),
    Form("clause", f"there {BE} more <group> than <group>", s.More),
    Form("clause", f"there {BE} fewer <group> than <group>", lambda fewer, more: s.More(more, fewer)),
    Form(
        "clause",
        f"<amount> ([of] [<owner>] / of the ~) {STATEMENTS} {BE} <truth>",
        s.StatementCount,
    ),
    Form("clause", "<which> <affirmed> <truth>", lambda which, yes, truth: s.StatementIs(which, truth, yes)),
    Form("which", "<owner> [<ordinal>] statement", s.Which),
    Form("which", "this statement", lambda: s.Which(None, 0, "this")),
    # Subjects
    Form("subject", "<person> / <every>"),
    Form("subject", listed("person", "and"), lambda people: s.People("and", people)),
    Form("subject", f"both {listed('person', 'and')}", lambda people: s.People("and", people, both=True)),
    Form(
        "subject", f"[<either>] {listed('person', 'or')}", lambda either, p: s.People("or", p, bool(either))
    ),
    Form("subject", "neither {<person> (nor <person>)+}", lambda people: s.People("nor", people)),
    Form("subject", "<some> <group>", s.SoMany),
    Form("subject", "both <neighbours>", lambda group: s.SoMany(EVERY, group)),
    Form("subject", "we", lambda: s.SoMany(EVERY, Group(), we=True)),
    Form("subject", "someone|somebody", lambda: s.SoMany(SOME, Group())),
    Form("subject", "nobody|no-one / no one", lambda: s.SoMany(NONE, Group())),
    Form("every", "every|all <group>", lambda group: s.SoMany(EVERY, group)),
    Form("every", EVERYONE, lambda: s.SoMany(EVERY, Group())),
    # What is said of them
    Form("predicate", "<verb> <qualities>", said_with),
    Form(
        "predicate", "<affirming> <together> <qualities>", lambda verb, all, each: said_with(verb, each, all)
    ),
    Form(
        "predicate",
        "<affirming> neither {<quality> (nor <quality>)+}",
        lambda verb, qualities: s.Predicate(qualities, verb._replace(affirmed=False)),
    ),
    Form(
        "predicate", f"makes|make <amount> [of] <truth> {STATEMENTS}", lambda *parts: being(s.Making(*parts))
    ),
    Form("predicate", "[always] <habit>", lambda manner: being(s.Habit(manner))),
    Form("qualities", f"{some('quality')} / either {listed('quality', 'or')}"),
    Form("quality", "[<lead>] {<word>+}", lambda lead, words: s.Words(words, lead or "")),
    Form("quality", "next to <person>", s.NextTo),
    Form("quality", "lying", lambda: s.Telling(False)),
    Form("quality", "telling the truth", lambda: s.Telling(True)),
    Form("lead", "<article> / <place>"),
    Form("lead", "<place> <article>", "{} {}".format),
    Form("article", "a|an", lambda: "a"),
    *(
        Form(sort, word, word.lower)
        for sort, words in [("article", "the"), ("place", "in at on")]
        for word in words.split()
    ),
    *(Form("together", word, word.lower) for word in ("both", "all")),
    Form("affirming", IS, Verb),
    Form("affirming", HAS, lambda: Verb("has")),
    Form("verb", "<affirming>"),
    Form("verb", f"{IS} not / {IS_NOT}", lambda: Verb("is", False)),
    Form("verb", f"{HAS} not / {HAS_NOT} / {DO_NOT} have", lambda: Verb("has", False)),
    Form("affirmed", "<verb>", lambda verb: verb.affirmed),
    Form("same", "the same", lambda: True),
    Form("same", "different", lambda: False),
    Form("truth", "true", lambda: True),
    Form("truth", "false", lambda: False),
    # People and groups
    Form("person", "<named> / <described>"),
    Form("named", "<name>"),
    Form("named", "i|me", s.Speaker),
    Form("described", "the <word> [person]", lambda word: s.Described(Group((word,)))),
    Form("owner", "<name> 's|'"),
    Form("owner", "my", s.Speaker),
    Form("group", "[of [the]] <kind> / <neighbours> / <listed>"),
    Form("group", f"[of [the]] {PEOPLE} / of us", Group),
    Form("kind", "{<word>+}", lambda words: Group(words, noun=True)),
    Form("kind", f"{{<word>+}} {PEOPLE}", Group),
    Form("listed", f"of {listed('named', 'and')}", lambda people: Group(listed=people)),
    Form(
        "neighbours",
        f"[of] <owner> {{<word>*}} {NEIGHBOURS}",
        lambda owner, words: Group(words, beside=owner),
    ),
    # Amounts
    Form("amount", "<some>"),
    Form("amount", "every|all", lambda: EVERY),
    Form("some", "exactly <number>", lambda n: Bounds(n, n)),
    Form("some", "at least <number>", Bounds),
    Form("some", "at most <number>", lambda n: Bounds(0, n)),
    Form("some", "some", lambda: SOME),
    Form("some", "no|none", lambda: NONE),
    Form("some", "an odd number", lambda: Bounds(1, step=2)),
    Form("some", "an even number", lambda: Bounds(0, step=2)),
    Form("some", "<number>", s.Bare),
    # The puzzle's own vocabulary, and numbers
    Form("name", "<NAME>", lambda _: s.Named()),
    Form("word", "<WORD>", lambda token: s.Word(token.means["WORD"], "PLURAL" in token.means)),
    Form("attribute", "<ATTRIBUTE>", lambda token: token.means["ATTRIBUTE"]),
    Form("unknown", "<UNKNOWN>", lambda token: token.means["UNKNOWN"]),
    Form("value", "<VALUE>", lambda token: token.means["VALUE"]),
    Form("number", "<NUMBER>", lambda token: _number(token.means["NUMBER"])),
    Form("ordinal", "<ORDINAL>", lambda token: _number(token.means["ORDINAL"])),
]
