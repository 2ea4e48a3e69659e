"""The last step of every route that changes memory."""

from wolverine.conversations import rules as conversations
from wolverine.memory.engine import Engine
from wolverine.memory.facts import tidy
from wolverine.memory.models import MEMORY, Memory
from wolverine.stores.documents import Changes, Snapshot, Store
from wolverine.values import Moment


def memory_changes(memory: Memory, engine: Engine) -> Changes:
    """Writes the memory within its limits, with a vector for each fact that lacks one."""
    memory = tidy(memory)
    if memory.facts:
        from wolverine.memory import vectors  # Brings in numpy, which a plain read never needs.

        if vectors.lacking(memory) and (embedder := engine.embedders.get()):
            memory = vectors.with_vectors(memory, embedder)
    return Changes().put(MEMORY, memory)


def commit_and_clear_chats(store: Store, snapshot: Snapshot, memory: Memory, engine: Engine, moment: Moment) -> None:
    """For a change after which old wording must not come back from a saved chat or the model's cache."""
    store.commit(snapshot, conversations.clear(memory_changes(memory, engine), snapshot, moment))
    engine.model.endpoint.drop_cache()
