"""Other ways to say a claim, rewritten into those that the grammar of claims has."""

import re

from reason_engine.encoders.datasets.grading.phrases import Sense
from reason_engine.encoders.datasets.grading.symbols import Run, joined

NAMES = r"N(?:[,&]++N){0,250}+"
# In order: each pattern, and the symbol that takes its place.
_REWRITES = {
    # Verdicts.
    r"[!Z][wc=]{0,3}[Xf]|Za": "K",  # no contradiction; no second solution
    r"(?<=N=)Z(?=R)": "!",  # Ann is no knight
    r"Zw?B|(?<=U)!B": "w",  # no guessing
    r"(?<=d=)!U$|Z=w?U": "K",  # it is not ambiguous; nothing is left open
    r"!E?=?w?K": "X",  # does not hold
    r"(?<=O)G(?=[RP])": "",  # the only possible wolf
    r"O[Kw]?[GH]|EG": "w",  # the only possibility; all 8 options
    r"[GH]=?K(?=:)|Hw?=M|RM|M=O(?=:)": "M",  # option 2 is right:; the honest answer; the solution is unique:
    r"(?:(?<=M)|(?<=M\^))=O$": "K",  # the solution is unique
    # What stands between a name and its role.
    r"(?<=[NR]),(?:!N|[wa;NEp]{1,8}|w{1,3}q[Np]S),(?==)": "",  # Ann, by contrast, is; Ann, not Ben, is
    r"(?<=N),q(?!=!?[RP])[^,hBC]{1,12},(?==)": "",  # Ann, who vouches for him, is
    r"(?<=N),q[^,RPhBC]{1,12},(?=&N)": "",  # Ann, whose words fail, and Ben
    rf"(?:^|(?<=&))d=?(?={NAMES}q=?[RP])": "",  # it is Ann who lies
    r"(?<=^N)q(?==?[RP])|(?<=N&N)q(?==P(?:$|[,;]))|(?<=[,&]N)q(?==R(?:$|[,&]))": "",  # Ann's the one who lies
    r"(?:^|(?<=[,&O]))q=?(?=R=N)": "",  # the one who lies is Ann
    r"(?<=N)\|(?=R(?:,|$))": ":",  # Ann/knight
    r"(?<=N)p(?==R)|(?<=N=R)p(?=$|,)": "",  # Ann herself is
    r"(?<=N)K(?=R$)|(?<=N:)K(?=R$)": "",  # a tick between the two
    r"(?<=^N:)[wKN]{1,6},>(?=R$)": "",  # Ann: backs Ben, so knave
    r"(?<=[Np]=),w,(?=[!R])": "",  # is, sadly, a knave
    r"(?<=[Np]=),?>,?(?=[!ORP])|(?<=[Np]),?>,?(?==[!ORP])|(?<=s=)>": "",  # is, therefore, a knave
    r"(?<=[NRP=pd])D|(?<=[RP])x": "",  # is actually a knave here
    r"(?<==)o(?=[RP])|(?<![^,&;:>])o(?=[RP]=N)|pG(?=N)": "",  # another knave; her friend Ann
    r"(?<=P)h[tR]": "t",  # wolves may tell the truth
    r"t(?=[RP])|^K(?=N[:=]|N[RU]$)": "",  # the honest knight; a tick as a bullet
    r"(?<=^ON)h": "=",  # only Ann can be
    r"(?<=N)h=?(?=R\|R)": "U",  # Ann could be a knight or a knave
    r"(?<=\|)o(?=Nu)": "",  # or else Ann would
    r"(?<=!=R)\|(?=R)": "&!",  # cannot be a knight or a knave
    r"(?<=N=)B[Np]=!": "U",  # Ann is whichever Ben is not
    r"^=(?=NR.*u)": "i",  # were Ann a knight, it would
    r"(?<![NU])q[w&]{1,4}U:?$": "w",  # what we can and cannot determine:
    # Speech.
    r"^S(?=N=R$)": "H",  # say Ann is a knight
    r"(?<=&),<NS,": "",  # and, as Ann says, Ben is
    r"(?<=q[Np])S(?==)": "s",  # what Ann said is
    r"(?<=[RP])U(?=[sdNpq])": "S",  # a knight cannot say
    # Lists and their ends.
    r"^q=?(?=[RP]:)|^i(?=:V$)": "",  # who lied: Ann; when: Friday
    r"(?<=>)w=(?=Z[RP]$)": "",  # so there is no wolf
    r"(?<=L),p(?==)": "",  # as for the rest, they are
    r"(?<=N),?[Md]=?(?=[YU](?:$|[,;]++&?w?N))": ":",  # for Ann the answer is no
    r"(?<![^,&;])w(?=N:[YU](?:$|[,;]))": "",  # and that "for"
    r"E(?=R[^,&;:<>])": "w",  # every knave lies
    r"(?<=L)w{1,3}(?==[RP])|(?<=N&),w,(?=N)": "",  # everyone else on the list is; Ann and, oddly, Ben
    r"^\|,[w>]++[:,](?=N[:=]?R|P[:=]N|R=N)": "",  # or, person by person: (a rival would be a second answer)
    r"^[uo](?=[:,][^uX]*$)": "a",  # otherwise: and nothing that would go wrong
    r"^G(?=:Y$)": "a",  # option 2: yes
    r"(?:(?<=^P)|(?<=[:,;]P))(?=N[,&]++N)": ":",  # knights Ann and Ben
    r"(?<=V)=T": "",  # Friday is the day
    rf"(?:(?<=[N:=][RP])(?<!h=R),?|(?<=R=N),)&(?={NAMES}<[RP]$)": ";c",  # with Ann and Ben as knights
    r"(?<=[RP]=N),?!N(?:[|r]N)*+|(?<=V),?!V": "",  # the wolf is Ann, not Ben
    r"(?<=Y,&)d(?=U)|(?<=Y[,&])d(?=U)|(?<=^#)d(?=U$)|^d(?=N:[YU])": "",  # no, yes and it cannot be known
    r"(?<=[cw=][RP]),(?=N(?:&N)?(?:$|[,;]&[RP]|;))": ":",  # there is one knight, Ann, and
    r"(?<![^,&;:>])d(?=[NV](?:$|[,;<]))": "d=",  # it's Ann
    r"(?<=[N:=][RP])(?=N[:=]?R(?:N|$))": ",",  # Ann knight Ben knave
    rf"(?:^w)?L[,:](?={NAMES},?=)": "",  # the others, Ann and Ben, are
}
_IDIOMS = [(re.compile(pattern), symbol) for pattern, symbol in _REWRITES.items()]

