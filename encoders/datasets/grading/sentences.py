"""From lines to sentences: asides are settled, and the fragments of a list are put together."""

import re
from collections.abc import Iterable, Iterator

from reason_engine.encoders.datasets.grading.idioms import LIKEWISE, NAMES, idiomatic, in_order
from reason_engine.encoders.datasets.grading.phrases import Sense
from reason_engine.encoders.datasets.grading.stance import odds_after
from reason_engine.encoders.datasets.grading.symbols import Run, joined

LINE, PARAGRAPH = "\n", "\n\n"  # each comes where one ends
RUN_ON = " "  # in place of LINE, where no full stop ends it

_SENTENCE = re.compile(r"(?:\([^()]*+\)|[^.?])++[.?]*+")
_ASIDE = re.compile(r"\(([^()]*+)\)")
_ROLES = re.compile(r"!?[RU](?:[,&]+!?R)*")
_QUALM = re.compile(r"^w?(?:\|(?!o?[Np]u)|[aDh~]|[fX!?]+$|[iH][^uX]*$)|[BCv]|ha?=?[RP~]|N=?a")
_BOTH_WAYS = re.compile(r"^h=?(?:R\|R|Y\|Y)$")
_BARE = re.compile(r":?(?:[N,&]++|Z|O?[RP](?:[:=]Y)?|!R|[YU](?:[,&;]++[YU])*+)[:=,;]*+")
_LONE_ROLE = re.compile(r"[:>]?[RU]|M[:=][RUY]")
_GLOSSED = re.compile(r"N,q[^hBC]*$")  # Ann, who calls Ben a knight
_DOUBTING = 2.0  # log odds, for an aside
_SHORT = 100  # symbols; joining longer sentences again and again would not take linear time
_ELLIPSIS = re.compile(rf"(?:=[RP];(?:{NAMES}|L)=!|!R;N=)$")  # Ben is not.
_WHO = re.compile(r"(?:[>&]?q=?|&|)([RP])\?")
_WHETHER = re.compile(r"[^NRP?]*+(?:=?(N=?R))?[^?]*+\?++")
_REPLY = re.compile(r"(?:M?[:=]+|d=?(?=U))?([YU])(?=[,:;<]|$)")


def sentences(lines: Iterable[Run | str]) -> Iterator[Run | str]:
    """Sentences without their full stops, and the strings that came between them."""
    held: list[Run] = []
    gaps: list[str] = []
    for each in _under_names(_split(lines)):
        if each in (LINE, RUN_ON, PARAGRAPH) and held:
            gaps.append(str(each))
            continue
        if isinstance(each, Run) and held and (both := _as_one(held[-1], each)):
            *before, each = both
            held[-1:] = before
        bare = isinstance(each, Run) and _BARE.fullmatch(each.text.lstrip("#"))
        if held and not (bare and _BARE.fullmatch(held[-1].text.lstrip("#"))):
            yield _listed(held)
            yield from gaps
            held = []
        gaps = []
        if isinstance(each, Run):
            held.append(each)
        else:
            yield each
    if held:
        yield _listed(held)


def _under_names(parts: Iterable[Run | str]) -> Iterator[Run | str]:
    """A lone role in a section that a name heads is that person's. An item under a role is just its name."""
    heading, last, listing = None, "", False
    for each in parts:
        if isinstance(each, Run):
            text = each.text.lstrip("#")
            if heading and last != "N" and _LONE_ROLE.fullmatch(text):
                each, heading = joined(heading, ":", each.cut(len(each.text) - 1)), None
            elif text.rstrip(":") == "N" and not _BARE.fullmatch(last):
                heading = Run("N", each.of("N"))
            elif listing and _GLOSSED.match(text):
                each = each.cut(0, each.text.index("N") + 1)
            last = each.text.strip("#:")
            listing = last == "P" or (listing and last == "N")
        yield each


def _as_one(first: Run, second: Run) -> list[Run]:
    """What two sentences come to, if the second answers or completes the first."""
    also = (
        joined("<=", second.cut(0, 1))
        if second.means[1:] == [Sense.LIKEWISE] and second.text == "N="
        else second
    )
    if len(first.text) < _SHORT and LIKEWISE.match(first.text + also.text, len(first.text)):
        return [in_order(joined(first, also))]
    if len(first.text) < _SHORT and _ELLIPSIS.match(f"{first.text[-2:]};{second.text}"):
        return [in_order(joined(first, ";", second))]
    if first.text.endswith("U") and re.fullmatch("dE?i[wN]++", second.text):  # "It depends on Ann."
        return [first]
    question = first.cut(first.text.startswith("#"))
    if who := _WHO.fullmatch(question.text):
        return [question.cut(*who.span(1)), second]
    if question.text in ("N?", "=N?") and re.fullmatch("R|Y|d?=?U", second.text):
        return [joined(question.cut(-2, -1), ":", second.cut(-1))]
    if not ((reply := _REPLY.match(second.text)) and (asked := _WHETHER.fullmatch(question.text))):
        return []
    answer = second.cut(reply.start(1))
    if asked[1]:
        return [joined(question.cut(*asked.span(1)), ":", answer)]
    return [_reply_to(question, answer) if reply[1] == "Y" else answer]


