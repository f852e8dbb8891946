"""Trains a small extractive reader on one mixture of questions, and prints its answers to the test questions."""

import json
import random
import sys

import torch
from run_reader import Reader

EPOCHS = 3
BATCH = 8
RATE = 1e-4
LONGEST_INPUT_TOKENS = 384


def loss_of(reader: Reader, batch: list[dict[str, str]]) -> torch.Tensor:
    encoded = reader.tokenizer(
        [example["question"][:400] for example in batch],
        [example["text"] for example in batch],
        truncation="only_second",
        max_length=LONGEST_INPUT_TOKENS,
        padding=True,
        return_tensors="pt",
    )
    # An answer that the truncation cut off is pointed at the first token, as is usual.
    starts, ends = [], []
    for row, example in enumerate(batch):
        start = example["text"].index(example["answer"])
        starts.append(encoded.char_to_token(row, start, 1) or 0)
        ends.append(encoded.char_to_token(row, start + len(example["answer"]) - 1, 1) or 0)
    loss: torch.Tensor = reader.model(
        **encoded, start_positions=torch.tensor(starts), end_positions=torch.tensor(ends)
    ).loss
    return loss


def main() -> None:
    job = json.load(sys.stdin)
    torch.manual_seed(job["seed"])
    reader = Reader(job["model"])
    # Texts of like length share a batch, so that little of it is padding.
    examples = sorted(job["train"], key=lambda example: len(example["text"]))
    batches = [examples[start : start + BATCH] for start in range(0, len(examples), BATCH)]
    shuffler = random.Random(job["seed"])
    steps = [batch for _ in range(EPOCHS) for batch in shuffler.sample(batches, len(batches))]

    optimizer = torch.optim.AdamW(reader.model.parameters(), fused=True)
    reader.model.train()
    for done, batch in enumerate(steps):
        optimizer.param_groups[0]["lr"] = RATE * min(1.0, (done + 1) / 10) * (1 - done / len(steps))
        with torch.autocast("cpu", torch.bfloat16, torch.cpu._is_avx512_bf16_supported()):
            loss = loss_of(reader, batch)
        torch.autograd.backward(loss)
        optimizer.step()
        optimizer.zero_grad()

    reader.model.eval()
    json.dump([reader.answer(example["question"], example["text"]) for example in job["test"]], sys.stdout)


if __name__ == "__main__":
    main()
