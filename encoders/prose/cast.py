"""Which words of a text may be people, and who "the person at the zoo" is."""

import re
from collections.abc import Collection, Sequence

from reason_engine.encoders.language.grammar import CORE_WORDS as KEYWORDS
from reason_engine.encoders.language.tokens import RESERVED, phrase_key
from reason_engine.encoders.prose.frame import meeting_in
from reason_engine.text.words import NUMBERS

_NO_NAMES = RESERVED.union(
    NUMBERS,
    "he she it they you him her them who whoever what which this that these those each one anyone anybody "
    "none neither either both all another other others people person the there everything nothing something "
    "anything does do is are only exactly according as in at of so sometimes "
    "on for when while here today now some most many no every".split(),
)
_WORD = r"[^\W\d_][\w-]*(?:'(?!s\b)\w+)?"
_WHEREABOUTS = re.compile(r"(?i)(?P<who>[^,:\"]{1,60}?) is (?P<place>(?:at|in) the [\w' -]+)\.?")
_PERSON_AT = re.compile(r"(?i)\bthe person (?=((?:at|in) the(?: [\w'-]+){1,5}))")


class Cast:
    """`names` may be people. `listed` certainly are, and `aliases` are other ways to speak of them."""

    def __init__(self, sentences: Sequence[str], roles: Collection[str]) -> None:
        self.listed: dict[str, None] = {}
        self.aliases: dict[str, str] = {}
        self.placing: set[str] = set()  # the sentences that say where someone is
        text = "\n".join(sentences)
        meetings = list(filter(None, map(meeting_in, sentences)))
        self.names = dict.fromkeys(name for meeting in meetings for name in meeting.names)
        self.listed |= self.names
        if not meetings:
            self.names = self._capitalised(text, roles)
        keys = {phrase_key(name): name for name in self.names}
        occupants: dict[str, dict[str, None]] = {}
        for sentence in sentences:
            found = _WHEREABOUTS.fullmatch(sentence)
            if (
                found
                and (name := keys.get(phrase_key(found["who"])))
                and _place(found["place"]) == found["place"].lower()
            ):
                occupants.setdefault(found["place"].lower(), {})[name] = None
                self.placing.add(sentence)
        self.placed = {name for names in occupants.values() for name in names}
        self.strangers: list[str] = []  # known only by where they are
        for place in dict.fromkeys(map(_place, _PERSON_AT.findall(text))):
            if place not in occupants:
                self.strangers.append(f"the person {place}")
            elif len(occupants[place]) == 1:
                self.aliases[f"the person {place}"] = next(iter(occupants[place]))

    @staticmethod
    def _capitalised(text: str, roles: Collection[str]) -> dict[str, None]:
        """In a text that is all in one case, any word may be a name."""
        one_case, keywords = text.islower() or text.isupper(), KEYWORDS
        runs: list[list[str]] = []
        end = -2
        for found in re.finditer(rf"(?:(?:Mrs?|Ms|Dr|Prof)\. )?{_WORD}", text):
            word, key = found[0], found[0].lower()
            keyword = key in keywords and key != "a"
            if key in _NO_NAMES or key in roles or (keyword if one_case else word[0].islower()):
                continue
            if not one_case and found.start() == end + 1 and text[end] == " ":
                runs[-1].append(word)
            else:
                runs.append([word])
            end = -2 if keyword else found.end()
        names = {" ".join(run).lower(): " ".join(run) for run in reversed(runs)}
        # "Yesterday Ann" is not another person than Ann: left out, it makes its sentence unreadable.
        in_order = reversed(names.items())
        return dict.fromkeys(name for key, name in in_order if " " not in key or key.split()[-1] not in names)


def _place(words: str) -> str:
    """The words up to the first that has a part in a claim, or is a verb of speech or thought."""
    preposition, the, first, *rest = words.lower().split()
    for word in rest:
        if (word in KEYWORDS and word not in ("of", "number")) or re.fullmatch(
            r"\w+(?:s|ed)|said|told|saw|found", word
        ):
            break
        first += f" {word}"
    return f"{preposition} {the} {first}"
