"""How well roles can be told from shallow cues. It reads only the rows, and shares no code with ours."""

import re
from collections import Counter

import numpy as np

WORDS = "and or if not neither both exactly same different today knight knave sp wol villager guilty".split()
ROLES = WORDS[-6:]
DECILES = np.linspace(0.1, 0.9, 9)


def cues(row):
    """For each person, counts of what shows without reasoning."""
    people = row["puzzle"].partition("\n")[0].removeprefix("people: ").split(", ")
    found = {person: Counter({f"seat {seat}": 1, f"name {person}": 1}) for seat, person in enumerate(people)}
    for line in row["puzzle"].split("\n\n")[-1].splitlines():
        speaker, text = line.split(": ")
        own = found[speaker]
        own.update({"statements": 1, "words": len(text.split()), "letters": len(text)})
        own.update(f"uses {word}" for word in WORDS for _ in re.findall(rf"(?i)\b{word}", text))
        own.update(["uses iff"] * text.count("only if"))
        for name in re.finditer(rf"\b({'|'.join(people)}|I|me)\b", text):
            subject, how = (found[name[0]], "is") if name[0] in people else (own, "is by themself")
            subject[f"{how} mentioned"] += 1
            if called := re.search(rf"(not )?(?:a )?\b({'|'.join(ROLES)})", text[name.end() :]):
                subject[f"{how} called {called[1] or ''}{called[2]}"] += 1
    return found


def examples(rows, attribute):
    """A matrix of cues, each as a count and as thresholds on it, and the roles."""
    pairs = [(own, row["solution"][f"{who}.{attribute}"]) for row in rows for who, own in cues(row).items()]
    names = sorted({name for own, _ in pairs for name in own})
    counts = np.array([[own[name] for name in names] for own, _ in pairs], float)
    steps = [
        column > limit for column in counts.T if column.max() > 1 for limit in {*np.quantile(column, DECILES)}
    ]
    return np.column_stack([counts, *steps]), np.array([role for _, role in pairs])


def edge(rows, attribute, hidden=0):
    """Points of balanced accuracy above chance, fitted on two thirds of the rows and tried on the rest.

    The model is ridge regression with the roles weighted alike. `hidden` adds so many random ReLU features,
    through which cues can count together.
    """
    x, y = examples(rows, attribute)
    x = (x - x.mean(0)) / np.maximum(x.std(0), 0.3)
    mixed = np.random.default_rng(0).normal(size=(x.shape[1], hidden)) / x.shape[1] ** 0.5
    x = np.column_stack([x, np.maximum(x @ mixed, 0), np.ones(len(x))])
    roles, cut = np.unique(y), len(y) * 2 // 3
    target = y[:cut, None] == roles
    weighted = x[:cut].T * (target @ (cut / len(roles) / target.sum(0)))
    fitted = np.linalg.solve(weighted @ x[:cut] + 30 * np.eye(x.shape[1]), weighted @ target)
    guessed, truth = roles[(x[cut:] @ fitted).argmax(1)], y[cut:]
    return 100 * (np.mean([np.mean(guessed[truth == role] == role) for role in roles]) - 1 / len(roles))
