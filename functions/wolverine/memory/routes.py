from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from wolverine.agents.dependencies import QueryAgent, chosen_agent
from wolverine.auth.dependencies import CallerStore
from wolverine.conversations import rules as conversations
from wolverine.conversations.models import INDEX
from wolverine.errors import NotFoundError, StaleError
from wolverine.http.dependencies import Now
from wolverine.memory import facts as rules
from wolverine.memory import forgetting
from wolverine.memory.dependencies import SYNCED, AppEngine
from wolverine.memory.models import MEMORY, Fact, Statement, Status
from wolverine.memory.saving import commit_and_clear_chats, memory_changes
from wolverine.memory.schemas import (
    EventList,
    FactEdit,
    FactList,
    ListedFacts,
    NewFact,
    OneFact,
    Purged,
    RelationList,
    listed_relation,
)
from wolverine.memory_settings import TypedCategory
from wolverine.records.documents import PROFILE
from wolverine.records.reading import profile
from wolverine.stores.documents import Snapshot, Store, Wanted
from wolverine.values import Id, Search, require_confirmation

# Ids are matched as paths because one restored from another app may hold a slash.
router = APIRouter(prefix="/memory", tags=["facts"], dependencies=SYNCED)
StatusFilter = Literal[Status, "all"]


def _load_with_zone(store: Store, body: NewFact | FactEdit, *wanted: Wanted) -> tuple[Snapshot, dict[str, str]]:
    """A use-until date that comes without a time zone is counted in the profile's, where it has one."""
    if body.timezone or not body.expires_at:
        return store.load(*wanted), {}
    snapshot = store.load(*wanted, PROFILE)
    zone = profile(snapshot).timezone
    return snapshot, {"timezone": zone} if zone else {}


@router.get("/facts")
def list_facts(
    store: CallerStore,
    engine: AppEngine,
    agent: QueryAgent,
    moment: Now,
    status: StatusFilter = "all",
    category: TypedCategory | None = None,
    q: Annotated[Search, Query()] = "",
    limit: Annotated[int | None, Query(ge=1)] = None,
) -> ListedFacts:
    """Latest change first, or best match first with `q`. Without `limit`, all of them."""
    facts: list[Fact] = [
        fact
        for fact in reversed(store.load(MEMORY).get(MEMORY).facts)
        if fact.agent_id == agent.card.id and status in ("all", fact.status) and category in (None, fact.category)
    ]
    facts.sort(key=lambda fact: fact.updated_at, reverse=True)
    if q and facts:
        from wolverine.memory.recall.ranking import search

        facts = search(facts, q, engine.embedders.get())
    listed = tuple(facts[:limit])
    return ListedFacts(facts=listed, expired=tuple(fact.id for fact in listed if fact.expired(moment.now)))


@router.post("/facts", status_code=201, responses={200: {"model": OneFact, "description": "It was there already."}})
def add_fact(
    body: NewFact, response: Response, store: CallerStore, engine: AppEngine, agent: QueryAgent, moment: Now
) -> OneFact:
    agent = chosen_agent(engine.agents, agent, body.agent_id)
    snapshot, zone = _load_with_zone(store, body, MEMORY)
    before = snapshot.get(MEMORY)
    rules.require_category(engine.policy.settings(before.settings), body.category)
    statement = Statement(**body.model_dump() | zone)
    memory, fact = rules.add(before, statement, agent.card.id, engine.policy.max_facts, moment)
    store.commit(snapshot, memory_changes(memory, engine))
    if len(memory.facts) == len(before.facts):
        response.status_code = 200
    return OneFact(fact=fact)


@router.delete("/facts")
def purge_facts(
    store: CallerStore, engine: AppEngine, moment: Now, confirm: bool = False, agent_id: Id | None = None
) -> Purged:
    """Removes facts, proposals and history, of one agent or of all, and clears the saved conversations."""
    require_confirmation(confirm)
    snapshot = store.load(MEMORY, INDEX)
    before = snapshot.get(MEMORY)
    memory = forgetting.interrupt(forgetting.purge(before, agent_id), conversations.unlearned_turns(snapshot), moment)
    if agent_id and agent_id not in engine.agents and memory.facts == before.facts:
        raise NotFoundError("unknown_agent", "There is no such agent, and no fact under its name.")
    commit_and_clear_chats(store, snapshot, memory, engine, moment)
    return Purged(removed=len(before.facts) - len(memory.facts))


