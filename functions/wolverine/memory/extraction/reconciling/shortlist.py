"""Picks the few known facts worth setting against a new statement, out of up to 2,000."""

import heapq
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wolverine.inference.embedder import Embedder, Vectors
from wolverine.memory.extraction.reconciling.claims import Claim, claim, slot_value
from wolverine.memory.extraction.reconciling.terms import Reducer, with_kinds
from wolverine.memory.models import Fact
from wolverine.memory.vectors import matrix

_EACH_WAY = 12


class Neighbour(NamedTuple):
    fact: Fact
    claim: Claim
    # The cosine with the new statement, or 0 without an embedder.
    closeness: float


class KnownFacts:
    """Lives for one turn, and does no work until a statement needs it."""

    def __init__(self, facts: Sequence[Fact], embedder: Embedder | None, always_above: float) -> None:
        self.reducer = Reducer()
        self._facts = facts
        self._embedder = embedder
        self._always_above = always_above
        self._claims: dict[int, Claim] = {}
        self._holders: dict[str, list[int]] = {}

    def near(self, new: Claim) -> list[Neighbour]:
        """Those close in words or in meaning, and those that fill the same slot; the closest first."""
        if not self._facts:
            return []
        closeness = np.zeros(len(self._facts), dtype=np.float32)
        if self._embedder is not None:
            closeness = self._vectors @ self._embedder.embed([new.text])[0]
        shared = self._shared_words(new)
        by_meaning = np.argsort(-closeness, kind="stable")[
            : max(_EACH_WAY, int(np.sum(closeness > self._always_above)))
        ]
        chosen = {
            *by_meaning[: 4 * _EACH_WAY].tolist(),
            *heapq.nlargest(_EACH_WAY, shared, key=shared.__getitem__),
            *(at for slot in new.slots for at in self._holding(slot)),
        }
        ranked = sorted(chosen, key=lambda at: (-closeness[at], -shared.get(at, 0), at))
        return [Neighbour(self._facts[at], self._claim(at), float(closeness[at])) for at in ranked]

    @cached_property
    def _vectors(self) -> Vectors:
        assert self._embedder is not None
        return matrix(self._facts, self._embedder)

    @cached_property
    def _by_term(self) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for at, fact in enumerate(self._facts):
            for term in self._terms(fact.content):
                index.setdefault(term, []).append(at)
        return index

    def _terms(self, text: str) -> set[str]:
        """A value counts as its scale, so that "Prefers miles" is found by "Prefers kilometres"."""
        return {term.partition("=")[0] for term in with_kinds(frozenset(self.reducer.stems(text)))}

    def _shared_words(self, new: Claim) -> dict[int, float]:
        scores: dict[int, float] = Counter()  # type: ignore[assignment]
        for term in self._terms(new.text):
            holders = self._by_term.get(term, [])
            for at in holders:
                scores[at] += 1 / len(holders)
        return scores

    def _holding(self, slot: str) -> list[int]:
        if slot not in self._holders:
            self._holders[slot] = [at for at, fact in enumerate(self._facts) if slot_value(slot, fact.content)]
        return self._holders[slot][-_EACH_WAY:]

    def _claim(self, at: int) -> Claim:
        if at not in self._claims:
            self._claims[at] = claim(self._facts[at].content, self._facts[at].category, self.reducer)
        return self._claims[at]
