"""Other ways to say a claim, rewritten into those that the grammar of claims has."""

import re

from reason_engine.encoders.datasets.grading.phrases import Sense
from reason_engine.encoders.datasets.grading.symbols import Run, joined

NAMES = r"N(?:[,&]++N){0,250}+"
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
    (re.compile(r"(?<=M)=O(?=:)|R(?=M)|H=(?=M)"), ""),  # the solution is unique:; the honest answer; case 2 is it
    (re.compile(r"(?<=M)=O$"), "K"),
    (re.compile(r"(?<=^ON)h"), "="),  # only Ann can be
    (re.compile(r"(?<=[,&]Y&)d|(?<=Y,&)d(?=U)|(?<=[Np]=),w,(?=[!R])"), ""),  # and it is unknown; is, sadly, a knave
    (re.compile(r"(?<=[RP]),(?=N(?:&N)?(?:$|[,;]&[RP]|;))(?<=[cw=][RP],)"), ":"),  # there is one knight, Ann, and
    (re.compile(r"(?<![^,&;:>])d(?=N(?:$|[,;<]))"), "d="),  # it's Ann
    (re.compile(r"(?<=N),q(?:[^,RPhBC]){1,12},(?=&N)"), ""),  # Ann, whose words fail, and Ben
    (re.compile(r"t(?=[RP])|^K(?=N[:=])"), ""),  # the honest knight; a tick as a bullet
    (re.compile(r"(?<=[RP])U(?=[sdNp])"), "S"),  # a knight cannot say
    (re.compile(r"(?<=[N:=][RP])(?=N[:=]?R(?:N|$))"), ","),  # Ann knight Ben knave
    (re.compile(rf"(?:^w)?L[,:](?={NAMES},?=)"), ""),  # the others, Ann and Ben, are
    (re.compile(r"(?<=[NRP=pd])D|(?<=[RP])x"), ""),  # is actually a knave here
    (re.compile(r"(?<=[Np]=),?>,?(?=[!ORP])|(?<=[Np]),?>,?(?==[!ORP])"), ""),  # is, therefore, a knave
]
LIKEWISE = re.compile(
    r"(?<=[=:Np|][RPU])[,&]*?(?:[<>]=|(&))(?=(N(?:[,&]++N){0,250})(?:$|[,;]))"
)  # and so is Ben
_UNLIKE = re.compile(rf"(?<=[=:N][RP])[,&;]++(?:({NAMES})=!|n(N(?:,?rN)++)=)$")  # but Ben is not
_EXCEPT = re.compile(rf"(?<=[EL])(=?[RP]),?(e{NAMES})")  # all are villagers except Ann
_UNSETTLED = re.compile(r"n(N(?:,?rN){1,250}+)k")  # neither Ann nor Ben can be determined
_FOR = re.compile(r"[YU]wN")  # no for Ann
_CAST = re.compile(
    rf"(?:[>c]|[MKw]=|^O[wdKE]{{1,6}}=){NAMES}<[RP]|N<[RP][,&]++N<[RP][,&]++N<[RP]$"
)  # which leaves Ben as a knave
_IN_TURN = re.compile(r"(R(?:[,&]++R){1,250}+)=(N(?:[,&]++N)++),?")  # the knight and the spy are Ann and Ben
_EITHER_WAY = re.compile(r"w?N=?R&N=?R,?\|N=?R&N=?R$")


def idiomatic(run: Run) -> Run:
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
    return in_order(run)


def in_order(run: Run) -> Run:
    """With each claim whole, and its words in the order that the grammar of claims has them."""
    if (found := LIKEWISE.search(run.text)) and (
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
