"""From the page to sentences: quotation marks, wrapped lines, lists, labels, headings and chat tokens."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from reason_engine.encoders.prose.words import COMMON, FOLK, LABELS, SAYING, TITLES
from reason_engine.errors import InputError, Problem

MAX_SENTENCE = 20_000  # characters

_PLAIN = str.maketrans(
    dict.fromkeys("“”„‟«»「」＂", '"')
    | {"’": "'", "‘": "`", "\xa0": " ", "\u202f": " ", "…": "...", "：": ":"}
)
_CHAT = re.compile(
    r"(<\|(?:im_start|start_header_id)\|>[a-z]*|<start_of_turn>[a-z]*|<[|｜][^<>\n]{1,40}[|｜]>|<</?SYS>>"
    r"|\[/?INST\]"
    r"|</?(?:s|end_of_turn|puzzle|question|problem|examples?|instructions?|task|rules|context|input"
    r"|story)>|<think>(?=\s*$)|```[a-z]*)"
)
_SINGLE = re.compile(
    r""""[^"]*"|(?:`|(?<![\w.!?'"])')(?!\s)((?:[^`'"]|(?<=\w)'(?=\w)|(?<=s)'(?= [a-z]))+)[`'](?!\w)"""
)
_ITEM = re.compile(
    r"(?:[-*•·–—+>]\s|\d{1,2}(?:\.\d{1,3})+\.?\s|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)](?:\s|$)|\([A-Z]\)\s"
    r"|[(\[]\d+ (?:point|mark|pt)s?[)\]]|[A-H]\)\s|[A-Z]\d{1,2}\.\s)\s*"
)
_LABEL = re.compile(
    r"((?:[A-Za-z]+ ){0,2}[A-Za-z]+)(?: ?#?\d+(?:\.\d+)*[a-z]?)?(?: \([^()]*\))?\s*(:|[.,](?=\s|$)|$)\s*"
)
_SPEAKER = re.compile(r"[^\s:]+(?: [^\s:]+){0,2} ?:")
# What a sentence is never cut inside: a quotation, a tagged span, or braces.
OPAQUE = r""""[^"]*"|<(?P<tag>\w+)>[^<]*</(?P=tag)>|\{[^{}]*\}"""
_MARK = re.compile(rf"{OPAQUE}|[.!?]+\)?")
_ASKS_IF = re.compile(
    r'((?:What|Who|Which|Determine) [^"]*?),? (?:if|given that) (\w+ (?:says|said)\b.*?)[?.]?'
)
# A whole puzzle in one pair of quotation marks, after the words of whoever passes it on.
_RETOLD = re.compile(
    r'(|[^"]*(?:[.!?]|(?i:puzzle|question|riddle|problem|this|it goes|it reads):)\s+)"([^"]+[.?!])"(\s[^"]*|)'
)
_COLUMNS = frozenset("puzzle riddle teaser brainteaser conundrum poser mystery challenge problem".split())
_TITLE_WORDS = 14
_GOES_ON = frozenset(
    """and or but nor if then unless is are was were isn't aren't a an the not that so too because as than
    of either neither both also""".split()
)
_SHORTENED = frozenset("mr mrs ms mx dr prof st sgt capt col lt rev insp e i g vs".split())


class Sentence(NamedTuple):
    """`label` is the word of a label or heading that opens it. Sentences of one `block` share a line,
    wrapped or not, and `opens` is for the first of them.
    """

    line: int
    text: str
    label: str = ""
    paragraph: int = 0
    block: int = 0
    opens: bool = False
    item: bool = False
    heading: bool = False

    @property
    def heads_the_page(self) -> bool:
        return self.heading and not self.block