# And so is Ben.
LIKEWISE = re.compile(r"(?:(?<=[=:Np|][RPU])|(?<=RU))[,&]*?(?:[<>]=|(&))(?=(N(?:[,&]++N){0,250})(?:$|[,;]))")
# Ann, who is the wolf; Ann and Ben: they are knights.
_RESUMED = re.compile(
    r"(N),q(?==!?R)|(?<=e)(N),(?=R$)|((?:N,){0,9}N,?&N)(?:,q|[,:]w?,?w?p)(?==b?P)|(N&N):(?=bP)"
)
# But Ben is not; unlike Ben; nor is Ben.
_UNLIKE = re.compile(
    rf"(?<=[=:N][RP])[,&;]++(?:({NAMES}|L)=!(?=$|;)|n(N(?:,?rN)++)=$|!({NAMES})$|(Zo)=?$)|(?<=!R)[,&]++[nr]=?(N)$"
)
_BUT_IS = re.compile(rf"(?:!|rN=?)([RP])[,&]*+;{NAMES}=?$")  # Ann is not the wolf, but Ben is
_EXCEPT = re.compile(rf"(?<=[EL])(=?[RP]),?(e{NAMES}|;N(?=$|<N=R$))")  # all are villagers except Ann
# Apart from Ann, all are villagers.
_APART = re.compile(rf"(e{NAMES})(?:<{NAMES}=|,)?([RP])?,?[EL](?==?[RP]$)")
_UNSETTLED = re.compile(r"n(N(?:,?rN){1,250}+)k")  # neither Ann nor Ben can be determined
_FOR = re.compile(r"[YU]wN(?!&N)")  # no for Ann
# Which leaves Ben as a knave.
_CAST = re.compile(rf"(?:[>c]|[MKw=]=|^O[wdKE]{{1,6}}=){NAMES}<O?[RP]|N<[RP][,&]++N<[RP]")
_IN_TURN = re.compile(r"(R(?:[,&]++R){1,250}+)=(N(?:[,&]++N)++),?")  # the knight and the spy are Ann and Ben
_EITHER_WAY = re.compile(r"w?N=?R&N=?R,?\|N=?R&N=?R(?=$|[,;]&?[^NRP]*+$)")
_VICE_VERSA = re.compile(r"[wW](N)=?R&(N)=?R,?\|?B")


