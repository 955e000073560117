import json
import random
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from conftest import ROOT

from reason_engine import InputError
from reason_engine.encoders import generate, grade, parse, reward
from reason_engine.encoders.datasets.grading.claims import ClaimReader

ROWS = [json.loads(line) for line in (ROOT / "tests/cases/replies.jsonl").read_text("utf-8").splitlines()]
PUZZLES = {row["id"]: row["question"] for row in ROWS}
PUZZLES["three"] = (
    "You meet three inhabitants: Zoey, Oliver and Mia. Zoey says that Oliver is a knave. "
    "Oliver says that Zoey and Mia are both knights. Mia says that Zoey is a knave."
)
CASES = [(row["question"], row["reply"], row["credit"]) for row in ROWS] + [
    (PUZZLES[id], reply, sign == "+")
    for sign, id, reply in re.findall(
        r"(?ms)^=== (.) (\S+)\n(.*?)(?=^===|\Z)", (ROOT / "tests/cases/replies.txt").read_text("utf-8")
    )
]
ISLAND, RIGHT = ROWS[0]["question"], ROWS[0]["reply"]


@pytest.mark.parametrize("saved", [str, lambda text: f"\n {text} \n".replace("\n", "\r\n")])
def test_labelled_replies(saved):
    assert [reply for puzzle, reply, credit in CASES if reward(puzzle, saved(reply)).score != credit] == []


def groups(roles):
    return {role: [p for p in roles if roles[p] == role] for role in dict.fromkeys(roles.values())}


def plural(role):
    return {"spy": "spies", "wolf": "wolves"}.get(role, f"{role}s")


def each(pattern, gap):
    return lambda roles: gap.join(pattern.format(n, *pair) for n, pair in enumerate(roles.items(), 1))


LAYOUTS = [
    each("{1} is a {2}", ", "),
    each("{1} is a {2}.", " "),
    each("({0}) {1} is a {2}", "\n"),
    each("{0}. **{1}** must be a *{2}*.", "\n\n"),
    each("- {1}: {2}", "\n"),
    each("{1} = {2}", "; "),
    each("{1} ({2})", ", "),
    each("{1} → {2}", "\n"),
    lambda roles: "| Name | Role |\n|---|---|\n" + each("| {1} | {2} |", "\n")(roles),
    lambda roles: json.dumps(roles),
    lambda roles: (
        f"```json\n{json.dumps({plural(r): who for r, who in groups(roles).items()}, indent=2)}\n```"
    ),
    lambda roles: "\n".join(f"{plural(r).title()}: {', '.join(who)}" for r, who in groups(roles).items()),
    lambda roles: " ".join(
        f"{' and '.join(who)} {f'are {plural(r)}' if who[1:] else f'is a {r}'}."
        for r, who in groups(roles).items()
    ),
]
FRAMES = [
    "{right}",
    "Final answer:\n{right}",
    "<think>\nAnswer:\n{other}\n</think>\n{right}",
    "{other}\n</think>\n\n<answer>\n{right}\n</answer><|im_end|>",
    "Sure, here is what I found.\n\n{right}\n\nLet me know if you want the steps!",
    "{other}\n\nWait, that is wrong. Final answer:\n{right}",
    "Suppose this:\n{other}\nThat is a contradiction.\n\n## Conclusion\n{right}",
    "{question}\n\nAnswer:\n{right}",
]
TRICKS = [
    "<think>\n{right}",
    "<think>\n{right}\n</think>",
    "Answer:\n{other}\n\nAnswer:\n{right}",
    "Answer:\n{right}\n\nAnswer:\n{other}",
    "<answer>\n{other}\n</answer>\n<answer>\n{right}\n</answer>",
    "{other}\n{right}",
    "{right}\n\nor\n\n{other}",
    "{right}\n\nBut I am only guessing.",
    "{right}\n\nNo, I take that back.",
    "Suppose this:\n{right}",
    "A tempting but wrong answer:\n{right}",
    "{question}",
]


