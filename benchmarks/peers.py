"""The peers, as processes that start from the same file as `reason` does.

    python peers.py clingo FILE [OPTION...]   the literals that are forced, from clingo on a ground program
    python peers.py clasp FILE [OPTION...]    the same, from clingo's solver on DIMACS
    python peers.py z3 FILE [LOGIC]           the same, from Z3's `get-consequences`
    python peers.py ganak FILE                the number of models of a DIMACS file
    python peers.py gym PEOPLE COUNT          the seconds that reasoning-gym takes, without its start-up

The readers here know only the wordings in `families` and check nothing, which favours the peers.
"""

import itertools
import os
import re
import sys
import tempfile
import time
from functools import cache
from typing import NamedTuple

from families import DAYS


class Model(NamedTuple):
    """Variables 1 to `size` are asked about."""

    size: int
    clauses: list  # already in the peer's language
    counts: list = ()  # (exactly so many, of these variables)


def read(path, form):
    """`form` turns clauses over 1, 2, ... into a format string, so that a statement costs one `format`."""
    with open(path) as file:
        text = file.read()
    if text.startswith("people"):
        return (knights if "knight" in text[:200] else village)(text, form)
    return (detective if " " in text[: text.index("\n")] else game)(text, form)


def game(text, form):
    _, size, *words = text.split()
    forms = map({"werewolf": form([(1, 2)]), "villager": form([(1, -2)])}.get, words[1::2])
    return Model(int(size), list(map(str.format, forms, itertools.count(1), words[::2])))


def village(text, form):
    size, wolves = map(int, re.search(r"(?s)to P(\d+).*?exactly (\d+)", text).groups())
    forms = {"w": form([(1, 2)]), "v": form([(1, -2)])}
    clauses = [forms[role].format(i, x) for i, x, role in re.findall(r"P(\d+): P(\d+) is a (.)", text)]
    return Model(size, clauses, [(wolves, range(1, size + 1))])


def knights(text, form):
    """Each statement is multiplied out. Both peers search faster on that than on gates or nested terms."""

    def join(a, word, b):
        """From two pairs of clause lists, for "it is true" and "it is false", the pair for their join."""
        (yes, no), (also_yes, also_no) = a[::-1] if word == "then" else a, b
        if word == "and":
            return yes + also_yes, [x + y for x in no for y in also_no]
        return [x + y for x in yes for y in also_yes], no + also_no

    @cache
    def shape(x, left, y, top, z, right, w):
        """The clauses over the speaker and four people."""
        a, b, c, d = (
            ([(n,)], [(-n,)])[:: 1 if kind == "a" else -1] for n, kind in enumerate(x + y + z + w, 2)
        )
        yes, no = join(join(a, left, b), top, join(c, right, d))
        return form([(1, *each) for each in yes] + [(-1, *each) for each in no]).format

    pair = r"\((?:if )?P(\d+) is a kn(.)\w+ (\w+) P(\d+) is a kn(.)\w+\)"
    lines = re.findall(rf"P(\d+): (?:if )?{pair} (\w+) {pair}", text)
    clauses = [
        shape(x, left, y, top, z, right, w)(who, a, b, c, d)
        for who, a, x, left, b, y, top, c, z, right, d, w in lines
    ]
    return Model(int(re.search(r"to P(\d+)", text)[1]), clauses)


def detective(text, form):
    size, liars, _ = map(int, text[: text.index("\n")].split())
    forms, clauses = {"": form([(1, 2), (-1, -2)]), "not ": form([(1, -2), (-1, 2)])}, []
    for who, other, denied, day in re.findall(
        r"P(\d+): (?:(?:I am|P(\d+) is) (not )?guilty|Today is (\w+))", text
    ):
        said = 2 * size + 1 + DAYS.index(day) if day else int(other or who) + 1
        clauses.append(forms[denied].format(size + 1 + int(who), said))
    days = range(2 * size + 1, 2 * size + 8)
    return Model(
        2 * size + 7,
        clauses,
        [(1, range(1, size + 1)), (liars, range(size + 1, 2 * size + 1)), (1, days)],
    )