def sentences_of(text: str) -> list[Sentence]:
    text = re.sub(
        r"(?m)^A\. [^.\n]* B\. [^.\n]* C\. .*",
        lambda found: re.sub(r"\b([A-F])\. ", r"(\1) ", found[0]),
        text,
    )
    text = re.sub(r'(?m)^[^\S\n]*"""[^\S\n]*$', "---", text)
    text = re.sub(r"[«「]\s*|\s*[»」]", '"', text).translate(_PLAIN).replace("``", '"').replace("''", '"')
    text = re.sub(r"(?m)^([^\S\n]*)\*(?=[^\S\n])", r"\1-", text).replace("*", "")
    if not re.search(r"\bQ\b(?!:)|\b[PR]:", text) and "Q:" in text:  # then Q is nobody's name
        text = re.sub(r"(?m)^Q:", "Question:", text if "B:" in text else re.sub(r"(?m)^A:", "Answer:", text))
    if (found := _RETOLD.fullmatch(text)) and len(_speakers_in(found[2])) > 1:
        text = "".join(found.groups())
    sentences: list[Sentence] = []
    for paragraph, (first, lines) in enumerate(_paragraphs(text)):
        for offset, parts in _blocks(lines):
            start = Sentence(first + offset, "", "", paragraph, len(sentences), True)
            sentences += _cut(parts, start)
    sentences[:2] = _with_a_title(sentences[:2], text)
    for each in sentences:
        if len(each.text) > MAX_SENTENCE:
            cause = f"this sentence is past the limit of {MAX_SENTENCE:,} characters"
            raise InputError(Problem(cause, each.line, 0, each.text))
    return sentences


def _speakers_in(text: str) -> set[str]:
    return {name for name, verb in re.findall(r"\b([A-Z]\w*) (\w+)", text) if verb in SAYING}


def _with_a_title(first: list[Sentence], text: str) -> list[Sentence]:
    """A short first line that stands alone, with no stop, is a title. "The Sunday Teaser:" is a label."""
    if not first or '"' in first[0].text:
        return first
    opening, *rest = first
    head, colon, tail = opening.text.partition(": ")
    named = colon and len(re.findall(rf"(?i)\b{re.escape(head.split()[-1])}\b", text)) > 1
    alone = rest and rest[0].paragraph > opening.paragraph and opening.text[-1] not in ".?:,"
    if alone and len(opening.text.split()) <= _TITLE_WORDS and not named:
        return [opening._replace(heading=True), *rest]
    if colon and len(head.split()) <= 4 and head.split()[-1].lower() in _COLUMNS:
        return [opening._replace(text=tail, label="puzzle"), *rest]
    return first


def sentences_in(quotation: str) -> list[str]:
    return [text[item.end() :] if (item := _ITEM.match(text)) else text for _, text in _split(quotation)]


def _paragraphs(text: str) -> Iterator[tuple[int, list[str]]]:
    """Runs of lines, with single quotation marks made double. A quotation may hold a blank line."""
    chunks = re.split(r"((?<=\n)\s*\n)", text)
    line, pending = 1, ""
    for index in range(0, len(chunks), 2):
        pending += "".join(chunks[index : index + 2])
        following = "".join(chunks[index + 2 : index + 3])
        if pending.count('"') % 2 and following.count('"') % 2:
            continue
        plain = _SINGLE.sub(lambda found: f'"{found[1]}"' if found[1] else found[0], pending)
        yield line, [" ".join(each.split()) for each in plain.rstrip().split("\n")]
        line, pending = line + pending.count("\n"), ""


