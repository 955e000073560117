"""The peers, as processes that start from the same file as `reason` does.

    python peers.py clingo FILE [OPTION...]   the literals that are forced, from clasp on a ground program
    python peers.py z3 FILE [LOGIC]           the same, from Z3's `get-consequences`
    python peers.py ganak FILE                the number of models of a DIMACS file
    python peers.py gym PEOPLE COUNT          the seconds that reasoning-gym takes, without its start-up

The readers here know only the wordings in `families` and check nothing, which favours the peers.
"""

import os
import re
import sys
import tempfile
import time
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from families import DAYS


class Model(NamedTuple):
    """Variables 1 to `size` are asked about."""

    size: int
    clauses: list
    counts: list = ()  # (exactly so many, of these variables)


def read(path):
    with open(path) as file:
        text = file.read()
    if text.startswith("people"):
        return knights(text) if "knight" in text[:200] else village(text)
    return detective(text) if " " in text[: text.index("\n")] else game(text)


def game(text):
    _, size, *words = text.split()
    pairs = enumerate(zip(map(int, words[::2]), words[1::2], strict=True), 1)
    return Model(int(size), [(i, x if role == "werewolf" else -x) for i, (x, role) in pairs])


def village(text):
    size, wolves = map(int, re.search(r"(?s)to P(\d+).*?exactly (\d+)", text).groups())
    claims = re.findall(r"P(\d+): P(\d+) is a (.)", text)
    clauses = [(int(i), int(x) if role == "w" else -int(x)) for i, x, role in claims]
    return Model(size, clauses, [(wolves, range(1, size + 1))])


def knights(text):
    """Each statement is multiplied out. Both peers search faster on that than on gates or nested terms."""

    def join(a, word, b):
        """From two pairs of clause lists, for "it is true" and "it is false", the pair for their join."""
        (yes, no), (also_yes, also_no) = a[::-1] if word == "then" else a, b
        if word == "and":
            return yes + also_yes, [x + y for x in no for y in also_no]
        return [x + y for x in yes for y in also_yes], no + also_no

    @cache
    def shape(x, left, y, top, z, right, w):
        """The clauses, as functions of the literals: the speaker, four people, and their negations."""
        a, b, c, d = (
            ([(n,)], [(-n,)])[:: 1 if kind == "a" else -1] for n, kind in enumerate(x + y + z + w, 2)
        )
        yes, no = join(join(a, left, b), top, join(c, right, d))
        return [itemgetter(1, *each) for each in yes] + [itemgetter(-1, *each) for each in no]

    pair, clauses = r"\((?:if )?P(\d+) is a kn(.)\w+ (\w+) P(\d+) is a kn(.)\w+\)", []
    for who, a, x, left, b, y, top, c, z, right, d, w in re.findall(
        rf"P(\d+): (?:if )?{pair} (\w+) {pair}", text
    ):
        who, a, b, c, d = int(who), int(a), int(b), int(c), int(d)
        literals = 0, who, a, b, c, d, -d, -c, -b, -a, -who
        clauses += [pick(literals) for pick in shape(x, left, y, top, z, right, w)]
    return Model(int(re.search(r"to P(\d+)", text)[1]), clauses)


def detective(text):
    size, liars, _ = map(int, text[: text.index("\n")].split())
    clauses = []
    for who, other, denied, day in re.findall(
        r"P(\d+): (?:(?:I am|P(\d+) is) (not )?guilty|Today is (\w+))", text
    ):
        said = 2 * size + 1 + DAYS.index(day) if day else (int(other or who) + 1) * (-1 if denied else 1)
        clauses += [(size + 1 + int(who), said), (-size - 1 - int(who), -said)]
    days = range(2 * size + 1, 2 * size + 8)
    return Model(
        2 * size + 7,
        clauses,
        [(1, range(1, size + 1)), (liars, range(size + 1, 2 * size + 1)), (1, days)],
    )


def aspif(model):
    asked, spare = range(1, model.size + 1), model.size
    yield f"asp 1 0 0\n1 1 {model.size} {' '.join(map(str, asked))} 0 0\n"
    denied = [str(-lit) for lit in (0, *asked, *range(-model.size, 0))].__getitem__
    yield from [f"1 0 0 0 {len(each)} {' '.join(map(denied, each))}\n" for each in model.clauses]
    for total, variables in model.counts:
        weights = " ".join([f"{variable} 1" for variable in variables])
        for least, sign in ((total, -1), (total + 1, 1)):
            spare += 1
            yield f"1 0 1 {spare} 1 {least} {len(variables)} {weights}\n1 0 0 0 1 {sign * spare}\n"
    yield from [f"4 {len(str(lit))} {lit} 1 {lit}\n" for n in asked for lit in (n, -n)]
    yield "0\n"


def smt(model, logic):
    asked = range(1, model.size + 1)
    term = ["", *(f"p{n}" for n in asked), *(f"(not p{n})" for n in reversed(asked))].__getitem__
    yield f"(set-logic {logic})" if logic else ""
    yield from [f"(declare-const p{n} Bool)\n" for n in asked]
    yield from [f"(assert (or {' '.join(map(term, each))}))\n" for each in model.clauses]
    for total, variables in model.counts:
        names = " ".join(map(term, variables))
        yield f"(assert ((_ at-most {total}) {names}))(assert ((_ at-least {total}) {names}))\n"
    yield f"(get-consequences () ({' '.join(map(term, asked))}))\n"


def forced(peer, output, size):
    """The forced literals in a peer's output. Brave consequences are the literals that some model has."""
    if peer == "z3":
        return {
            -int(n) if denied else int(n) for denied, n in re.findall(r"\(=> true\s+(\(not )?p(\d+)", output)
        }
    found = set(map(int, re.findall(r"(?m)^-?\d[-\d ]*$", output + "\n0")[0].split())) - {0}
    return {lit for lit in found if -lit not in found and abs(lit) <= size}


def feed(lines):
    """Make the lines this process's standard input."""
    with tempfile.TemporaryFile("w+") as file:
        file.writelines(lines)
        file.seek(0)
        os.dup2(file.fileno(), 0)


def ganak(path):
    import pyganak

    counter = pyganak.Counter()
    with open(path) as file:
        for words in map(str.split, file):
            if words[:3] == ["c", "p", "show"]:
                shown = list(map(int, words[3:-1]))
            elif words[0] not in "cp":
                counter.add_clause(list(map(int, words[:-1])))
    counter.set_sampling_set(shown)
    print(counter.count())


def gym(people, count):
    import reasoning_gym

    data = reasoning_gym.create_dataset(
        "knights_knaves", size=count, seed=1, n_people=people, depth_constraint=2
    )
    start = time.perf_counter()
    list(data)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    import gc

    gc.disable()
    match sys.argv[1:]:
        case ["clingo", path, *options]:
            import clingo

            feed(aspif(read(path)))
            clingo.clingo_main(
                clingo.Application(),
                ["--mode=clasp", "--quiet=1", "--verbose=0", "--fast-exit", "0", *options],
            )
        case ["z3", path, *logic]:
            feed(smt(read(path), "".join(logic)))
            os.execv(os.path.join(os.path.dirname(sys.executable), "z3"), ["z3", "-in"])
        case ["ganak", path]:
            ganak(path)
        case ["gym", people, count]:
            gym(int(people), int(count))
