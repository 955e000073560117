"""What a prompt shows beside its own puzzle: solved examples, and answers to choose from."""

import re
from collections.abc import Sequence
from itertools import pairwise

from reason_engine.encoders.prose.layout import Sentence
from reason_engine.encoders.prose.words import KNOWN, SAYING

_ANSWERS = frozenset(
    "answer answers solution reasoning conclusion explanation output response assistant model".split()
)
_PUZZLES = frozenset(
    """example examples case solved unsolved question puzzle problem input user human turn now task
    exercise""".split()
)
_NOW = re.compile(
    r"(?i)(?:now|next|here(?: is|'s) (?:the|your))\b.*\b(?:solve|try|puzzle|problem|turn|one|question)\b"
)
_EXAMPLE = re.compile(r"(?i)\b(?:examples?|sample|worked|solved|model problem|demonstration)\b")


def solved_examples(sentences: Sequence[Sentence]) -> set[int]:
    """The positions of their sentences. An example has testimony, then an answer, and a puzzle follows it."""
    speakers = [_speakers(each) for each in sentences]
    found = _under_their_heading(sentences, speakers)
    start = index = 0
    while index < len(sentences):
        spoken = (
            next((n for n in range(start, index) if speakers[n]), None)
            if is_answer(sentences[index]) or _fills_the_blank(sentences, index)
            else None
        )
        if spoken is not None:
            end = next((n for n in range(index + 1, len(sentences)) if _opens(sentences[n])), None)
            end = end or _next_paragraph(sentences, index)
            before, after = (set().union(*part) for part in (speakers[start:index], speakers[end:]))
            first = next((n for n in range(spoken, start - 1, -1) if _opens(sentences[n])), None)
            first = _paragraph_start(sentences, spoken, start) if first is None else first
            marked = any(_EXAMPLE.search(f"{each.label} {each.text}") for each in sentences[: spoken + 1])
            if after and (
                marked or sentences[index].label in ("assistant", "model") or before.isdisjoint(after)
            ):
                found.update(range(first, end))
                start = index = end
        index += 1
    return found


def _under_their_heading(sentences: Sequence[Sentence], speakers: Sequence[set[str]]) -> set[int]:
    """A section that is called an example, if another is not, and has other people."""
    starts = [n for n, each in enumerate(sentences) if (each.label or each.heading) and _opens(each)]
    marked = {
        n
        for n in starts
        if _EXAMPLE.search(sentences[n].text if sentences[n].heading else sentences[n].label)
    }
    sections = [range(*ends) for ends in pairwise([*starts, len(sentences)])]
    casts = {each: set().union(*speakers[each.start : each.stop]) for each in sections}
    own = [each for each in sections if casts[each] and each.start not in marked]
    shown = (
        each for each in sections if own and each.start in marked and casts[each].isdisjoint(casts[own[-1]])
    )
    return {index for each in shown if casts[each] for index in each}


def _fills_the_blank(sentences: Sequence[Sentence], index: int) -> bool:
    """Like "Culprit: Sue" after a question, in a text that ends with a bare "Culprit:"."""
    blank = sentences[-1].text
    asked = 0 < index < len(sentences) - 1 and sentences[index - 1].text.endswith("?")
    return asked and blank.endswith(":") and sentences[index].text.startswith(blank)


def choices(sentences: Sequence[Sentence]) -> set[int]:
    """The positions of the items under "Options:", and of bare names or words listed under a question."""
    found: set[int] = set()
    labelled = asked = False
    for index, each in enumerate(sentences):
        labelled |= each.label.endswith(("options", "choices"))
        bare = len(each.text.split()) <= 3 and re.fullmatch(r"[\w .'-]+", each.text)
        if (asked and each.item and re.search(r"\(?B[.)]( .+ \(?C[.)]|$)", each.text)) or (
            found and index - 1 in found and each.block == sentences[index - 1].block
        ):
            found.add(index)  # they share a line
        elif (
            labelled
            and (each.label or each.item)
            and not _speakers(each._replace(text=each.text.rstrip(":")))
        ) or (
            asked
            and each.item
            and bare
            and (KNOWN.isdisjoint(each.text.lower().rstrip(".").split()[1:]) or "determined" in each.text)
        ):
            found.add(index)
        else:
            labelled, asked = False, each.text.endswith("?")
    return found


def _speakers(sentence: Sentence) -> set[str]:
    """The capitalised words next to a verb of saying, or before a colon."""
    words = re.findall(r"[\w'-]+|:", re.sub(r'"[^"]*"', " ", sentence.text))
    beside = [each for n, word in enumerate(words) if word in SAYING for each in words[max(0, n - 1) : n + 2]]
    beside += re.findall(r"(?:ccording to|statement by|\bIn|\bAs) (\w+)", sentence.text) * (
        '"' in sentence.text
    )
    beside += words[:1] if words[1:2] == [":"] and len(words) > 3 and "/" not in sentence.text else []
    named = {word for word in beside if word[0].isupper() and (word.lower() not in KNOWN or word == "A")}
    return named | {*re.findall(r"(?i)\bthe (\w+)(?: one)? (?:says|said),? \"", sentence.text)}


def is_answer(sentence: Sentence) -> bool:
    """Whether its label, or its tag, opens an answer."""
    if sentence.opens and re.match(r"<(?:answer|think)>.*</", sentence.text):
        return True
    if sentence.label == "final":
        return True
    return not _ANSWERS.isdisjoint(sentence.label.split()) and {"format", "please"}.isdisjoint(
        sentence.label.split()
    )


def _opens(sentence: Sentence) -> bool:
    words = re.findall(r"\w+", f"{sentence.label} {sentence.text.lower() if sentence.heading else ''}")
    return (not _PUZZLES.isdisjoint(words) and _ANSWERS.isdisjoint(words)) or bool(_NOW.match(sentence.text))


def _next_paragraph(sentences: Sequence[Sentence], index: int) -> int:
    index += sentences[index].heading and index + 1 < len(sentences)
    later = (n for n in range(index, len(sentences)) if sentences[n].paragraph > sentences[index].paragraph)
    return next(later, len(sentences))


def _paragraph_start(sentences: Sequence[Sentence], index: int, least: int) -> int:
    return next(n for n in range(least, index + 1) if sentences[n].paragraph == sentences[index].paragraph)