def _blocks(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """The lines that wrapping has parted, together again, with the position of the first."""
    width = max(map(len, lines))
    wrapped = any(line[:1].islower() and before[-1:].isalpha() for before, line in pairwise(lines))
    start, quoting, spanning = 0, False, 0
    for index, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        quoting ^= line.count('"') % 2 == 1
        spanning += line.count("{") - line.count("}") + line.count("<answer>") - line.count("</answer>")
        full = wrapped and len(line) + len(following.partition(" ")[0]) >= width
        inside = (quoting and not _SPEAKER.match(following.partition('"')[0][-30:] + '"')) or spanning > 0
        chat = index > 0 and all(map(_is_a_message, lines[index - 1 : index + 1]))
        ends = chat and following.partition(" ")[0] not in _GOES_ON and line.split()[-1] not in _HANGING
        runs_on = inside or (not ends and _runs_on(line, following, full, index == start))
        if index + 1 == len(lines) or not runs_on:
            yield start, lines[start : index + 1]
            start, quoting, spanning = index + 1, False, 0


def _is_a_message(line: str) -> bool:
    """Like "Ann: it was Ben", from someone who ends a sentence by ending the line."""
    return bool(_SPEAKER.match(line)) and line[-1].isalpha()


def _runs_on(line: str, following: str, full: bool, alone: bool) -> bool:
    """`full`: the next word would not have fitted. `alone`: the line continues no other."""
    if (
        not line
        or not following
        or line[0] == "#"
        or following[0] == "#"
        or _is_rule(line)
        or _is_rule(following)
    ):
        return False
    last = line.rpartition(" ")[2].lower()
    if _ITEM.match(line) and len(line.split()) < 4 and following[0].isupper():
        return False
    if _ITEM.match(following) or _CHAT.match(following) or _CHAT.fullmatch(last) or _label(line)[1] == "":
        return False
    hanging = last[-1] == "," or last.rstrip(".") in TITLES or last in SAYING or last in _HANGING
    if hanging and line[-2:] != " A":
        return True
    if re.match(r"(?:Who|Which|What|How|Can)\b.*\?$", following):
        return False
    if _SPEAKER.match(following) and (following[0].isupper() or _SPEAKER.match(line)):
        return False
    if re.search(r"""[.!?][")]*$""", line):
        return full or (following[0].islower() and line[-1] == '"') or _speaker_follows(following)
    if last[-1] == ":" or (following[0].islower() and not following.startswith("the ")):
        return True
    complete = last in _ENDINGS or (last[-1] == '"' and line[-2:] != ',"')
    speech = not SAYING.isdisjoint(following.split()[1:3]) and line[-1] != '"'
    return not (complete or speech or (alone and not full and _is_title(line)))


_ENDINGS = frozenset(
    """truth lie lies lying truth-teller truth-tellers liar liars knight knights knave knaves honest it me
    guilty innocent spy wolf wolves villager villagers true false""".split()
)
_HANGING = COMMON - _ENDINGS


def _is_rule(line: str) -> bool:
    return not line.strip("-=_~# ")


def _is_title(line: str) -> bool:
    words = re.findall(r"[^\W\d][\w'-]*", line)
    capitals = all(word[0].isupper() or word in COMMON for word in words) and not {"is", "are"} & set(words)
    named = not LABELS.isdisjoint(line.lower().split()) and SAYING.isdisjoint(words)
    return 0 < len(words) <= 10 and (capitals or named) and line[-1] not in '.,;"?' and words[-1] not in FOLK


def _label(text: str) -> tuple[str, str]:
    """The label that opens the text, such as "Example 2:", and the rest."""
    found = _LABEL.match(text)
    words = found[1].lower().split() if found else []
    if (
        not found
        or not LABELS.issuperset(words)
        or (
            found[2] in (".", ",") and not re.search(r"\d|(?i:example|solution|exercise|problem)\.", found[0])
        )
    ):
        return "", text
    return " ".join(words), text[found.end() :]


def _cut(lines: list[str], start: Sentence) -> Iterator[Sentence]:
    whole = " ".join(lines)
    breaks = iter(
        [len(" ".join(lines[:count])) for count in range(1, len(lines))] if len(lines) < 200 else ()
    )
    position, next_break = 0, next(breaks, len(whole))
    for index, part in enumerate(_CHAT.split(whole)):
        if index % 2 or (part and _is_rule(part) and len(part) > 2):
            yield start._replace(
                text=part, label=" ".join(re.findall("/?[a-z]+", part.lower())[-1:]) or "-", heading=True
            )
        hashed = part.startswith("#")
        for offset, text in () if index % 2 else _unpacked(_split(part)):
            while position + offset > next_break:
                start, next_break = start._replace(line=start.line + 1), next(breaks, len(whole))
            written = text = text.strip("# ") if hashed else text
            while True:
                label, rest = _label(text)
                if item := _ITEM.match(rest):
                    start, rest = start._replace(item=True), rest[item.end() :]
                if rest == text:
                    break
                start, text = start._replace(label=label or start.label), rest
            if any(map(str.isalnum, text)):
                title = (hashed and text[-1] != ".") or (
                    text == whole and _is_title(text) and text[-1] != ":"
                )
                yield start._replace(text=text, heading=title)
            elif start.label:
                yield start._replace(text=written, heading=True)
            else:
                continue
            start = start._replace(label="", opens=False, item=False)
        position += len(part)


def _split(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence, with where it starts."""
    start = 0
    for mark in _MARK.finditer(text):
        end = mark.end()
        if end > start and (_quotation_ends if mark[0][0] == '"' else _stop_ends)(text, start, mark):
            end += len(re.split(r"[^.!?)]", text[end : end + 4])[0])
            yield end - len(text[start:end].lstrip()), text[start:end].strip()
            start = end
    if text[start:].strip():
        yield len(text) - len(text[start:].lstrip()), text[start:].strip()


def _unpacked(sentences: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """ "What are A and B if A says ...?" as the testimony, and then the question."""
    for offset, text in sentences:
        found = _ASKS_IF.fullmatch(text)
        yield from [(offset, found[2]), (offset, f"{found[1]}?")] if found else [(offset, text)]


def _stop_ends(text: str, start: int, mark: re.Match[str]) -> bool:
    after = text[mark.end() : mark.end() + 2]
    if mark[0][0] not in ".!?" or (mark[0] == "..." and not after[1:].isupper()):
        return False
    word = re.split(r"[\s(.\"]", text[max(start, mark.start() - 8) : mark.start()])[-1]
    following = text[mark.end() : mark.end() + 12].split()[:1]
    shortened = word.lower() in _SHORTENED and word not in ("E", "I", "G")
    shortened |= word == "No" and after[1:].isdecimal()
    shortened &= not (word.istitle() and following and following[0].lower() in COMMON - {"a", "will", "may"})
    return mark[0] != "." or not (shortened or (after[:1].isdecimal() and word[-1:].isdecimal()))


def _quotation_ends(text: str, start: int, mark: re.Match[str]) -> bool:
    """A quotation ends its sentence if a stop is its last mark, unless the speaker is still to come."""
    after = text[mark.end() : mark.end() + 200].lstrip()
    if mark[0][:-1].rstrip()[-1] not in ".!?" or after[:1] == ",":
        return False
    if text[start : mark.start()].strip(" -0123456789.()"):
        return not after[:1].islower() or after.startswith("the ")
    return not (after[:1].islower() or after.startswith(("-", "—", "–")) or _speaker_follows(after))


def _speaker_follows(text: str) -> bool:
    """Whether the text is like "Ann cried.", with nothing that she cried."""
    words = re.findall(r"[\w'-]+|\S", re.sub(r"\b([A-Z][a-z]{1,3})\. (?=[A-Z])", _unstopped, text[:200]))
    verb = next((index for index, word in enumerate(words[:5]) if word in SAYING), 0)
    rest = words[verb + 1 :]
    rest = rest[: rest.index(".")] if "." in rest else rest
    aside = not rest or rest[0] in (",", "with", "to", "at", "in", "back") or rest[0].endswith("ly")
    return (
        verb > 0
        and "." not in words[:verb]
        and '"' not in words[:verb] + rest
        and aside
        and "that" not in rest
    )


def _unstopped(found: re.Match[str]) -> str:
    return f"{found[1]} " if found[1].lower() in _SHORTENED else found[0]
