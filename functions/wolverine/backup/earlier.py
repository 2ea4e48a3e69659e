"""The earlier TypeScript Wolverine's memory: its backup file, and what it left in localStorage."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, StringConstraints, ValidationError
from pydantic.alias_generators import to_camel

from wolverine.agents.models import DEFAULT_AGENT
from wolverine.backup import rules
from wolverine.backup.models import Backup, OpenedBackup
from wolverine.conversations.models import INDEX, TRANSCRIPTS, Conversation, SavedMessage
from wolverine.memory.models import MAX_QUOTE_CHARACTERS, MEMORY, Fact, TypedFactText
from wolverine.memory_settings import ChosenSettings
from wolverine.stores.carried import CarriedStore
from wolverine.values import AS_LINE, AS_TEXT, Frozen, Id, Instant, Moment


class _Earlier(Frozen):
    model_config = ConfigDict(alias_generator=to_camel)


class _Entry(_Earlier):
    id: Id
    category: Literal["goal", "preference", "routine", "constraint"]
    text: TypedFactText
    evidence: Annotated[str, StringConstraints(max_length=MAX_QUOTE_CHARACTERS), AS_TEXT] | None = None
    source: Literal["manual", "conversation"] = "manual"
    created_at: Instant
    updated_at: Instant
    expires_on: date | None = None


class _Message(_Earlier):
    role: Literal["user", "assistant"]
    content: Annotated[str, AS_TEXT]


class _Conversation(_Earlier):
    id: Id
    title: Annotated[str, AS_LINE]
    created_at: Instant
    updated_at: Instant
    messages: tuple[_Message, ...]


class _State(_Earlier):
    enabled: bool = False
    entries: tuple[_Entry, ...]
    conversations: tuple[_Conversation, ...] = ()


def _unwrapped(data: Mapping[str, Any]) -> Any:
    return data.get("state", data)


def is_earlier_memory(data: Any) -> bool:
    return isinstance(data, dict) and isinstance(_unwrapped(data), dict) and "entries" in _unwrapped(data)


def open_earlier_memory(data: Mapping[str, Any], moment: Moment) -> OpenedBackup:
    state = _State.model_validate(_unwrapped(data))
    facts = tuple(
        Fact(
            **entry.model_dump(include={"id", "category", "evidence", "created_at", "updated_at"}),
            content=entry.text,
            origin="typed" if entry.source == "manual" else "conversation",
            expires_at=entry.expires_on,
        )
        for entry in state.entries
    )
    conversations = tuple(
        Conversation(
            **each.model_dump(exclude={"messages"}),
            agent_id=DEFAULT_AGENT,
            messages=tuple(SavedMessage(**message.model_dump(), at=each.updated_at) for message in each.messages),
        )
        for each in state.conversations
    )
    backup = Backup(exported_at=moment.now, agent_id=DEFAULT_AGENT, facts=facts, conversations=conversations)
    notes = ("That app kept no history of edits and no time for each message, so those start afresh.",)
    return OpenedBackup(source="earlier_wolverine", backup=backup, notes=notes)


def upgraded_documents(documents: Mapping[str, Any], moment: Moment) -> dict[str, Any]:
    """Our documents in place of the earlier app's, which used the same key. Memory stays on or off as it was."""
    stored = documents.get(MEMORY.key)
    if stored is None or not is_earlier_memory(stored):
        return {}
    try:
        opened = open_earlier_memory(stored, moment)
    except ValidationError:
        return {}  # It stays as it is, and a route that needs it reports it as unreadable.
    store = CarriedStore({})
    snapshot = store.load(MEMORY, INDEX, TRANSCRIPTS)
    memory, changes, _ = rules.restore(snapshot, opened, moment, merge=False)
    chosen = ChosenSettings(mode="review" if _unwrapped(stored).get("enabled") else "off")
    store.commit(snapshot, changes.put(MEMORY, memory.but(settings=chosen)))
    return store.changed
