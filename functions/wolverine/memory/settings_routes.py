from collections import Counter

from fastapi import APIRouter
from pydantic import Field

from wolverine.agents.dependencies import QueryAgent
from wolverine.auth.dependencies import CallerStore
from wolverine.conversations import rules as conversations
from wolverine.conversations.models import INDEX
from wolverine.errors import InvalidError
from wolverine.http.dependencies import Now
from wolverine.memory import facts as rules
from wolverine.memory.dependencies import SYNCED, CallerEngine
from wolverine.memory.engine import Engine
from wolverine.memory.forgetting import interrupt
from wolverine.memory.models import MEMORY, Memory
from wolverine.memory.recall.models import KEYWORDS_ONLY
from wolverine.memory.schemas import MemoryStatus
from wolverine.memory_settings import ChosenSettings, MemorySettings, Provider
from wolverine.stores.documents import Changes
from wolverine.values import Id

router = APIRouter(prefix="/memory", tags=["memory settings"], dependencies=SYNCED)


class SettingsChange(ChosenSettings):
    agent_id: Id | None = Field(None, exclude=True, description="Has no effect: every agent shares the settings.")


class SettingsView(MemorySettings):
    mode_chosen: bool = Field(description="False until the person has picked a mode.")
    enabled: bool = Field(description="False when the operator has turned learning and recall off for everyone.")
    all_categories: tuple[str, ...]
    extraction_models: tuple[str, ...] = Field(description="What `extraction_model` may be set to.")
    providers: tuple[Provider, ...] = Field(description="What `provider` may be set to.")
    provider_destination: str | None = Field(description="Setting `provider` to `mem0` consents to sharing with this.")


def _view(memory: Memory, engine: Engine) -> SettingsView:
    policy = engine.policy
    settings = policy.settings(memory.settings)
    return SettingsView(
        **settings.model_dump(),
        mode_chosen=memory.settings.mode is not None,
        enabled=policy.enabled,
        all_categories=settings.categories,
        extraction_models=policy.extraction_models,
        providers=policy.providers,
        provider_destination=engine.provider.destination,
    )


@router.get("/settings")
def read_settings(store: CallerStore, engine: CallerEngine) -> SettingsView:
    return _view(store.load(MEMORY).get(MEMORY), engine)


@router.patch("/settings")
def change_settings(body: SettingsChange, store: CallerStore, engine: CallerEngine, moment: Now) -> SettingsView:
    """Changes the settings named. Null returns one to the operator's default."""
    policy = engine.policy
    if body.extraction_model not in (None, *policy.extraction_models):
        raise InvalidError("not_offered", "That extraction model is not one that this server offers.")
    if body.provider not in (None, policy.defaults.provider, *policy.providers):
        raise InvalidError("not_offered", "That memory provider is not one that this server offers.")
    snapshot = store.load(MEMORY, INDEX)
    before = snapshot.get(MEMORY)
    memory = before.but(settings=before.settings.but(**body.model_dump(exclude_unset=True)))
    if policy.settings(memory.settings).mode == "off" != policy.settings(before.settings).mode:
        memory = interrupt(memory, conversations.unlearned_turns(snapshot), moment)
    store.commit(snapshot, Changes().put(MEMORY, memory))
    if "provider" in body.model_fields_set:
        engine.provider.allow(body.provider == "mem0")
    return _view(memory, engine)


def _warnings(engine: Engine, room: int) -> tuple[str, ...]:
    conditions = {
        "The operator has turned learning and recall off. Export and deletion still work.": not engine.policy.enabled,
        KEYWORDS_ONLY: engine.embedders.failed,
        "Memory is full. New facts wait as proposals until you forget or end one.": room == 0,
    }
    return tuple(warning for warning, holds in conditions.items() if holds)


@router.get("/facts/status")
def read_memory_status(store: CallerStore, engine: CallerEngine, agent: QueryAgent, moment: Now) -> MemoryStatus:
    memory = store.load(MEMORY).get(MEMORY)
    settings = engine.policy.settings(memory.settings)
    facts = [fact for fact in memory.facts if fact.agent_id == agent.card.id]
    active = [fact for fact in facts if fact.status == "active"]
    statuses = Counter(fact.status for fact in facts)
    room = max(0, engine.policy.max_facts - rules.active_count(memory.facts))
    standing = engine.provider.standing(settings)
    return MemoryStatus(
        active=len(active),
        superseded=statuses["superseded"],
        retracted=statuses["retracted"],
        expired=sum(fact.expired(moment.now) for fact in active),
        unconfirmed=sum(not fact.confirmed for fact in active),
        proposals=sum(proposal.agent_id == agent.card.id for proposal in memory.proposals),
        mode=settings.mode,
        provider=standing.in_use,
        max_facts=engine.policy.max_facts,
        room=room,
        warnings=(*_warnings(engine, room), *standing.warnings),
    )
