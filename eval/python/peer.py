"""What the drivers of Ragas and DeepEval share: the job, the model behind it, and the report."""

import asyncio
import contextlib
import json
import os
import random
import sys
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

from openai import AsyncOpenAI
from openai.types.shared_params.response_format_json_schema import JSONSchema
from pydantic import BaseModel

T = TypeVar("T")
Reply = TypeVar("Reply", bound=BaseModel)
Pair = tuple[str, str]

MOST_REPLY_TOKENS = 512
BOUNDS = {"array": {"maxItems": 10}, "string": {"maxLength": 300}}
QUESTION = {"type": "string", "pattern": r'^(Who|Wh[aiey]|How|In wh)[^"\\?\n]{10,250}\?$'}

# Both tools report home unless told not to, and tracing would send the documents too.
for name in [name for name in os.environ if name.startswith(("LANGSMITH_", "LANGCHAIN_", "CONFIDENT_"))]:
    del os.environ[name]
os.environ.update(RAGAS_DO_NOT_TRACK="true", DEEPEVAL_TELEMETRY_OPT_OUT="1", DEEPEVAL_DISABLE_DOTENV="1")


class Job:
    def __init__(self, request: dict[str, Any]) -> None:
        self.chunks: list[str] = request["chunks"]
        self.count: int = request["count"]
        self.crashes: list[str] = []
        self.chat, self.embeddings = (
            AsyncOpenAI(base_url=server["url"], api_key=server["key"], timeout=1800)
            for server in (request["chat"], request["embeddings"])
        )
        self._turns = asyncio.Semaphore(request["parallel"])
        random.seed(request["seed"])

    async def complete(self, prompt: str, schema: type[Reply], questions: list[str]) -> Reply:
        """Holds the reply to the schema. Neither tool does by default, and a small model then breaks them."""
        json_schema: JSONSchema = {"name": "reply", "schema": bounded(schema, questions)}
        async with self._turns:
            response = await self.chat.chat.completions.create(
                model="local",
                messages=[{"role": "user", "content": prompt}],
                temperature=0,
                max_tokens=MOST_REPLY_TOKENS,
                response_format={"type": "json_schema", "json_schema": json_schema},
            )
        return schema.model_validate_json(response.choices[0].message.content or "")

    async def each(self, tasks: Iterable[Awaitable[T]]) -> list[T]:
        """Runs the tasks together. One that crashes is counted, and costs only its own result."""
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
        errors = [outcome for outcome in outcomes if isinstance(outcome, BaseException)]
        self.crashes += [f"{type(error).__name__}: {error}"[:200] for error in errors]
        return [outcome for outcome in outcomes if not isinstance(outcome, BaseException)]


def bounded(schema: type[BaseModel], questions: list[str]) -> dict[str, Any]:
    """A small model may never close a list or a string, and may put a statement in a field meant for a question."""

    def bound(node: dict[str, Any]) -> dict[str, Any]:
        asked = {name: QUESTION for name in questions if name in node}
        return {**BOUNDS.get(str(node.get("type")), {}), **node, **asked}

    result: dict[str, Any] = json.loads(json.dumps(schema.model_json_schema()), object_hook=bound)
    return result


def run(make: Callable[[Job], Awaitable[list[Pair]]]) -> None:
    async def timed() -> dict[str, Any]:
        job = Job(json.load(sys.stdin))
        start = time.perf_counter()
        pairs = [pair for made in await job.each([make(job)]) for pair in made]
        return {
            "questions": [{"question": question, "answer": answer, "hops": None} for question, answer in pairs],
            "crashes": job.crashes,
            "seconds": time.perf_counter() - start,
        }

    with contextlib.redirect_stdout(sys.stderr):
        report = asyncio.run(timed())
    json.dump(report, sys.stdout)
