"""What surrounds the testimony: the roles, the people, the question, and what may be passed over."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reason_engine.encoders.prose.sentences import Sentence
from reason_engine.errors import InputError, Problem
from reason_engine.text.words import NUMBERS, plurals

_TRUTHFUL = (
    r"(?:(?:always|only) )?(?:tells?|speaks?) (?:only )?the truth|never lies?"
    r"|(?:is|are) always (?:honest|truthful)"
)
_LYING = r"(?:(?:always|only) )?(?:lies?|tells? (?:only )?lies)|never (?:tells?|speaks?) the truth"
_RULE = re.compile(
    rf"(?i)\b([a-z][a-z-]+)(?:,? who| will)? (?:(?P<truthful>{_TRUTHFUL})|{_LYING})\b(?! or\b)"
)
_ONE_OR_THE_OTHER = re.compile(
    rf"(?i)(?:either )?(?:(?:{_TRUTHFUL}),? or (?:{_LYING})|(?:{_LYING}),? or (?:{_TRUTHFUL}))\b"
)
_ABOUT_PEOPLE = re.compile(r'(?i)[?"]|\b(?:says?|said|person at|person in)\b|\b(?:one|two|three|none) of\b')
_EVERYONE = re.compile(r"(?i)\b(?:each|every|everyone|everybody|all|people|inhabitants)\b")
_PLACE = re.compile(r"(?i)inhabit|populat|island|\blives?\b|\bland\b|village|town|home to|two (?:kind|type)s")
_QUALIFIED = re.compile(
    r"(?i)\b(?:not|no|never|except|unless|when|whenever|if|sometimes|usually|often|mostly|most|some|more"
    r"|fewer|than|exactly|least|both|half|equal\w*|others?|else|rest|third|also|once|used|longer|on \w+days?"
    r"|at night)\b|n't"
)
_MEETING = re.compile(
    r"(?i)(?P<lead>.*\b(?:meet|met|encounter|come across|there are|run into) (?P<count>\w+) [\w -]{1,40}?)"
    r"(?::|,| named| called) (?P<names>.+)"
)
_HEAD_COUNT = re.compile(r"(?i)\b(\w+) (?:people|persons|inhabitants|islanders)\b")
_WHO_IS_WHAT = (
    r"(?i)(?:(?:so|now|then|and),? )?(?:(?:can you |please )?(?:determine|tell|work out|find out|say) )?"
    r"(?:(?:who|which(?: ones?| of them)?) (?:is|are)(?: an?| the)? {role}|who (?:tells the truth|lies)"
    r"|who is (?:telling the truth|lying)|,? and )+[?.]?"
)
_INSTRUCTION = re.compile(
    r"(?i)\(?(?:please )?(?:format|your (?:final )?answer|answer|respond|reply|output|give|write|end|use"
    r"|each of them must|each (?:word|answer))\b(?=.*\b(?:answer|response|format|yes)\b)"
)
_CONDITION = re.compile(
    r"(?i)assum|given|suppos|\bknow|remember|exactly one|at least|at most|only one|nobody|everyone"
)

# Words that may bear on who is honest. A sentence with one of them must be read, or the puzzle is refused.
_HONESTY = re.compile(
    r"(?i)\b(?:\w*truth\w*|\w*true|false\w*|lie[sd]?|lying|liars?|\w*honest\w*|\w*trust\w*|decei\w+|decept\w+"
    r"|fib(?:s|bed|bing|bers?)?|mendac\w+|veraci\w+|\w*sincere\w*|candid\w{0,2}|\w*reliab\w+|rel(?:y|ied)"
    r"|credib\w+|bluff\w*|misle\w+|fabricat\w+|perjur\w+|prevaricat\w+|dissembl\w+|duplicit\w+|pretend\w*"
    r"|(?:in)?correct(?:ly)?|wrong(?:ly)?|mistaken|\w*accurate\w*|frauds?|phony|impost[eo]rs?|cheats?"
    r"|tricksters?|believ(?:e|ed|able)|knights?|knaves?|statements?|testimony|(?:dis)?agree[sd]?"
    r"|contradict\w*|confirm\w*|vouch\w*|accus\w+|den(?:y|ies|ied)|refut\w+|disput\w+|opposite|likewise|ditto"
    r"|vice versa|porkies|nonsense|tall tales?|ma[kd]\w+ \w+ up|(?:his|her|their) word|straight with"
    r"|(?:is|are|was|am|not) right(?= ?$|[.,]| about)|(?:same|different|other) (?:type|kind|sort)s?)\b"
    # and sentences that lean on the one before: "So does Ben." "Cy is not."
    r"|^(?:so|nor|neither) (?:is|are|does|do)\b"
    r"|\b(?:is|are|does|do|not|\w+n't|too|as well|either|one|so|same|otherwise)\W*$"
)
_COMPARING = re.compile(
    r"(?i)\b(?:same|differ\w*|alike|unlike|(?:is|are|just|not) like|believes|backs|supports|doubts|echoes"
    r"|repeats)\b"
)
_OTHER_ROLES = re.compile(
    r"(?i)\b(?:sp(?:y|ies)|normals?|jokers?|alternat\w+|random\w*|\w*wol(?:f|ves)|vampires?|(?:in)?sane"
    r"|say anything)\b"
)


class Meeting(NamedTuple):
    """ "You meet three inhabitants: Ann, Ben and Cy". `lead` is what comes before the names."""

    lead: str
    size: int
    names: list[str]


def roles_in(sentences: Iterable[Sentence], text: str) -> tuple[str, str]:
    """The word for those who tell the truth, and the word for those who lie."""
    nouns = set(re.findall(r"\b(?:an?|every|each) ([a-z-]+)", text.lower()))
    found: list[dict[str, Sentence]] = [{}, {}]
    for sentence in sentences:
        for rule in _RULE.finditer(sentence.text) if not _ABOUT_PEOPLE.search(sentence.text) else ():
            if role := _role(rule, nouns):
                found[not rule["truthful"]][role] = sentence
    knights = re.search(r"(?i)\bkn(?:ight|ave)s?\b", text)
    usual = ("knight", "knave") if knights else ("truth-teller", "liar")
    if all(side.keys() <= {role} for side, role in zip(found, usual, strict=True)):
        return usual
    if len(found[0]) == len(found[1]) == 1 and found[0].keys() != found[1].keys():
        return next(iter(found[0])), next(iter(found[1]))
    first = min(sentence for side in found for sentence in side.values())
    raise InputError(unreadable(first, "the text does not name one role for truth and one for lies"))


def _role(rule: re.Match[str], nouns: set[str]) -> str:
    """The singular of a rule's subject, if that is a role and no person."""
    word, before = rule[1].lower(), rule.string[: rule.start()].lower()
    if re.search(r"(?i)\b(?:tells|speaks|is)\b|(?<!tell )(?<!only )\blies\b", rule[0]):
        return word if re.search(r"\b(?:an?|every|each) $", before) and word != "person" else ""
    if singulars := [noun for noun in nouns if word in plurals(noun)]:
        return min(singulars)
    plural = word.endswith("s") and word not in ("always", "us") and (not before or rule[1].islower())
    return re.sub("(?<=[^aeiou])ies$", "ys", re.sub("(?<=[cs]h|ro)es$", "s", word))[:-1] if plural else ""