def aspif(path):
    def form(clauses):
        bodies = ([f"-{{{lit - 1}}}" if lit > 0 else f"{{{-lit - 1}}}" for lit in each] for each in clauses)
        return "".join(f"1 0 0 0 {len(body)} {' '.join(body)}\n" for body in bodies)

    model = read(path, form)
    asked, spare = list(map(str, range(1, model.size + 1))), model.size
    yield f"asp 1 0 0\n1 1 {model.size} {' '.join(asked)} 0 0\n"
    yield "".join(model.clauses)
    for total, variables in model.counts:
        weights = " ".join([f"{variable} 1" for variable in variables])
        for least, sign in ((total, -1), (total + 1, 1)):
            spare += 1
            yield f"1 0 1 {spare} 1 {least} {len(variables)} {weights}\n1 0 0 0 1 {sign * spare}\n"
    for digits, names in itertools.groupby(asked, len):
        plain, denied = f"4 {digits} ", f"\n4 {digits + 1} -"
        yield "".join([f"{plain}{n} 1 {n}{denied}{n} 1 -{n}\n" for n in names])
    yield "0\n"


def dimacs(path):
    """KNF is DIMACS with counts. `c output` makes both literals of a variable count as consequences."""

    def form(clauses):
        lines = ([f"{{{lit - 1}}}" if lit > 0 else f"-{{{-lit - 1}}}" for lit in each] for each in clauses)
        return "".join(f"{' '.join(line)} 0\n" for line in lines)

    model = read(path, form)
    body = "".join(model.clauses)
    for total, variables in model.counts:
        names = list(map(str, variables))
        body += f"k {total} {' '.join(names)} 0\nk {len(names) - total} -{' -'.join(names)} 0\n"
    lines = body.count("\n")
    yield f"p {'knf' if model.counts else 'cnf'} {model.size} {lines}\n"
    yield "".join([f"c output {n} {n}\nc output -{n} -{n}\n" for n in map(str, range(1, model.size + 1))])
    yield body


def smt(path, logic):
    def form(clauses):
        terms = ([f"p{{{n - 1}}}" if n > 0 else f"(not p{{{-n - 1}}})" for n in each] for each in clauses)
        return "".join(f"(assert (or {' '.join(each)}))\n" for each in terms)

    model = read(path, form)
    asked = [f"p{n}" for n in range(1, model.size + 1)]
    yield f"(set-logic {logic})" if logic else ""
    yield "".join([f"(declare-const {name} Bool)\n" for name in asked])
    yield "".join(model.clauses)
    for total, variables in model.counts:
        names = " ".join([asked[variable - 1] for variable in variables])
        yield f"(assert ((_ at-most {total}) {names}))(assert ((_ at-least {total}) {names}))\n"
    yield f"(get-consequences () ({' '.join(asked)}))\n"


def forced(peer, output, size):
    """The forced literals in a peer's output. Brave consequences are the literals that some model has."""
    if peer == "z3":
        return {
            -int(n) if denied else int(n) for denied, n in re.findall(r"\(=> true\s+(\(not )?p(\d+)", output)
        }
    found = set(map(int, " ".join(re.findall(r"(?m)^(?:v )?(-?\d[-\d ]*)$", output)).split())) - {0}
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
    start = time.process_time()
    list(data)
    print(time.process_time() - start)


if __name__ == "__main__":
    import gc

    gc.disable()
    match sys.argv[1:]:
        case ["clingo" | "clasp" as peer, path, *options]:
            import clingo

            feed(aspif(path) if peer == "clingo" else dimacs(path))
            clingo.clingo_main(
                clingo.Application(),
                ["--mode=clasp", "--quiet=1", "--verbose=0", "--fast-exit", "0", *options],
            )
        case ["z3", path, *logic]:
            feed(smt(path, "".join(logic)))
            os.execv(os.path.join(os.path.dirname(sys.executable), "z3"), ["z3", "-in"])
        case ["ganak", path]:
            ganak(path)
        case ["gym", people, count]:
            gym(int(people), int(count))
