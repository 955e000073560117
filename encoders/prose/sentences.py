"""Cut prose into sentences, and find who speaks in each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_PLAIN = str.maketrans({"“": '"', "”": '"', "’": "'", "‘": "`", "—": "-", "–": "-", "*": None, "\xa0": " "})
_SINGLE_QUOTED = re.compile(r"(?:`|(?<![\w.,!?])')((?:[^`'\n]|(?<=\w)'(?=\w))+)'(?!\w)")
_TITLE = r"\b(?:Mrs?|Ms|Dr|Prof|e\.g|i\.e)\."
# A quotation ends its sentence if a stop is its last mark, unless the speaker is still to come.
_SENTENCE = re.compile(
    rf"""\s*(?:"[^"\n]*")?(?:{_TITLE}|"[^"\n]*(?<![.!?])"|[^".!?\n]|\.(?=\d))*(?:"[^"\n]*"|"[^\n]*)?[.!?]*\)?"""
)
_LABEL = re.compile(
    r"(?i)(?:[-•#]+\s|\(?\d+[.)](?:\s|$)|(?:q|questions?|puzzle|problem|clues?|facts?|statements?|hints?"
    r"|given(?: information)?|information|please answer)\s*:)\s*"
)

_VERB = (
    r"(?:(?:then|also|now)\s+)?(?:says?|said|(?:tells|told)\s+(?:you|us|me)|repl(?:ies|ied)|testifie[sd]|swears|swore"
    r"|(?:was|is)\s+heard\s+(?:saying|to\s+say)|(?:state|declare|note|announce|observe|argue)[sd]|express(?:es|ed)"
    r"|(?:claim|assert|remark|comment|mention|insist|answer|add|whisper|exclaim|report|maintain|affirm"
    r"|explain|proclaim|respond|shout)(?:s|ed))\b"
)
_WHO = r'(?P<who>[^",:]{1,100}?)'
_WHAT = r"(?P<what>.+)"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf'(?P<what>"[^"]*")\s*,?\s*(?:-+|{_VERB}|according\s+to)\s*{_WHO}',
        rf'(?P<what>"[^"]*")\s*,?\s*{_WHO}\s+{_VERB}',
        rf"(?:according\s+to|in\s+(?:a\s+statement\s+by|the\s+words\s+of))\s+{_WHO}\s*[,:]\s*{_WHAT}",
        rf"in\s+{_WHO}'s?\s+(?:own\s+)?words\s*[,:]\s*{_WHAT}",
        rf"as\s+{_WHO}\s+(?:puts?\s+it|{_VERB})\s*[,:]\s*{_WHAT}",
        rf"{_WHO}\s+{_VERB}(?:\s+that\b|\s*[,:])?\s*{_WHAT}",
        rf"{_WHO}\s*:\s*{_WHAT}",
    )
]


class Sentence(NamedTuple):
    line: int
    text: str


class Speech(NamedTuple):
    who: str
    claims: list[str]
    quoted: bool


def sentences_of(text: str) -> Iterator[Sentence]:
    """A line that stops in mid-sentence, as in wrapped text, runs on into the next."""
    lines = [" ".join(line.split()) for line in text.translate(_PLAIN).split("\n")]
    pending, first = "", 0
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        pending, first = f"{pending} {line}".strip(), first if pending else number
        opens = re.match(r"[^\s:]+(?: [^\s:]+)? ?:|[-•#]+\s|\(?\d+[.)]\s", following)
        if following and not opens and not re.search(r"""[.!?]["')]*$""", line) and _runs_on(line, following):
            continue
        for found in _SENTENCE.findall(
            _SINGLE_QUOTED.sub(r'"\1"', pending.replace("``", '"').replace("''", '"'))
        ):
            sentence = found.strip()
            while label := _LABEL.match(sentence):
                sentence = sentence[label.end() :]
            if any(map(str.isalnum, sentence)):
                yield Sentence(first, sentence)
        pending = ""


def _runs_on(line: str, following: str) -> bool:
    """Only a line that ends as a claim can end, before one that starts as a sentence can, stands alone."""
    complete = re.search(r'(?i)\b(?:truth|lies?|teller|liar|knight|knave|honest)$|"$', line)
    return bool(line) and not (complete and re.match(r'[A-Z"]|the ', following))


def speech_in(sentence: str) -> Speech | None:
    """Who speaks and what they claim, if the sentence has a form of speech. `who` may be no person."""
    for form in _FORMS:
        if found := form.fullmatch(sentence.rstrip(".!")):
            what = found["what"].strip()
            if not re.fullmatch(r'"[^"]*"', what):
                return Speech(found["who"].strip(), [what], False)
            stops = r"(?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bMrs)[.!]"
            claims = (each.strip(" ,") for each in re.split(stops, what[1:-1]))
            return Speech(found["who"].strip(), list(filter(None, claims)), True)
    return None
