"""DeepEval's synthesizer, on pairs of similar chunks, as it would group them from documents itself."""

import random

from peer import Job, Pair, Reply, run

# isort: split
from deepeval.models import DeepEvalBaseLLM
from deepeval.synthesizer import Evolution, Synthesizer
from deepeval.synthesizer.config import EvolutionConfig, StylingConfig

# The embedder reads 512 tokens at most.
EMBEDDED_CHARACTERS = 1000


class LocalModel(DeepEvalBaseLLM):
    def __init__(self, job: Job) -> None:
        self.job = job
        super().__init__("local")

    def load_model(self) -> "LocalModel":
        return self

    def get_model_name(self) -> str:
        return "local"

    def generate(self, prompt: str, schema: type[Reply]) -> Reply:
        raise NotImplementedError("DeepEval calls a_generate in async mode.")

    async def a_generate(self, prompt: str, schema: type[Reply]) -> Reply:
        # An evolved question and an answer both come back as "response".
        evolved = ["response"] if "Rewritten Input" in prompt else []
        return await self.job.complete(prompt, schema, questions=["input", "rewritten_input", *evolved])


async def contexts_of(job: Job) -> list[list[str]]:
    """Chunks drawn by the seed, each with its nearest neighbour."""
    texts = [chunk[:EMBEDDED_CHARACTERS] for chunk in job.chunks]
    vectors = [item.embedding for item in (await job.embeddings.embeddings.create(model="local", input=texts)).data]
    indexes = range(len(vectors))

    def with_neighbour(first: int) -> list[str]:
        others = [index for index in indexes if index != first]
        others.sort(key=lambda other: -sum(a * b for a, b in zip(vectors[first], vectors[other], strict=True)))
        return [job.chunks[index] for index in [first, *others[:1]]]

    return [with_neighbour(first) for first in random.sample(indexes, min(job.count, len(indexes)))]


async def make(job: Job) -> list[Pair]:
    async def pairs_from(context: list[str]) -> list[Pair]:
        synthesizer = Synthesizer(
            model=LocalModel(job),
            # These two of its seven evolutions ask for more steps; the others, for hypotheticals and the like.
            evolution_config=EvolutionConfig(evolutions={Evolution.MULTICONTEXT: 0.5, Evolution.REASONING: 0.5}),
            styling_config=StylingConfig(expected_output_format="One short sentence."),
        )
        goldens = await synthesizer.a_generate_goldens_from_contexts([context], max_goldens_per_context=1)
        return [(golden.input, golden.expected_output or "") for golden in goldens]

    return [pair for pairs in await job.each(map(pairs_from, await contexts_of(job))) for pair in pairs]


if __name__ == "__main__":
    run(make)
