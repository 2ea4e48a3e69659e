"""The extractor that asks a language model."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from wolverine.inference.embedder import Embedder
from wolverine.inference.models import Message
from wolverine.memory.extraction import builtin
from wolverine.memory.learning.turn import Turn
from wolverine.memory.models import Finding

Ask = Callable[[Sequence[Message], dict[str, Any]], Awaitable[Any]]


async def extract(turn: Turn, embedder: Embedder | None, ask: Ask) -> list[Finding]:
    return builtin.extract(turn, embedder)
