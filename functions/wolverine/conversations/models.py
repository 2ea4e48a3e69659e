"""An index of conversations, and one document for each, so that a chat carries only its own."""

from typing import Literal

from pydantic import Field

from wolverine.stores.documents import Document, Family, Slot
from wolverine.values import Frozen, Id, Instant, Zone

Reason = Literal["words", "meaning", "goal", "room", "constraint", "brief", "relation"]


class Supplied(Frozen):
    """A fact that a reply was given. Only its id is kept, so that its wording lives in one place."""

    fact_id: Id
    reason: Reason


class Clash(Frozen):
    """Something a reply named that a constraint rules out."""

    fact_id: Id
    terms: tuple[str, ...]


class SavedMessage(Frozen):
    role: Literal["user", "assistant"]
    content: str
    at: Instant
    turn_id: Id | None = None
    timezone: Zone | None = None
    supplied: tuple[Supplied, ...] = ()
    clashes: tuple[Clash, ...] = ()


class Transcript(Document):
    messages: tuple[SavedMessage, ...] = ()


class Summary(Frozen):
    id: Id
    agent_id: Id
    title: str
    created_at: Instant
    updated_at: Instant
    message_count: int
    characters: int
    unlearned: tuple[Id, ...] = Field((), description="Turns that had not been learned when this was last saved.")


class Index(Document):
    conversations: tuple[Summary, ...] = ()  # Least recently used first.
    # Changes when all conversations are cleared, so that a reply still on its way is not saved afterwards.
    epoch: str = ""


class Conversation(Frozen):
    id: Id
    agent_id: Id
    title: str
    created_at: Instant
    updated_at: Instant
    messages: tuple[SavedMessage, ...]


INDEX = Slot("wolverine.conversations.v1", Index)
TRANSCRIPTS = Family("wolverine.conversation.v1.", Transcript)
