"""Fits a LoRA adapter to the token trees that `hopsmith train` renders. Reads its job as JSON, and prints each step."""

import json
import os
import random
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from peft.helpers import disable_input_dtype_casting
from transformers import AutoModelForCausalLM

ROW_TOKENS = 288
ROWS_A_STEP = 4
WARM_UP_STEPS = 12
STEPS_A_CHECKPOINT = 25
# A CPU prepares its kernels anew for each length that it meets.
LENGTH_MULTIPLE = 16

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# bfloat16 is several times faster where the hardware has it, and far slower where it does not.
HAS_BFLOAT16 = torch.cuda.is_bf16_supported() if DEVICE == "cuda" else torch.cpu._is_avx512_bf16_supported()
PRECISION = torch.bfloat16 if HAS_BFLOAT16 else torch.float32


@dataclass
class Row:
    """Several trees side by side. A token attends to its ancestors alone."""

    tokens: list[int] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    targets: list[tuple[int, int]] = field(default_factory=list)

    def add(self, tree: dict[str, Any]) -> None:
        offset = len(self.tokens)
        self.tokens += tree["tokens"]
        self.parents += [parent + offset if parent >= 0 else -1 for parent in tree["parents"]]
        self.targets += [(place + offset, token) for place, token in tree["targets"]]

    def summed_loss(self, model: Any) -> torch.Tensor:
        length = -(-len(self.tokens) // LENGTH_MULTIPLE) * LENGTH_MULTIPLE
        sees = torch.eye(length, dtype=torch.bool)
        for place, parent in enumerate(self.parents):
            if parent >= 0:
                sees[place] |= sees[parent]
        sees = sees.to(model.device)
        tokens = torch.tensor(self.tokens + [0] * (length - len(self.tokens)), device=model.device)
        places, wanted = torch.tensor(self.targets, device=model.device).T
        logits = model(
            input_ids=tokens[None],
            attention_mask=torch.where(sees, 0.0, -torch.inf).to(PRECISION)[None, None],
            position_ids=sees.sum(dim=1)[None] - 1,
            logits_to_keep=places,
            use_cache=False,
        ).logits[0]
        return torch.nn.functional.cross_entropy(logits.float(), wanted, reduction="sum")


def plan_steps(trees: list[dict[str, Any]], epochs: int, seed: int) -> list[list[Row]]:
    shuffler = random.Random(seed)
    rows = [Row()]
    for _ in range(epochs):
        for tree in shuffler.sample(trees, len(trees)):
            if rows[-1].tokens and len(rows[-1].tokens) + len(tree["tokens"]) // 2 > ROW_TOKENS:
                rows.append(Row())
            rows[-1].add(tree)
    return [rows[start : start + ROWS_A_STEP] for start in range(0, len(rows), ROWS_A_STEP)]


def open_model(base_folder: str, adapter_folder: str | None) -> Any:
    # On rows this short, plain attention is faster than the fused kind.
    base = AutoModelForCausalLM.from_pretrained(base_folder, dtype=PRECISION, attn_implementation="eager")
    if adapter_folder:
        return PeftModel.from_pretrained(base, adapter_folder, is_trainable=True)
    return get_peft_model(base, LoraConfig(r=16, lora_alpha=32, target_modules="all-linear"))


def main() -> None:
    job = json.load(sys.stdin)
    torch.manual_seed(job["seed"])
    model = open_model(job["base"], job["start"]).to(DEVICE).train()
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, weight_decay=0.0, fused=True)
    steps = plan_steps(job["trees"], job["epochs"], job["seed"])

    checkpoint = Path(job["checkpoint"])
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=DEVICE)
        for weight, value in zip(weights, saved["weights"], strict=True):
            weight.data.copy_(value)
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"]

    for rows in steps[done:]:
        rise = min(1.0, (done + 1) / min(WARM_UP_STEPS, len(steps)))
        optimizer.param_groups[0]["lr"] = job["rate"] * rise * (1 - done / len(steps))
        count = sum(len(row.targets) for row in rows)
        loss = 0.0
        for row in rows:
            with torch.autocast(DEVICE, torch.bfloat16, HAS_BFLOAT16), disable_input_dtype_casting(model):
                share = row.summed_loss(model) / count
            torch.autograd.backward(share)
            loss += share.item()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        done += 1
        if done % STEPS_A_CHECKPOINT == 0 or done == len(steps):
            partial = checkpoint.with_suffix(".part")
            torch.save({"weights": weights, "optimizer": optimizer.state_dict(), "done": done}, partial)
            os.replace(partial, checkpoint)
        print(json.dumps({"done": done, "total": len(steps), "loss": loss}), flush=True)

    model.half().save_pretrained(job["adapter"], save_embedding_layers=False)


if __name__ == "__main__":
    main()
