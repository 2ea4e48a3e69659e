"""Recall with the embedder when it loads, and with keywords when it does not."""

from collections.abc import Sequence

from wolverine.memory.models import Fact, Memory
from wolverine.memory.recall import rules
from wolverine.memory.recall.models import KEYWORDS_ONLY, Recall
from wolverine.services import Services


def recall(services: Services, memory: Memory, visible: Sequence[Fact], message: str) -> Recall:
    if not visible:
        return Recall()
    from wolverine.memory.recall.ranking import rank  # Brings in numpy, which a plain read never needs.

    embedder = services.embedders.get()
    recalled = rules.select(
        rank(visible, message, embedder), services.policy.settings(memory.settings), rules.in_doubt(memory)
    )
    return recalled if embedder else recalled.but(warnings=(KEYWORDS_ONLY,))
