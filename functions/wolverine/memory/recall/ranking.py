"""How close each fact is to a message, in meaning and in words."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wolverine.inference.embedder import Embedder, Vectors
from wolverine.memory import vectors
from wolverine.memory.models import Fact
from wolverine.memory.text import keywords_of_each

WORDS_WEIGHT = 0.3
HEAD_START = {"constraint": 0.5, "goal": 0.3}
RELATED_COSINE = 0.25


@dataclass(frozen=True)
class Ranked:
    fact: Fact
    score: float
    shares_words: bool
    related: bool


def _bm25(query: Sequence[str], documents: Sequence[Sequence[str]], k1: float = 1.2, b: float = 0.75) -> Vectors:
    wanted = set(query)
    matches = [wanted.intersection(document) for document in documents]
    holders = Counter(term for match in matches for term in match)
    rarity = {term: math.log(1 + (len(documents) - count + 0.5) / (count + 0.5)) for term, count in holders.items()}
    average = sum(map(len, documents)) / len(documents) or 1
    scores = np.zeros(len(documents), dtype=np.float32)
    for position, (document, match) in enumerate(zip(documents, matches, strict=True)):
        for term in match:
            count = document.count(term)
            scores[position] += rarity[term] * count * (k1 + 1) / (count + k1 * (1 - b + b * len(document) / average))
    return scores


def _standardised(scores: Vectors) -> Vectors:
    standardised: Vectors = (scores - scores.mean()) / (scores.std() or 1)
    return standardised


def rank(facts: Sequence[Fact], message: str, embedder: Embedder | None, *, head_start: bool = True) -> list[Ranked]:
    if not facts:
        return []
    query, *documents = keywords_of_each([message, *(fact.content for fact in facts)])
    words = _bm25(query, documents)
    cosines = vectors.matrix(facts, embedder) @ embedder.embed([message])[0] if embedder else np.zeros_like(words)
    scores = _standardised(cosines) + WORDS_WEIGHT * _standardised(words) if embedder else _standardised(words)
    ranked = [
        Ranked(
            fact, round(score + head_start * HEAD_START.get(fact.category, 0), 4), shared > 0, cosine >= RELATED_COSINE
        )
        for fact, score, shared, cosine in zip(facts, scores.tolist(), words.tolist(), cosines.tolist(), strict=True)
    ]
    return sorted(ranked, key=lambda each: (each.score, each.fact.updated_at))[::-1]


def search(facts: Sequence[Fact], query: str, embedder: Embedder | None) -> list[Fact]:
    """The facts that match a person's search, best first. Part of a word matches too, as it does while typing."""
    typed = query.casefold()
    ranked = rank(facts, query, embedder, head_start=False)
    return [each.fact for each in ranked if each.shares_words or each.related or typed in each.fact.content.casefold()]