def idiomatic(run: Run) -> Run:
    if (mark := re.match("(?:N:?)?([fK])(?:N:)?Y", run.text)) and run.means[mark.end() - 1] == (
        mark[1] == "K"
    ):
        run = joined(run.cut(0, mark.start(1)), run.cut(mark.end(1)))  # a tick before yes, a cross before no
    if (true := re.search("(?<==)Y(?=[RP])", run.text)) and run.means[true.start()]:  # a true knight
        run = joined(run.cut(0, true.start()), run.cut(true.end()))
    text, means = list(run.text), list(run.means)
    for at in (each.start() for each in _FOR.finditer(run.text) if run.means[each.start() + 1] == "for"):
        text[at : at + 3], means[at], means[at + 2] = ["N", ":", text[at]], means[at + 2], means[at]
    run = Run("".join(text), means)
    if "Y" in run.text:  # "no" before a noun is no reply
        run = Run(
            re.sub(r"Y(?=[wXfoMGRP=sNaB]|K.)", lambda no: "w" if means[no.start()] else "Z", run.text), means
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
    found: re.Match[str] | None
    for found in reversed([*LIKEWISE.finditer(run.text)][:20]):
        if found[1] and run.means[found.start(1)] is not Sense.LIKEWISE:
            continue
        before, after = run.cut(0, found.start()), run.cut(found.end())
        end, more = len(found[2]), len(found[2]) < len(after.text)
        role = Run("U", [None]) if "|" in before.text[-2:] and "U" in before.text else before.cut(-1)
        run = joined(before, ";", role, ":", after.cut(0, end), ";" * more, after.cut(end))
    for found in reversed([*_RESUMED.finditer(run.text)][:20]):
        start, end = found.span(found.lastindex or 0)
        run = joined(run.cut(0, end), "<", run.cut(start, end), run.cut(found.end()))
    for found in reversed([*_UNLIKE.finditer(run.text)][:20]):
        role, who = run.cut(found.start() - 1, found.start()), run.cut(*found.span(found.lastindex or 0))
        named = "L" if who.text == "Zo" else Run(who.text.replace("r", "&"), who.means)
        run = joined(run.cut(0, found.start()), ";", named, "=!", role, run.cut(found.end()))
    if found := _BUT_IS.search(run.text):
        run = joined(run, run.cut(*found.span(1)))
    if found := _APART.match(run.text):
        said = joined(run.cut(1, found.end(1)), "=", run.cut(*found.span(2)), ";") if found[2] else ""
        run = joined(said, "E", run.cut(*found.span(1)), run.cut(found.end()))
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
    if (found := _VICE_VERSA.search(run.text)) and run.means[found.end() - 1] is Sense.OPEN:
        first, second = (run.cut(*found.span(each)) for each in (1, 2))
        run = joined(run.cut(0, found.start()), ";", first, "&", second, "=U", run.cut(found.end()))
    if found := _CAST.search(run.text):
        rest = re.sub("(?<=N)<(?=O?[RP])", "=", run.text[found.start() :])
        run = Run(run.text[: found.start()] + rest, run.means)
    return run
