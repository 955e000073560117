"""From lines to sentences: asides are settled, and the fragments of a list are put together."""

import re
from collections.abc import Iterable, Iterator

from reason_engine.encoders.datasets.grading.phrases import Sense
from reason_engine.encoders.datasets.grading.symbols import Run, joined

LINE, PARAGRAPH = "\n", "\n\n"  # each comes where one ends

_NAMES = r"N(?:[,&]++N){0,250}+"
_SENTENCE = re.compile(r"(?:\([^()]*+\)|[^.?])++[.?]*+")
_ASIDE = re.compile(r"\(([^()]*+)\)")
_ROLES = re.compile(r"!?[RU](?:[,&]+!?R)*")
_QUALM = re.compile(r"^w?(?:[|aDh~]|[fX!?]+$|[iH][^uX]*$)|[BC]|h=?[RP]|N=?a")
_IDIOMS = [
    (re.compile(r"[!Z][wc=]{0,3}[Xf]"), "K"),  # no contradiction
    (re.compile(r"!E?=?w?K"), "X"),  # does not hold
    (re.compile(r"O[Kw]?[GH]|EG"), "w"),  # the only possibility; all 8 options
    (
        re.compile(r"(?<=N),(?:!N|[wa;NEp]{1,8}|w{1,3}q[Np]S),(?==)"),
        "",
    ),  # Ann, by contrast, is; Ann, not Ben, is
    (re.compile(r"(?<=N),q[^,RPhBC]{1,12},(?==)"), ""),  # Ann, who vouches for him, is
    (re.compile(r"^d=?(?=Nq=?[RP])"), ""),  # it is Ann who lies
    (re.compile(r"(?<=^N)q(?==?[RP])|(?<=[,&])q=?(?=R=N)"), ""),  # the one who lies is Ann
    (re.compile(r"(?<=&),<NS,"), ""),  # and, as Ann says, Ben is
    (re.compile(r"(?<=q[Np])S(?==)"), "s"),  # what Ann said is
    (re.compile(r"(?<=N)K(?=R$)"), ""),  # a tick between the two
    (re.compile(r"(?<=^N:)[wKN]{1,6},>(?=R$)"), ""),  # Ann: backs Ben, so knave
    (re.compile(r"(?<=>)w=(?=Z[RP]$)"), ""),  # so there is no wolf
    (re.compile(r"(?<=^>N&N),q(?==[!P])"), ""),  # that leaves Ann and Ben, who are knaves
    (re.compile(r"(?<=N,)q(?==[!RP])"), "p"),  # Ann, who is the wolf
    (re.compile(r"(?<==)o(?=[RP])|(?<![^,&;:>])o(?=[RP]=N)|pG(?=N)"), ""),  # another knave; her friend Ann
    (re.compile(r"(?<=P)h[tR]"), "t"),  # wolves may tell the truth
    (re.compile(r"(?<=M)=O(?=:)"), ""),  # the solution is unique:
    (re.compile(r"(?<![^,&;:>])d(?=N(?:$|[,;<]))"), "d="),  # it's Ann
    (re.compile(r"(?<=N),q(?:[^,RPhBC]){1,12},(?=&N)"), ""),  # Ann, whose words fail, and Ben
    (re.compile(r"t(?=[RP])|^K(?=N[:=])"), ""),  # the honest knight; a tick as a bullet
    (re.compile(r"(?<=[RP])U(?=[sdNp])"), "S"),  # a knight cannot say
    (re.compile(r"(?<=[N:=][RP])(?=N[:=]?R(?:N|$))"), ","),  # Ann knight Ben knave
    (re.compile(rf"(?:^w)?L[,:](?={_NAMES},?=)"), ""),  # the others, Ann and Ben, are
    (re.compile(r"(?<=[NRP=pd])D|(?<=[RP])x"), ""),  # is actually a knave here
    (re.compile(r"(?<=[Np]=),?>,?(?=[!ORP])|(?<=[Np]),?>,?(?==[!ORP])"), ""),  # is, therefore, a knave
]
_LIKEWISE = re.compile(
    r"(?<=[=:Np|][RPU])[,&]*?(?:[<>]=|(&))(?=(N(?:[,&]++N){0,250})(?:$|[,;]))"
)  # and so is Ben
_UNLIKE = re.compile(rf"(?<=[=:N][RP])[,&;]++(?:({_NAMES})=!|n(N(?:,?rN)++)=)$")  # but Ben is not
_EXCEPT = re.compile(rf"(?<=[EL])(=[RP]),?(e{_NAMES})")  # all are villagers except Ann
_UNSETTLED = re.compile(r"n(N(?:,?rN){1,250}+)k")  # neither Ann nor Ben can be determined
_FOR = re.compile(r"[YU]wN")  # no for Ann
_CAST = re.compile(
    rf"(?:[>c]|[MKw]=|^O[wdKE]{{1,6}}=){_NAMES}<[RP]|N<[RP][,&]++N<[RP][,&]++N<[RP]$"
)  # which leaves Ben as a knave
_BARE = re.compile(r":?(?:[N,&]++|Z|O?[RP](?:[:=]Y)?|!R|[YU](?:[,&;]++[YU])*+)[:=,;]*+")
_WHO = re.compile(r"(?:[>&]?q=?|&)([RP])\?")
_IN_TURN = re.compile(r"(R(?:[,&]++R){1,250}+)=(N(?:[,&]++N)++),?")  # the knight and the spy are Ann and Ben
_EITHER_WAY = re.compile(r"w?N=?R&N=?R,?\|N=?R&N=?R$")
_WHETHER = re.compile(r"[^NRP]*+(?:=?(N=?R))?[^?]*+\?++")
_REPLY = re.compile(r"(?:M[:=]+)?([YU])(?=[,:;<]|$)")