@router.get("/facts/relations")
def list_relations(store: CallerStore, agent: QueryAgent, moment: Now, status: StatusFilter = "active") -> RelationList:
    """By default those that hold now: their fact is active and unexpired."""
    facts = [
        fact
        for fact in store.load(MEMORY).get(MEMORY).facts
        if fact.agent_id == agent.card.id
        and status in ("all", fact.status)
        and not (status == "active" and fact.expired(moment.now))
    ]
    return RelationList(relations=tuple(listed_relation(fact, fact.relation) for fact in facts if fact.relation))


@router.delete("/facts/relations/{relation_id:path}", status_code=204)
def delete_relation(
    relation_id: Id, store: CallerStore, engine: AppEngine, moment: Now, agent_id: Id | None = None
) -> None:
    """The fact it hangs on stays."""
    snapshot = store.load(MEMORY)
    memory = snapshot.get(MEMORY)
    fact = rules.require(memory, relation_id, agent_id)
    if fact.relation is None:
        raise NotFoundError("unknown_relation", "That relationship is not in memory.")
    store.commit(snapshot, memory_changes(rules.change(memory, fact, "person", moment, relation=None)[0], engine))


@router.patch("/facts/{fact_id:path}")
def edit_fact(
    fact_id: Id, body: FactEdit, store: CallerStore, engine: AppEngine, moment: Now, agent_id: Id | None = None
) -> OneFact:
    """A change of text clears the saved conversations, which may hold the old wording."""
    snapshot, zone = _load_with_zone(store, body, MEMORY, INDEX)
    memory = snapshot.get(MEMORY)
    before = rules.require(memory, fact_id, body.agent_id or agent_id)
    if body.if_updated_at not in (None, before.updated_at):
        raise StaleError
    if body.category and body.category != before.category:
        rules.require_category(engine.policy.settings(memory.settings), body.category)
    memory, fact = rules.edit(memory, before, body.fields() | zone, engine.policy.max_facts, moment)
    if fact.content == before.content:
        store.commit(snapshot, memory_changes(memory, engine))
    else:
        commit_and_clear_chats(store, snapshot, memory, engine, moment)
    return OneFact(fact=fact)


@router.delete("/facts/{fact_id:path}", status_code=204)
def forget_fact(fact_id: Id, store: CallerStore, engine: AppEngine, moment: Now, agent_id: Id | None = None) -> None:
    """Erases the fact's wording everywhere, and clears the saved conversations."""
    snapshot = store.load(MEMORY, INDEX)
    memory = snapshot.get(MEMORY)
    memory = forgetting.forget(memory, rules.require(memory, fact_id, agent_id), moment)
    memory = forgetting.interrupt(memory, conversations.unlearned_turns(snapshot), moment)
    commit_and_clear_chats(store, snapshot, memory, engine, moment)


@router.post("/facts/{fact_id:path}/undo")
def undo_learning(
    fact_id: Id, store: CallerStore, engine: AppEngine, moment: Now, agent_id: Id | None = None
) -> FactList:
    """Takes back an automatic save or retraction, and returns the facts that are active again. Conversations stay."""
    snapshot = store.load(MEMORY)
    memory = snapshot.get(MEMORY)
    memory, restored = forgetting.undo(
        memory, rules.require(memory, fact_id, agent_id), engine.policy.max_facts, moment
    )
    store.commit(snapshot, memory_changes(memory, engine))
    return FactList(facts=tuple(restored))


@router.get("/facts/{fact_id:path}/history")
def read_fact_history(fact_id: Id, store: CallerStore, agent_id: Id | None = None) -> EventList:
    """Oldest first. A forgotten fact's events remain, without wording."""
    memory = store.load(MEMORY).get(MEMORY)
    events = tuple(event for event in memory.events if event.fact_id == fact_id and agent_id in (None, event.agent_id))
    if not events:
        rules.require(memory, fact_id, agent_id)
    return EventList(events=events)


@router.get("/history")
def read_history(store: CallerStore, agent: QueryAgent) -> EventList:
    """Every event of the agent's memory, latest first."""
    events = store.load(MEMORY).get(MEMORY).events
    return EventList(events=tuple(event for event in reversed(events) if event.agent_id == agent.card.id))