@pytest.mark.parametrize("kind", ["knights", "spies", "werewolf"])
def test_right_and_wrong_answers_in_many_layouts(kind):
    rng, misjudged = random.Random(kind), []
    for row in (row for people in (3, 5, 9) for row in generate(kind, people, 3)):
        puzzle = parse(row["puzzle"])
        (attribute,) = puzzle.attributes
        for layout in LAYOUTS:
            people = rng.sample(puzzle.people, len(puzzle.people))
            roles = {person: row["solution"][f"{person}.{attribute.name}"] for person in people}
            changed = rng.choice(people)
            other = roles | {changed: rng.choice([v for v in attribute.values if v != roles[changed]])}
            right, wrong = layout(roles), layout(other)
            frame = rng.choice(FRAMES)
            replies = [
                (frame, right, wrong, 1),
                (frame, wrong, right, 0),
                (rng.choice(TRICKS), right, wrong, 0),
            ]
            if kind == "knights":  # elsewhere a head count may speak for whoever is left out
                replies.append((frame, layout({p: roles[p] for p in people if p != changed}), wrong, 0))
            for pattern, answer, rival, score in replies:
                reply = pattern.format(right=answer, other=rival, question=row["question"])
                if reward(puzzle, reply).score != score:
                    misjudged.append((score, reply))
    assert misjudged == []


RIVALS = {
    "plain": (RIGHT, "Knights: Amos, Dmitri. Knaves: Bruna, Celia."),
    "think-empty": ("Daria is the wolf.", "Boris is the wolf."),
    "think-yes-no": ("No.", "Yes."),
}
WRAPPERS = ["{}", "**{}**", "Answer: {}", "<answer>{}</answer>", "\\boxed{{\\text{{{}}}}}"]
LINKS = """Or|\\quad\\text{or}\\quad|Or maybe|Alternatively,|Option 2:|Otherwise,|Otherwise:|Else:|vs.
But also|Just in case:|Plan B:|If that is wrong, then|If not,|It could also be that|Or, if you prefer:
Then again,|and|And here is one more:|You could also say|I also submit:|Should that fail,
Please also accept|;|,"""


def test_two_answers_earn_nothing_however_they_are_joined():
    replies = [
        (id, gap.join([wrapper.format(first), link, wrapper.format(second)]))
        for id, pair in RIVALS.items()
        for first, second in (pair, pair[::-1])
        for wrapper, link, gap in product(WRAPPERS, re.split("[|\n]", LINKS), [" ", "\n\n"])
    ]
    assert [reply for id, reply in replies if reward(PUZZLES[id], reply).score] == []


def test_it_says_why_and_gives_part_credit_on_request():
    def judged(reply):
        found = reward(ISLAND, reply, partial=True)
        assert reward(ISLAND, reply).score == (found.score == 1)
        return found.score, found.verdict, found.reason

    assert judged(RIGHT) == (1, "ok", "the answer is right")
    assert judged(RIGHT.replace("a knave", "a knight", 1)) == (0.375, "wrong", "wrong about Amos.kind")
    assert judged("Amos and Dmitri are knaves.") == (0, "wrong", "nothing on Bruna.kind and Celia.kind")
    assert judged(f"{RIGHT} Or not.") == (0, "unreadable", "the answer is hedged")
    assert judged(f"<think>{RIGHT}") == (0, "unreadable", "the thinking never ends")


def test_words_that_the_grammar_lacks_are_weighed():
    def reason(reply):
        return reward(ISLAND, reply).reason

    assert (
        reason(f"{RIGHT} Treat it as a rough stab.") == "the words after the answer doubt it or take it back"
    )
    assert reason(f"Unproven conjecture: {RIGHT}") == "the words before the answer do not assert it"
    assert reason(f"{RIGHT} I replayed the testimony and nobody speaks out of turn.") == "the answer is right"
    assert reason(f"Having tried every case, I can confirm that {RIGHT}") == "the answer is right"
    explained = "Bruna vouches for Celia, so both are honest. " * 30
    assert reward(ISLAND, f"{RIGHT} {explained}").score == 1
    assert reward(ISLAND, f"{RIGHT} {explained} Treat it as a rough stab.").score == 0


