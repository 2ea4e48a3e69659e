from collections import Counter

from fastapi import APIRouter
from pydantic import Field

from wolverine.conversations import rules as conversations
from wolverine.conversations.models import INDEX
from wolverine.dependencies import CallerStore, Now, QueryAgent
from wolverine.errors import InvalidError
from wolverine.memory import facts as rules
from wolverine.memory.dependencies import SYNCED, CallerServices
from wolverine.memory.forgetting import interrupt
from wolverine.memory.models import MEMORY, Memory
from wolverine.memory.recall.models import KEYWORDS_ONLY
from wolverine.memory.schemas import MemoryStatus
from wolverine.memory.settings import ChosenSettings, MemorySettings, Provider
from wolverine.services import Services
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


def _view(memory: Memory, services: Services) -> SettingsView:
    policy = services.policy
    settings = policy.settings(memory.settings)
    return SettingsView(
        **settings.model_dump(),
        mode_chosen=memory.settings.mode is not None,
        enabled=policy.enabled,
        all_categories=settings.categories,
        extraction_models=policy.extraction_models,
        providers=policy.providers,
        provider_destination=services.provider.destination,
    )


@router.get("/settings")
def read_settings(store: CallerStore, services: CallerServices) -> SettingsView:
    return _view(store.load(MEMORY).get(MEMORY), services)


@router.patch("/settings")
def change_settings(body: SettingsChange, store: CallerStore, services: CallerServices, moment: Now) -> SettingsView:
    """Changes the settings named. Null returns one to the operator's default."""
    policy = services.policy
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
        services.provider.allow(body.provider == "mem0")
    return _view(memory, services)


def _warnings(services: Services, room: int) -> tuple[str, ...]:
    conditions = {
        "The operator has turned learning and recall off. Export and deletion still work.": not services.policy.enabled,
        KEYWORDS_ONLY: services.embedders.failed,
        "Memory is full. New facts wait as proposals until you forget or end one.": room == 0,
    }
    return tuple(warning for warning, holds in conditions.items() if holds)


@router.get("/facts/status")
def read_memory_status(store: CallerStore, services: CallerServices, agent: QueryAgent, moment: Now) -> MemoryStatus:
    memory = store.load(MEMORY).get(MEMORY)
    settings = services.policy.settings(memory.settings)
    facts = [fact for fact in memory.facts if fact.agent_id == agent.card.id]
    active = [fact for fact in facts if fact.status == "active"]
    statuses = Counter(fact.status for fact in facts)
    room = max(0, services.policy.max_facts - rules.active_count(memory.facts))
    standing = services.provider.standing(settings)
    return MemoryStatus(
        active=len(active),
        superseded=statuses["superseded"],
        retracted=statuses["retracted"],
        expired=sum(fact.expired(moment.now) for fact in active),
        unconfirmed=sum(not fact.confirmed for fact in active),
        proposals=sum(proposal.agent_id == agent.card.id for proposal in memory.proposals),
        mode=settings.mode,
        provider=standing.in_use,
        max_facts=services.policy.max_facts,
        room=room,
        warnings=(*_warnings(services, room), *standing.warnings),
    )
