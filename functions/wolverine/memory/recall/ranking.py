"""How close each fact is to a message, in meaning and in words. Scores are on the scale of a cosine."""

import math
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from wolverine.inference.embedder import Embedder, Vectors
from wolverine.memory import vectors
from wolverine.memory.models import Fact
from wolverine.memory.recall.topics import toward_facts
from wolverine.memory.text import find_keywords, keywords

WORDS_WEIGHT = 0.7
TOPIC_WEIGHT = 0.8
COMMON_GROUND_WEIGHT = 2.7
HEAD_START = {"constraint": 0.05, "goal": 0.03}
RELATED_SCORE = 0.28
LONG_CHARACTERS = 400
TAIL_CHARACTERS = 150


class Ranked(NamedTuple):
    fact: Fact
    score: float
    shares_words: bool
    related: bool


def _word_scores(message: str, texts: Sequence[str], k1: float = 1.2, b: float = 0.2) -> Vectors:
    """BM25 as a share of what the whole message could score, so that one stray word in common counts for little."""
    average = sum(map(len, texts)) / len(texts)
    scores, most = [0.0] * len(texts), 0.0
    for holders in find_keywords(sorted(set(keywords(message))), texts).values():
        rarity = math.log(1 + (len(texts) - len(holders) + 0.5) / (len(holders) + 0.5))
        most += rarity
        for position, count in holders.items():
            length = len(texts[position]) / average
            scores[position] += rarity * count * (k1 + 1) / (count + k1 * (1 - b + b * length))
    return np.array(scores, dtype=np.float32) / np.float32(most or 1)


def _question(message: str, embedder: Embedder) -> Vectors:
    """The end of a long message counts twice over: the question tends to come last, past what the embedder reads."""
    whole = embedder.embed([message])[0]
    total = whole + 2 * embedder.embed([message[-TAIL_CHARACTERS:]])[0] if len(message) > LONG_CHARACTERS else whole
    question: Vectors = total / np.linalg.norm(total)
    return question


def _common_ground(matrix: Vectors, cosines: Vectors) -> Vectors:
    """The part of each cosine that most facts share. In a runner's memory, being about running says little."""
    size = max(len(matrix), 50)  # A handful of facts is no evidence of what is common.
    total = matrix.sum(axis=0)
    likeness = float(np.square(matrix @ total).sum() / (total @ total or 1)) / size
    # The cap keeps this a discount: however alike the facts are, closeness never counts against one.
    weight = min(COMMON_GROUND_WEIGHT, 0.85 / (likeness or 1))
    shared: Vectors = matrix @ (cosines @ matrix) * np.float32(weight / size)
    return shared


def rank(facts: Sequence[Fact], message: str, embedder: Embedder | None, *, head_start: bool = True) -> list[Ranked]:
    """Best first. A tie goes to the newer fact."""
    if not facts:
        return []
    words = _word_scores(message, [fact.content for fact in facts])
    scores: Vectors
    if embedder:
        matrix, question = vectors.matrix(facts, embedder), _question(message, embedder)
        cosines = matrix @ question
        meaning = cosines + np.float32(TOPIC_WEIGHT) * (matrix @ toward_facts(question))
        scores = meaning - _common_ground(matrix, cosines) + np.float32(WORDS_WEIGHT) * words
    else:  # Words are all there is, so the best match must outweigh a head start however long the message.
        meaning, scores = np.zeros_like(words), words / np.float32(words.max() or 1)
    if head_start:
        scores += np.array([HEAD_START.get(fact.category, 0) for fact in facts], dtype=np.float32)
    ranked = map(Ranked, facts, scores.round(4).tolist(), (words > 0).tolist(), (meaning >= RELATED_SCORE).tolist())
    return sorted(ranked, key=attrgetter("score", "fact.updated_at"))[::-1]


def search(facts: Sequence[Fact], query: str, embedder: Embedder | None) -> list[Fact]:
    """The facts that match a person's search, best first. Part of a word matches too, as it does while typing."""
    typed = query.casefold()
    ranked = rank(facts, query, embedder, head_start=False)
    return [each.fact for each in ranked if each.shares_words or each.related or typed in each.fact.content.casefold()]