def sentences(lines: Iterable[Run | str]) -> Iterator[Run | str]:
    """Sentences without their full stops, and the strings that came between them."""
    held: list[Run] = []
    gaps: list[str] = []
    for each in _split(lines):
        if each in (LINE, PARAGRAPH) and held:
            gaps.append(str(each))
            continue
        if isinstance(each, Run) and held and held[-1].text.endswith("?"):
            question = held[-1].cut(held[-1].text.startswith("#"))
            if who := _WHO.fullmatch(question.text):
                held[-1] = question.cut(*who.span(1))
            elif (reply := _REPLY.match(each.text)) and (asked := _WHETHER.fullmatch(question.text)):
                topic: list[Run | str] = [question.cut(*asked.span(1)), ":"] if asked[1] else []
                each = joined(*topic, each.cut(reply.start(1)))
                if not topic and reply[1] == "Y":
                    each = _reply_to(question, each)
                held.pop()
        if isinstance(each, Run) and held and _LIKEWISE.match(held[-1].text + each.text, len(held[-1].text)):
            each = _in_order(joined(held.pop(), each))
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


def _reply_to(question: Run, reply: Run) -> Run:
    """A yes or no to a question that is not the puzzle's is a doubt or beside the point."""
    if re.search("[haoBf~]", question.text) and "K" not in question.text:  # "Could it be otherwise?"
        return joined("B" if reply.means[0] else "s", reply.cut(1))
    if re.search("[NRPSs]", question.text) and not re.search("M|^[wW]?N", question.text):
        return joined("s", reply.cut(1))
    return joined("B") if "c" in question.text and not reply.means[0] else reply


def _listed(parts: list[Run]) -> Run:
    """`Knights`, `Ann` and `Ben` on three lines are `Knights: Ann, Ben`."""
    if len(parts) == 1:
        return parts[0]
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
            run = run.cut(0, len(run.text.rstrip(".")))
            run = _idiomatic(_without_asides(run) if "(" in run.text or ")" in run.text else run)
            if run.text.strip("#,"):
                heading = found.end() == len(line.text) and not found[0].endswith((".", "?", ":"))
                short = (
                    found.start() == 0
                    and len(run.text) < 8
                    and not re.search("[NRPYUVI]|^X$|^d[=^]|^[^M]*![^M]*$", run.text)
                )
                yield joined(run, ":") if heading and short else run
        yield LINE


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
        elif not inside.text:
            parts.append("," * (not run.text.startswith(":", position)))
        elif before.text[-1:] == "U" and not inside.of("RPYBC"):
            continue
        elif _QUALM.search(inside.text):
            parts.append(",h,")
        elif before.text[-1:] in ("R", "P") and inside.of("RP") == before.means[-1:]:
            continue
        elif re.fullmatch(_NAMES, inside.text) and re.search("(?:^|[,&:c]|w=)[RP]$", before.text[-3:]):
            parts += [":", inside]  # two knaves (Ann, Ben)
        elif _ROLES.fullmatch(inside.text) or (inside.text, before.text[-1:]) == ("Y", "N"):
            parts += [":", inside]
    whole = joined(*parts, run.cut(position))
    return Run(whole.text.replace("(", ",").replace(")", ",").replace(".", ","), whole.means)


