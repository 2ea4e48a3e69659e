"""Moves a question toward the facts that bear on it.

An embedder finds text that resembles a question, but "what should I order in Bangkok?" needs "allergic to peanuts",
which does not resemble it. Each topic in topics.toml gives a direction from its questions to its facts.
"""

import tomllib
from functools import cache
from pathlib import Path

import numpy as np

from wolverine.inference.embedder import Embedder, Vectors

SOURCE = Path(__file__).with_name("topics.toml")
COMPILED = Path(__file__).with_name("topics.npy")
SHARPNESS = 15
# A question no closer than this to any topic mostly stays where it is.
NO_TOPIC_COSINE = 0.35


def compile_topics(embedder: Embedder) -> Vectors:
    """For each topic, the centre of its questions and the direction to its facts."""

    def centre(texts: list[str]) -> Vectors:
        mean: Vectors = embedder.embed(texts).mean(axis=0)
        return mean / np.linalg.norm(mean)

    topics = tomllib.loads(SOURCE.read_text(encoding="utf-8")).values()
    asks = np.array([centre(topic["asks"]) for topic in topics])
    facts = np.array([centre(topic["facts"]) for topic in topics])
    return np.stack([asks, facts - asks * (asks * facts).sum(axis=1, keepdims=True)])


@cache
def _compiled() -> Vectors:
    compiled: Vectors = np.load(COMPILED).astype(np.float32)
    return compiled


def toward_facts(question: Vectors) -> Vectors:
    asks, directions = _compiled()
    weights = np.exp(SHARPNESS * (asks @ question - NO_TOPIC_COSINE))
    shift: Vectors = weights @ directions / (1 + weights.sum())
    return shift