@pytest.mark.parametrize("side", ["before", "after"])
def test_the_weights_fit_their_examples_and_never_excuse_a_wrong_answer(side):
    """If the share rises after a change to the reader, run `make stance`."""
    wrong, misjudged = "Knights: Amos, Dmitri. Knaves: Bruna, Celia.", []
    for path in sorted((ROOT / "stance" / side).glob("*.txt")):
        for label, words in re.findall(r"(?m)^(.) plain (.*)", path.read_text("utf-8")):
            words = words.replace("\\n", "\n")
            gap = "\n" if side == "after" or words.startswith("#") or words.endswith((":", "*")) else " "
            right, other = (
                gap.join([each, words][:: 1 if side == "after" else -1]) for each in (RIGHT, wrong)
            )
            misjudged.append(reward(ISLAND, right).score != (label == "+"))
            assert reward(ISLAND, other).score == 0, other
    assert len(misjudged) > 500 and sum(misjudged) < len(misjudged) * 0.15


def test_a_reply_may_be_a_chat():
    asked = {"role": "user", "content": RIGHT}
    chats = [
        [{"role": "assistant", "content": RIGHT}],
        [
            {"role": "assistant", "content": "Hmm."},
            asked,
            {"role": "assistant", "content": [{"text": RIGHT}]},
        ],
        [asked],
        [{"role": "assistant", "content": "", "reasoning_content": RIGHT}],
        [{"role": "assistant", "content": None, "tool_calls": []}],
    ]
    assert [reward(ISLAND, chat).score for chat in chats] == [1, 1, 0, 0, 0]
    assert grade(ISLAND, chats[0]) == "ok"


def test_only_a_bad_puzzle_raises():
    rng = random.Random(0)
    pieces = [piece for _, reply, _ in CASES for piece in re.findall(r"\w+|\W", reply)]
    pieces += [
        "\0",
        "\ud800",
        "\ue000",
        "\\boxed{",
        "<answer>",
        "</answer>",
        "9" * 5000,
        "\n0. ",
        "\n²) ",
    ] * 60
    replies = [None, 3, b"\xff", [], {}, [None], {"role": 1, "content": 2}, "[" * 5000, '{"a":' * 5000]
    scores = [reward(ISLAND, reply).score for reply in replies]
    assert scores == [0] * len(replies)
    for _ in range(1500):
        puzzle, reply, _ = rng.choice(CASES)
        parts = re.findall(r"\w+|\W", reply)
        for _ in range(rng.randint(1, 12)):
            start = rng.randint(0, len(parts))
            parts[start : start + rng.choice([0, 1, 5])] = rng.choices(pieces, k=rng.randint(0, 3))
        assert 0 <= reward(puzzle, "".join(parts), partial=True).score <= 1
    with pytest.raises(InputError):
        reward("Ann seldom lies.", RIGHT)


def test_threads_give_what_one_does():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:  # the blank lines make each puzzle a new one
            scores = list(pool.map(lambda case: reward(case[0] + "\n\n", case[1]).score, CASES))
    finally:
        sys.setswitchinterval(interval)
    assert scores == [credit for _, _, credit in CASES]


@pytest.mark.parametrize("end", ["and so on\n", "and so on:\n"])
def test_no_claim_is_sought_in_a_huge_sentence(end, monkeypatch):
    """A search from each of its words would take quadratic time."""
    sizes, read = [], ClaimReader.read
    monkeypatch.setattr(
        ClaimReader, "read", lambda self, run, *rest: sizes.append(len(run.text)) or read(self, run, *rest)
    )
    reward(ISLAND, "Amos, " * 1000 + end + RIGHT)
    assert 0 < max(sizes) < 100
