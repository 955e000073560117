"""TRL's GRPO trainer on our rows and reward, with a tiny model. It needs `pip install trl datasets`.

A model with random weights first learns by heart a right and a wrong answer to one puzzle, being too small
to tell two apart. GRPO must then make it prefer the right one. That shows that the parts fit, and nothing
about reasoning.
"""

import re
import subprocess
import sys
from statistics import mean
from tempfile import TemporaryDirectory

from datasets import Dataset, load_dataset
from harness import REASON
from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM, set_seed
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

from reason_engine.encoders import trl_reward

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"  # for its chat template
STEPS = 40


def swapped(answer):
    return re.sub("knight|knave", lambda role: "knave" if role[0] == "knight" else "knight", answer)


def rewards(folder):
    path = f"{folder}/train.parquet"
    subprocess.run(
        [REASON, "generate", "--people", "2", "--count", "1", "--layout", "trl", "-o", path], check=True
    )
    rows = load_dataset("parquet", data_files=path, split="train", cache_dir=folder)
    pairs = [
        {"prompt": row["prompt"], "completion": [{"role": "assistant", "content": answer}]}
        for row in rows
        for answer in (row["answer"], swapped(row["answer"]))
    ]
    tokenizer = AutoTokenizer.from_pretrained(TOKENIZER).train_new_from_iterator(map(str, pairs), 500)
    set_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 2, "num_attention_heads": 2}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(tokenizer), **sizes))
    shared = {"output_dir": folder, "use_cpu": True, "bf16": False, "gradient_checkpointing": False}
    shared |= {"save_strategy": "no", "report_to": "none", "logging_steps": 1}

    config = SFTConfig(max_steps=300, learning_rate=5e-3, **shared)
    SFTTrainer(model, config, train_dataset=Dataset.from_list(pairs), processing_class=tokenizer).train()

    batch = {"per_device_train_batch_size": 16, "num_generations": 16, "max_completion_length": 32}
    config = GRPOConfig(max_steps=STEPS, learning_rate=5e-4, **batch, **shared)
    trainer = GRPOTrainer(model, trl_reward, config, train_dataset=rows, processing_class=tokenizer)
    trainer.train()
    return [log[name] for log in trainer.state.log_history if (name := "rewards/trl_reward/mean") in log]


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        means = rewards(folder)
    print(
        f"mean reward: {means[0]:.2f} at the first step, {(last := mean(means[-5:])):.2f} over the last five"
    )
    sys.exit(not 0 < means[0] < 0.8 < last)
