"""The backup file."""

from typing import Literal

from pydantic import Field

from wolverine.conversations.models import Conversation
from wolverine.memory.models import Event, Fact, Proposal
from wolverine.memory.settings import ChosenSettings
from wolverine.values import Frozen, Id, Instant

BACKUP_FORMAT = "wolverine.backup"
BACKUP_VERSION = 1
# The stored documents themselves, which the page can download while the server is down.
STORAGE_FORMAT = "wolverine.browser-storage"

Source = Literal["wolverine", "earlier_wolverine", "soulacy"]


class Backup(Frozen):
    format: Literal["wolverine.backup"] = "wolverine.backup"
    version: int = BACKUP_VERSION
    exported_at: Instant
    agent_id: Id | None = Field(None, description="The one agent that this covers, or null for all.")
    settings: ChosenSettings | None = None
    facts: tuple[Fact, ...]
    events: tuple[Event, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    conversations: tuple[Conversation, ...] = ()


class OpenedBackup(Frozen):
    """Any readable file, in our own terms."""

    source: Source
    backup: Backup
    notes: tuple[str, ...] = ()


class Restored(Frozen):
    source: Source
    preview: bool = Field(description="True when nothing was changed.")
    facts: int = Field(description="Active facts brought in.")
    ended_facts: int
    relations: int
    proposals: int
    conversations: int
    removed_facts: int = Field(description="Facts now in memory that the backup does not have, and that go.")
    removed_conversations: int
    examples: tuple[str, ...] = Field(description="The first few facts, to recognise the file by.")
    notes: tuple[str, ...] = Field(description="What could not be carried over as it was.")
    warnings: tuple[str, ...]
