"""The extractive reader: answers each question with a span of its text."""

import hashlib
import json
import sys
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

LONGEST_ANSWER_TOKENS = 30


class Reader:
    def __init__(self, name: str) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForQuestionAnswering.from_pretrained(name).eval()

    @torch.inference_mode()
    def answer(self, question: str, text: str) -> str:
        """The likeliest span in any window of the text."""
        windows = self.tokenizer(
            question[:400],
            text,
            truncation="only_second",
            max_length=512,
            stride=64,
            padding=True,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        output = self.model(input_ids=windows["input_ids"], attention_mask=windows["attention_mask"])
        count, length = output.start_logits.shape
        in_text = torch.tensor([[part == 1 for part in windows.sequence_ids(i)] for i in range(count)])
        is_span = torch.ones(length, length, dtype=torch.bool).triu().tril(LONGEST_ANSWER_TOKENS - 1)
        allowed = is_span & in_text[:, :, None] & in_text[:, None, :]
        scores = output.start_logits[:, :, None] + output.end_logits[:, None, :]
        window, start, end = torch.unravel_index(scores.masked_fill(~allowed, -torch.inf).argmax(), scores.shape)
        offsets = windows["offset_mapping"][window]
        return text[offsets[start][0] : offsets[end][1]]


def main() -> None:
    job = json.load(sys.stdin)
    reader = Reader(job["model"])
    weights = Path(hf_hub_download(job["model"], "model.safetensors"))
    answers = [[reader.answer(**reading) for reading in group] for group in job["groups"]]
    json.dump({"answers": answers, "sha256": hashlib.sha256(weights.read_bytes()).hexdigest()}, sys.stdout)


if __name__ == "__main__":
    main()
