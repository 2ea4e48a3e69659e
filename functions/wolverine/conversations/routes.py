from typing import Annotated

from fastapi import APIRouter, Query

from wolverine.auth.dependencies import CallerStore
from wolverine.conversations import rules
from wolverine.conversations.models import INDEX, TRANSCRIPTS, Conversation, Summary
from wolverine.http.dependencies import Now
from wolverine.stores.documents import Changes
from wolverine.values import Frozen, Id, Search, require_confirmation

router = APIRouter(prefix="/conversations", tags=["conversations"])


class ListedConversation(Summary):
    snippet: str | None = None


class ConversationList(Frozen):
    conversations: tuple[ListedConversation, ...]


class OneConversation(Frozen):
    conversation: Conversation


@router.get("")
def list_conversations(
    store: CallerStore, q: Annotated[Search, Query()] = "", agent_id: Id | None = None
) -> ConversationList:
    """Latest first, for every agent unless one is named."""
    snapshot = store.load(INDEX, TRANSCRIPTS) if q else store.load(INDEX)
    listed = (
        ListedConversation(
            **summary.model_dump(), snippet=rules.snippet(rules.require(snapshot, summary.id), q) if q else None
        )
        for summary in reversed(snapshot.get(INDEX).conversations)
        if agent_id in (None, summary.agent_id)
    )
    return ConversationList(conversations=tuple(each for each in listed if not q or each.snippet is not None))


@router.delete("", status_code=204)
def clear_conversations(store: CallerStore, moment: Now, confirm: bool = False) -> None:
    require_confirmation(confirm)
    snapshot = store.load(INDEX)
    store.commit(snapshot, rules.clear(Changes(), snapshot, moment))


@router.get("/{conversation_id:path}")
def read_conversation(conversation_id: Id, store: CallerStore) -> OneConversation:
    snapshot = store.load(INDEX, TRANSCRIPTS.slot(conversation_id))
    return OneConversation(conversation=rules.require(snapshot, conversation_id))


@router.delete("/{conversation_id:path}", status_code=204)
def delete_conversation(conversation_id: Id, store: CallerStore) -> None:
    snapshot = store.load(INDEX, TRANSCRIPTS.slot(conversation_id))
    rules.require(snapshot, conversation_id)
    changes = Changes()
    rules.save(changes, snapshot, (), dropped=[conversation_id])
    store.commit(snapshot, changes)