def unreadable(sentence: Sentence, why: str) -> Problem:
    cause = f"unreadable: this may bear on who is honest, but {why}"
    hint = "Reword it, or write the puzzle in the .puzzle language."
    return Problem(cause, sentence.line, 0, sentence.text, hint, whole=True)


def meeting_in(sentence: str) -> Meeting | None:
    found = _MEETING.fullmatch(sentence.rstrip(".!"))
    if not found or (count := _number(found["count"])) is None:
        return None
    names = re.split(r"(?i),? and |, ", found["names"])
    return Meeting(found["lead"], count, names) if all(len(name.split()) <= 3 for name in names) else None


def head_count(sentence: str) -> int | None:
    return _number(found[1]) if (found := _HEAD_COUNT.search(sentence)) else None


def _number(word: str) -> int | None:
    return (
        int(word[:9])
        if word.isdecimal()
        else NUMBERS.index(word.lower())
        if word.lower() in NUMBERS
        else None
    )


class Frame:
    """Tells the sentences that only set the scene, given the puzzle's two roles."""

    def __init__(self, roles: Sequence[str]) -> None:
        honest, liar = ("(?:{})".format("|".join(map(re.escape, [role, *plurals(role)]))) for role in roles)
        self._role = rf"(?:{honest}|{liar})"
        self._words = re.compile(rf"(?i)\b{self._role}\b")
        self._rules = re.compile(
            rf"(?i)\b(?:{honest}(?:,? who| will)? (?:{_TRUTHFUL})|{liar}(?:,? who| will)? (?:{_LYING}))\b"
        )
        pair = rf"(?:an? )?(?:{honest} (?:and|or) (?:an? )?{liar}|{liar} (?:and|or) (?:an? )?{honest})"
        self._pair = re.compile(rf"(?i)(?<!s, )(?<!s and )\b{pair}\b(?!,? (?:and|or) (?:an? )?\w+\W*$)")
        self._has_roles = tuple(roles) != ("truth-teller", "liar")

    def states_the_rules(self, sentence: str) -> bool:
        """Whether the sentence, which names nobody, says only how the two roles behave."""
        rest = self._rules.sub("...", sentence)
        if _EVERYONE.search(sentence):
            rest = _ONE_OR_THE_OTHER.sub("...", rest)
        if _PLACE.search(sentence) or re.search(r"(?i)\b(?:each|every\w*)\b.* or ", sentence):
            rest = self._pair.sub("...", rest)
        return rest != sentence and not _QUALIFIED.search(rest) and self.is_harmless(f"{rest} end", 0)

    def asks_for_the_roles(self, sentence: str) -> bool:
        return bool(re.fullmatch(_WHO_IS_WHAT.replace("{role}", self._role), sentence))

    def is_harmless(self, sentence: str, people: int, claim: str = "") -> bool:
        """Whether a sentence, about so many people and perhaps with a claim, says nothing of honesty."""
        if _HONESTY.search(sentence) or self._words.search(sentence):
            return False
        if _COMPARING.search(sentence) and (people > 1 or re.search(r"(?i)\b(?:we|us|they|all)\b", sentence)):
            return False
        if re.search(r"(?i)\d|=|\bplus\b|\bequals\b", claim):  # arithmetic is true or false by itself
            return False
        new_role = re.search(r"(?i)\b(?:is|am)(?: not)? an? \w+$", claim)
        return not (self._has_roles and (new_role or _OTHER_ROLES.search(sentence)))


def is_instruction(sentence: str, people_outside_quotes: int) -> bool:
    """Whether the sentence only says how to write the answer."""
    opens = bool(_INSTRUCTION.match(sentence))
    return opens and not people_outside_quotes and not _CONDITION.search(sentence)