def _idiomatic(run: Run) -> Run:
    if run.text[:2] == "fY" and not run.means[1]:  # a cross as a bullet
        run = run.cut(1)
    if (true := re.search("(?<==)Y(?=[RP])", run.text)) and run.means[true.start()]:  # a true knight
        run = joined(run.cut(0, true.start()), run.cut(true.end()))
    text, means = list(run.text), list(run.means)
    for at in (each.start() for each in _FOR.finditer(run.text) if run.means[each.start() + 1] == "for"):
        text[at : at + 3], means[at], means[at + 2] = ["N", ":", text[at]], means[at + 2], means[at]
    run = Run("".join(text), means)
    if "Y" in run.text:  # "no" before a noun is no reply
        run = Run(
            re.sub(r"Y(?=[wXfoMGKRP=sN])", lambda no: "w" if means[no.start()] else "Z", run.text), means
        )
    for pattern, symbol in _IDIOMS:
        if pattern.search(run.text):
            parts: list[Run | str] = []
            position = 0
            for each in pattern.finditer(run.text):
                parts += [run.cut(position, each.start()), symbol]
                position = each.end()
            run = joined(*parts, run.cut(position))
    return _in_order(run)


def _in_order(run: Run) -> Run:
    """With each claim whole, and its words in the order that the grammar of claims has them."""
    if (found := _LIKEWISE.search(run.text)) and (
        not found[1] or run.means[found.start(1)] is Sense.LIKEWISE
    ):
        before, after = run.cut(0, found.start()), run.cut(found.end())
        end, more = len(found[2]), len(found[2]) < len(after.text)
        role = Run("U", [None]) if "|" in before.text[-2:] and "U" in before.text else before.cut(-1)
        run = joined(before, ";", role, ":", after.cut(0, end), ";" * more, after.cut(end))
    if found := _UNLIKE.search(run.text):
        role, who = run.cut(found.start() - 1, found.start()), run.cut(*found.span(found.lastindex or 0))
        run = joined(run.cut(0, found.start()), ";", Run(who.text.replace("r", "&"), who.means), "=!", role)
    if found := _EXCEPT.search(run.text):
        role, who = run.cut(*found.span(1)), run.cut(*found.span(2))
        run = joined(run.cut(0, found.start()), who, role, run.cut(found.end()))
    if found := _UNSETTLED.search(run.text):
        who = Run(found[1].replace("r", "&"), run.means[slice(*found.span(1))])
        run = joined(run.cut(0, found.start()), who, "U", run.cut(found.end()))
    if (found := _IN_TURN.fullmatch(run.text)) and len({*run.of("R")}) == len(run.of("R")) == len(
        run.of("N")
    ):
        run = joined(run.cut(*found.span(2)), "=", run.cut(*found.span(1)))
    if found := _EITHER_WAY.search(run.text):
        names, roles = run.cut(found.start()).of("N"), run.cut(found.start()).of("R")
        pairs = {*zip(names, roles, strict=True)}
        if len(pairs) == 4 and len({*names}) == len({*roles}) == 2:  # each of the two may be either
            run = joined(run.cut(0, found.start()), Run("N&N=U", [names[0], None, names[1], None, None]))
    if found := _CAST.search(run.text):
        rest = re.sub("(?<=N)<(?=[RP])", "=", run.text[found.start() :])
        run = Run(run.text[: found.start()] + rest, run.means)
    return run
