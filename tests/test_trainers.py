import pickle
import subprocess
import sys
from functools import partial

import pytest
import reasoning_gym
from reasoning_gym.composite import DatasetSpec
from reasoning_gym.utils import extract_answer

from reason_engine import InputError
from reason_engine.encoders import generate, parse, register_gym, trl_reward, verl_reward
from reason_engine.encoders.datasets import generator, gym


def flipped(answer):
    """One person in four is wrong."""
    return (
        answer.replace("knight", "knave", 1) if "knight" in answer else answer.replace("knave", "knight", 1)
    )


def test_verl():
    (row,) = generate("knights", 4, layout="verl")
    puzzle, right = row["reward_model"]["ground_truth"], row["extra_info"]["answer"]
    call = partial(
        verl_reward,
        data_source=row["data_source"],
        ground_truth=puzzle,
        extra_info=row["extra_info"] | {"num_turns": None},
        reward_router_address=None,
    )
    assert call(solution_str=f"Hm.</think>{right}") == {"score": 1, "acc": 1, "reason": "the answer is right"}
    wrong = call(solution_str=flipped(right), partial=True)
    assert (wrong["score"], wrong["acc"], call(solution_str=flipped(right))["score"]) == (0.375, 0, 0)
    batch = verl_reward(
        data_sources=["", ""], solution_strs=["", right], ground_truths=[puzzle] * 2, extra_infos=[]
    )
    assert [each["score"] for each in batch] == [0, 1]
    with pytest.raises(InputError, match="needs the text of the puzzle"):
        call(solution_str=right, ground_truth={"solution": right})


@pytest.mark.parametrize("chat", [False, True])
def test_trl(chat):
    rows = list(generate("knights", 4, 3, layout="trl"))
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    prompts, answers = columns.pop("prompt"), columns["answer"]
    replies = [answers[0], flipped(answers[1]), ""]
    call = partial(
        trl_reward,
        prompts=prompts if chat else [each[0]["content"] for each in prompts],
        completions=[[{"role": "assistant", "content": each}] for each in replies] if chat else replies,
        completion_ids=[[1]] * 3,
        trainer_state=None,
    )
    assert call(**columns) == call() == [1, 0, 0]
    assert call(puzzle=[*columns["puzzle"][:2], None], partial=True) == [1, 0.375, None]


@pytest.mark.parametrize("kind", ["knights", "spies", "detective", "werewolf"])
@pytest.mark.parametrize("balanced", [False, True])
def test_reasoning_gym(kind, balanced, monkeypatch):
    monkeypatch.setattr(gym, "_RUN", 2)
    register_gym()
    made = partial(
        reasoning_gym.create_dataset, "testimony", kind=kind, people=4, max_people=5, balanced=balanced
    )
    entries, score = list(made(seed=1, size=6)), reasoning_gym.get_score_answer_fn("testimony")
    other = pickle.loads(pickle.dumps(made(seed=1, size=50)))
    assert [other[n] for n in (5, 0, 3)] == [entries[n] for n in (5, 0, 3)]
    assert len({entry["question"] for entry in [*entries, made(seed=2)[0]]}) == 7
    for index, entry in enumerate(entries):
        about = entry["metadata"]
        assert (about["source_index"], len(parse(about["puzzle"]).people)) == (index, 4 + index % 2)
        replies = extract_answer(f"<answer>{entry['answer']}</answer>"), None, f"{entry['answer']} Or not."
        assert [score(reply, entry) for reply in replies] == [1, 0, 0]


def test_in_a_composite_of_reasoning_gym():
    register_gym()
    specs = [DatasetSpec("testimony", 1, {"partial": True}), DatasetSpec("knights_knaves", 1, {})]
    mixed = reasoning_gym.create_dataset("composite", size=8, seed=0, datasets=specs)
    ours = [entry for entry in mixed if entry["metadata"]["source_dataset"] == "testimony"]
    assert {mixed.score_answer(flipped(entry["answer"]), entry) for entry in ours} == {0.375}
    with pytest.raises(InputError):
        reasoning_gym.create_dataset("testimony", people=5, max_people=4)


def test_a_gym_of_tiny_puzzles_repeats_them(monkeypatch):
    monkeypatch.setattr(generator, "PATIENCE", 20)
    register_gym()
    data = reasoning_gym.create_dataset("testimony", people=2, balanced=True, seed=0, size=200)
    assert 5 < len({entry["question"] for entry in data}) < 50


def test_no_trainer_is_imported_until_it_is_asked_for():
    code = "import sys; from reason_engine.encoders import *; print('reasoning_gym' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