def _reply_to(question: Run, reply: Run) -> Run:
    """A yes or no to a question that is not the puzzle's is a doubt or beside the point."""
    if re.search("[haoBf~]", question.text) and "K" not in question.text:  # "Could it be otherwise?"
        return joined("B" if reply.means[0] else "s", reply.cut(1))
    if re.search("[NRPSs]", question.text) and not re.search("M|^[wW]?N", question.text):
        return joined("s", reply.cut(1))
    return joined("B") if re.search("[ck]", question.text) and not reply.means[0] else reply


def _listed(parts: list[Run]) -> Run:
    """`Knights`, `Ann` and `Ben` on three lines are `Knights: Ann, Ben`."""
    if len(parts) == 1:
        return parts[0]
    if all(re.match("#[YUR]", part.text) for part in parts):
        parts = sorted(parts, key=lambda part: part.means[0])
        if parts[0].means[0] > 1:  # the rest of a list, so the numbers are needed
            return joined(*(each for part in parts for each in (";", part))).cut(1)
    pieces: list[Run | str] = []
    for part in parts:
        part = part.cut(part.text.startswith(("#", ":")), len(part.text.rstrip(":=,;")))
        pieces += [part, ":" if parts[0].text.lstrip("#O")[0] in "RP" and part.text in ("R", "P") else ","]
    whole = joined(*pieces[:-1])
    return (
        whole
        if "N" in whole.text
        else Run(whole.text.replace("R:R", "R,R").replace("R:R", "R,R"), whole.means)
    )


def _split(lines: Iterable[Run | str]) -> Iterator[Run | str]:
    for line in lines:
        if isinstance(line, str) or not line.text:
            yield line if isinstance(line, str) else PARAGRAPH
            continue
        for found in _SENTENCE.finditer(line.text):
            run = line.cut(*found.span())
            run = run.cut(run.means[0] == ";", len(run.text.rstrip(".")))  # at the start, it is no "but"
            run = idiomatic(_without_asides(run) if "(" in run.text or ")" in run.text else run)
            if run.text.strip("#,"):
                heading = found.end() == len(line.text) and not found[0].endswith((".", "?", ":"))
                short = (
                    found.start() == 0
                    and len(run.text) < 8
                    and not re.search("[NRPYUVI]|^X$|^d[=^]|^[^M]*![^M]*$", run.text)
                )
                yield joined(run, ":") if heading and short else run
        yield LINE if line.text.endswith((".", "?")) else RUN_ON


def _without_asides(run: Run) -> Run:
    """What stands in brackets is a role, a doubt, a number or beside the point."""
    parts: list[Run | str] = []
    position = 0
    for aside in _ASIDE.finditer(run.text):
        before, inside = run.cut(position, aside.start()), run.cut(*aside.span(1))
        position = aside.end()
        parts.append(before)
        if aside[0] == run.text.lstrip("#"):
            parts.append(inside)
        elif inside.text == "N" and re.match(r"#?w?\(N\)[=:]", run.text):  # B (Ben) is
            parts[-1:] = [inside]
        elif not inside.text:
            parts.append("," * (not run.text.startswith(":", position)))
        elif before.text[-1:] == "U" and (
            _BOTH_WAYS.search(inside.text) or {*inside.of("RPYBC")} <= {Sense.OPEN}
        ):
            continue
        elif _QUALM.search(inside.text) or odds_after([inside], is_open=False) > _DOUBTING:
            parts.append(",h,")
        elif before.text[-1:] in ("R", "P") and inside.of("RP") == before.means[-1:]:
            continue
        elif re.fullmatch(NAMES, inside.text) and re.search("(?:^|[,&:c]|w=)[RP]$", before.text[-3:]):
            parts += [":", inside]  # two knaves (Ann, Ben)
        elif _ROLES.fullmatch(inside.text) or (inside.text, before.text[-1:]) == ("Y", "N"):
            parts += [":", inside]
    whole = joined(*parts, run.cut(position))
    return Run(whole.text.replace("(", ",").replace(")", ",").replace(".", ","), whole.means)
