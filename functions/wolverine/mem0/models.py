"""What we know of the copy that Mem0 holds. None of it is wording."""

import hashlib

from wolverine.memory.models import Fact
from wolverine.stores.documents import Document, Slot
from wolverine.values import Frozen, Id, Instant


class Copy(Frozen):
    """One agent's facts at Mem0. It is written before they are sent, so that an interrupted call leaves a trace."""

    agent_id: Id
    # The stamps of the facts that Mem0 may hold.
    stamps: tuple[str, ...] = ()
    # Mem0 was seen to hold those and nothing else.
    complete: bool = False
    # A message went for extraction with no answer yet. Until then, Mem0 may still store something from it.
    unsettled_until: Instant | None = None


class Mem0State(Document):
    # The destination that the person agreed to. Another one needs their choice again.
    allowed: str | None = None
    # Nothing is sent between choosing Mem0 and the next message.
    started: bool = False
    failure: str | None = None
    copies: tuple[Copy, ...] = ()

    def copy_for(self, agent_id: str) -> Copy:
        return next((each for each in self.copies if each.agent_id == agent_id), Copy(agent_id=agent_id, complete=True))

    def with_copy(self, copy: Copy) -> "Mem0State":
        others = [each for each in self.copies if each.agent_id != copy.agent_id]
        empty = copy.complete and not copy.stamps and copy.unsettled_until is None
        return self.but(copies=tuple(sorted(others if empty else [*others, copy], key=lambda each: each.agent_id)))


MEM0 = Slot("wolverine.mem0.v1", Mem0State)


def stamp(fact: Fact) -> str:
    """Names one version of a fact."""
    return f"{fact.id}@{fact.updated_at.timestamp():.6f}"


def user_id(owner: str, agent_id: str) -> str:
    """One opaque id: hosted Mem0 keeps a user id or an agent id but not both, and reads `*` as a wildcard."""
    return "wolverine-" + hashlib.sha256(f"{owner}/{agent_id}".encode()).hexdigest()[:40]
