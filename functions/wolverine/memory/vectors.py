"""Each fact's embedding, stored with it as `<tag>:<base64 of int8>`."""

import binascii
from collections.abc import Sequence

import numpy as np

from wolverine.inference.embedder import Embedder, Vectors
from wolverine.memory.models import Fact, Memory, StoredFact

# Names the model and the pooling. A vector under any other tag is rebuilt.
TAG = "minilm6.1"


def encode(vector: Vectors) -> str:
    scaled = np.round(vector * (127 / np.abs(vector).max())).astype(np.int8)
    return f"{TAG}:{binascii.b2a_base64(scaled.tobytes(), newline=False).decode()}"


def _stored(fact: Fact) -> bytes | None:
    tag, _, text = ((fact.vector if isinstance(fact, StoredFact) else None) or "").partition(":")
    if tag != TAG:
        return None
    try:
        raw = binascii.a2b_base64(text)
    except ValueError:
        return None
    return raw if len(raw) == Embedder.dimensions and any(raw) else None


def _embedded(fact: Fact, embedder: Embedder) -> str:
    return encode(embedder.embed([fact.content])[0])


def matrix(facts: Sequence[Fact], embedder: Embedder) -> Vectors:
    """A unit vector for each fact, computed only where no usable one is stored."""
    rows = [_stored(fact) or binascii.a2b_base64(_embedded(fact, embedder).partition(":")[2]) for fact in facts]
    vectors = np.frombuffer(b"".join(rows), dtype=np.int8).reshape(-1, Embedder.dimensions).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def lacks_vectors(memory: Memory) -> bool:
    return not all(_stored(fact) for fact in memory.facts)


def with_vectors(memory: Memory, embedder: Embedder) -> Memory:
    facts = tuple(fact if _stored(fact) else fact.but(vector=_embedded(fact, embedder)) for fact in memory.facts)
    return memory.but(facts=facts)
