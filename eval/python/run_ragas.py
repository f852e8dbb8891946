"""Ragas's multi-hop synthesizer, spared every step that a small model fails at or does not need."""

from typing import Any

from peer import Job, Pair, Reply, run

# isort: split
from ragas.llms.base import InstructorBaseRagasLLM
from ragas.testset.graph import KnowledgeGraph, Node, NodeType
from ragas.testset.persona import Persona
from ragas.testset.synthesizers import MultiHopSpecificQuerySynthesizer
from ragas.testset.synthesizers.base import QueryLength, QueryStyle
from ragas.testset.synthesizers.prompts import PersonaThemesMapping, ThemesPersonasMatchingPrompt
from ragas.testset.transforms import OverlapScoreBuilder
from ragas.testset.transforms.extractors import NERExtractor

PERSONA = Persona(name="Student", role_description="Asks factual questions about what the documents say.")


class LocalModel(InstructorBaseRagasLLM):
    is_async = True

    def __init__(self, job: Job) -> None:
        self.job = job

    def generate(self, prompt: str, response_model: type[Reply]) -> Reply:
        raise NotImplementedError("Ragas calls agenerate on a model that is async.")

    async def agenerate(self, prompt: str, response_model: type[Reply]) -> Reply:
        return await self.job.complete(prompt, response_model, questions=["query"])


class WholeChunkEntities(NERExtractor):
    """The chunks are short, so there is no need to download a tokenizer to split them."""

    def split_text_by_token_limit(self, text: str, max_token_limit: int) -> list[str]:
        return [text]


class OverlapOfAllEntities(OverlapScoreBuilder):
    """Ragas ignores the commonest entity, which in a text of two chunks is the very one that links them."""

    def _get_noisy_items(self, nodes: list[Node], property_name: str, percent_cut_off: float = 0.05) -> list[str]:
        return super()._get_noisy_items(nodes, property_name, percent_cut_off) if len(nodes) > 4 else []


class EveryTheme(ThemesPersonasMatchingPrompt):
    """With one persona there is nothing to match, and a model that alters its name ends the run."""

    async def generate(self, data: Any, **_: Any) -> PersonaThemesMapping:
        return PersonaThemesMapping(mapping={PERSONA.name: data.themes})


async def make(job: Job) -> list[Pair]:
    llm = LocalModel(job)
    extractor = WholeChunkEntities(llm=llm)

    async def node_of(chunk: str) -> Node:
        node = Node(type=NodeType.CHUNK, properties={"page_content": chunk})
        node.add_property(*await extractor.extract(node))
        return node

    graph = KnowledgeGraph(nodes=await job.each(map(node_of, job.chunks)))
    graph.relationships += await OverlapOfAllEntities().transform(graph)
    synthesizer = MultiHopSpecificQuerySynthesizer(llm=llm, theme_persona_matching_prompt=EveryTheme())
    scenarios = await synthesizer.generate_scenarios(job.count, graph, [PERSONA])
    for scenario in scenarios:
        # Two of Ragas's four styles are bad spelling and bad grammar on purpose.
        scenario.style, scenario.length = QueryStyle.PERFECT_GRAMMAR, QueryLength.SHORT
    samples = await job.each(map(synthesizer.generate_sample, scenarios[: job.count]))
    return [(sample.user_input, sample.reference) for sample in samples]


if __name__ == "__main__":
    run(make)
