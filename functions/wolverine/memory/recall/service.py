"""Recall with the embedder when it loads, and with keywords when it does not."""

from collections.abc import Sequence

from wolverine.memory.engine import Engine
from wolverine.memory.models import Fact, Memory
from wolverine.memory.recall import rules
from wolverine.memory.recall.models import KEYWORDS_ONLY, Recall


def recall(engine: Engine, memory: Memory, visible: Sequence[Fact], message: str) -> Recall:
    if not visible:
        return Recall()
    from wolverine.memory.recall.ranking import rank  # Brings in numpy, which a plain read never needs.

    embedder = engine.embedders.get()
    settings = engine.policy.settings(memory.settings)
    ranked = rank(visible, message, embedder)
    if preferred := engine.provider.search(visible, message, settings):
        ranked = rules.reordered(ranked, preferred)
    recalled = rules.select(ranked, settings, rules.in_doubt(memory))
    return recalled.but(warnings=(*engine.provider.notices, *(() if embedder else (KEYWORDS_ONLY,))))
