"""What memory holds."""

from datetime import date, datetime
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import Field, StringConstraints, computed_field

from wolverine.agents.models import DEFAULT_AGENT
from wolverine.memory_settings import CategoryName, ChosenSettings
from wolverine.stores.documents import Document, Slot
from wolverine.values import AS_LINE, AS_TEXT, Frozen, Id, Instant, Zone

MAX_FACT_CHARACTERS = 400
MAX_QUOTE_CHARACTERS = 600
MAX_MESSAGE_CHARACTERS = 8_000

FactText = Annotated[str, StringConstraints(min_length=1, max_length=MAX_FACT_CHARACTERS)]
TypedFactText = Annotated[FactText, AS_LINE]
TypedMessage = Annotated[str, StringConstraints(min_length=1, max_length=MAX_MESSAGE_CHARACTERS), AS_TEXT]
Quote = Annotated[str, StringConstraints(max_length=MAX_QUOTE_CHARACTERS)]
Confidence = Annotated[float, Field(ge=0, le=1)]
Status = Literal["active", "superseded", "retracted"]
Origin = Literal["typed", "conversation", "provider"]
Actor = Literal["person", "extractor", "provider"]
EventKind = Literal["created", "edited", "confirmed", "superseded", "retracted", "restored", "deleted"]
ProposalReason = Literal["review", "constraint", "lesson", "unsure", "full"]
Term = Annotated[str, StringConstraints(min_length=1, max_length=120), AS_LINE]


class Relation(Frozen):
    """For example (User, coached by, Priya). It shares its fact's id, status, scope and expiry."""

    subject: Term
    predicate: Term
    object: Term


class Statement(Frozen):
    """What a fact says and where it applies, whether it is stored yet or not."""

    content: FactText
    category: CategoryName
    expires_at: date | None = Field(None, description="The last day on which the fact is recalled.")
    timezone: Zone | None = Field(None, description="Where `expires_at` is counted; UTC when absent.")
    conversation_id: Id | None = Field(None, description="The only conversation in which the fact is recalled.")
    relation: Relation | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def session_scoped(self) -> bool:
        return self.conversation_id is not None

    def expired(self, now: datetime) -> bool:
        return self.expires_at is not None and now.astimezone(ZoneInfo(self.timezone or "UTC")).date() > self.expires_at


class Fact(Statement):
    id: Id
    agent_id: Id = DEFAULT_AGENT
    status: Status = "active"
    origin: Origin = "typed"
    evidence: Quote | None = Field(None, description="The person's own words, exactly as written.")
    confidence: Confidence = 1
    confirmed: bool = True
    superseded_by: Id | None = None
    created_at: Instant
    updated_at: Instant

    def applies(self, now: datetime, conversation_id: str | None) -> bool:
        return self.status == "active" and self.conversation_id in (None, conversation_id) and not self.expired(now)


class StoredFact(Fact):
    """A fact with its embedding, which therefore cannot outlive it. Routes and exports show only the `Fact`."""

    vector: Annotated[str, StringConstraints(max_length=4096)] | None = None


class Event(Frozen):
    id: Id
    fact_id: Id
    agent_id: Id
    kind: EventKind
    actor: Actor
    at: Instant
    previous_content: FactText | None = Field(None, description="The wording before an edit; erased by Forget.")


class Finding(Frozen):
    """One change that a message calls for: `fact` alone adds, `ends` alone retracts, and both together replace."""

    fact: Statement | None = None
    ends: Annotated[tuple[Id, ...], Field(max_length=10)] = ()
    evidence: Quote
    confidence: Confidence
    sure: bool = Field(True, description="False when the reading is a judgement that the person should make.")


class Proposal(Frozen):
    """A finding that waits for the person."""

    id: Id
    agent_id: Id
    action: Literal["add", "replace", "end"]
    content: FactText = Field(description="The new fact, or for `end` the fact that would end.")
    category: CategoryName
    fact: Statement | None
    ends: tuple[Id, ...]
    evidence: Quote | None
    confidence: Confidence
    reason: ProposalReason
    created_at: Instant


class Memory(Document):
    """Every fact of one owner in one workspace. Lists are oldest first."""

    settings: ChosenSettings = ChosenSettings()
    facts: tuple[StoredFact, ...] = ()
    events: tuple[Event, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    # Turns that were learned, or dropped by Forget or Pause. Learning one of them again does nothing.
    settled_turns: tuple[Id, ...] = ()
    # Changes on Forget, Pause, purge and restore. Work that began under another epoch is discarded.
    epoch: str = ""


MEMORY = Slot("wolverine.memory.v1", Memory)
