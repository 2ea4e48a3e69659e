"""Each fact's embedding, stored with it as `<tag>:<base64 of int8>`."""

import binascii
import time
from collections.abc import Sequence

import numpy as np

from wolverine.inference.embedder import Embedder, Vectors
from wolverine.memory.models import Fact, Memory, StoredFact

# Names the model and the pooling. A vector under any other tag is rebuilt.
TAG = "minilm6.1"
# Restoring 2,000 long facts must still fit a gateway's 30 seconds.
EMBEDDING_SECONDS = 8
_ZERO = bytes(Embedder.dimensions)


def encode(vector: Vectors) -> str:
    scaled = np.round(vector * (127 / np.abs(vector).max())).astype(np.int8)
    return f"{TAG}:{binascii.b2a_base64(scaled.tobytes(), newline=False).decode()}"


def _decode(stored: str | None) -> bytes | None:
    tag, _, text = (stored or "").partition(":")
    if tag != TAG:
        return None
    try:
        raw = binascii.a2b_base64(text)
    except ValueError:
        return None
    return raw if len(raw) == Embedder.dimensions and raw != _ZERO else None


def _stored(fact: Fact) -> bytes | None:
    return _decode(getattr(fact, "vector", None))


def _missing(facts: Sequence[Fact], embedder: Embedder) -> dict[str, str]:
    """New vectors by fact id, for as many as there is time for. A later request makes the rest."""
    deadline = time.monotonic() + EMBEDDING_SECONDS
    made = {}
    for fact in sorted(facts, key=lambda each: (each.status == "active", each.updated_at), reverse=True):
        if time.monotonic() > deadline:
            break
        made[fact.id] = encode(embedder.embed([fact.content])[0])
    return made


def matrix(facts: Sequence[Fact], embedder: Embedder) -> Vectors:
    """A unit vector for each fact, computed where none is stored. One there was no time for is zero."""
    rows = [_stored(fact) for fact in facts]
    if None in rows:
        made = _missing([fact for fact, row in zip(facts, rows, strict=True) if row is None], embedder)
        rows = [row or _decode(made.get(fact.id)) for fact, row in zip(facts, rows, strict=True)]
    raw = b"".join([row or _ZERO for row in rows])
    vectors = np.frombuffer(raw, dtype=np.int8).reshape(-1, Embedder.dimensions).astype(np.float32)
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(min=1)[:, None]
    return vectors


def lacking(memory: Memory) -> list[StoredFact]:
    return [fact for fact in memory.facts if not _stored(fact)]


def with_vectors(memory: Memory, embedder: Embedder) -> Memory:
    made = _missing(lacking(memory), embedder)
    return memory.but(facts=tuple(fact.but(vector=made[fact.id]) if fact.id in made else fact for fact in memory.facts))
