from functools import partial

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool

from wolverine.agents.dependencies import QueryAgent, chosen_agent
from wolverine.agents.models import find_agent
from wolverine.auth.dependencies import CallerStore
from wolverine.conversations import rules as conversations
from wolverine.conversations.models import INDEX, TRANSCRIPTS
from wolverine.http.dependencies import Now
from wolverine.memory import facts
from wolverine.memory.dependencies import SYNCED, AppEngine, CallerEngine
from wolverine.memory.engine import Engine
from wolverine.memory.learning import rules
from wolverine.memory.learning.schemas import (
    MAX_FINDINGS,
    LearnRequest,
    Outcome,
    ProposalEdit,
    ProposalList,
    Reading,
    TurnList,
)
from wolverine.memory.learning.service import extract
from wolverine.memory.learning.turn import Turn
from wolverine.memory.models import MEMORY
from wolverine.memory.saving import commit_and_clear_chats, memory_changes
from wolverine.records.documents import PROFILE
from wolverine.records.reading import profile
from wolverine.stores.documents import Changes, Snapshot, Store
from wolverine.stores.slow import commit_result
from wolverine.values import Id, Moment

router = APIRouter(prefix="/memory", tags=["learning"], dependencies=SYNCED)


def _changes(reading: Reading, engine: Engine, moment: Moment, snapshot: Snapshot) -> tuple[Changes, Outcome]:
    before = snapshot.get(MEMORY)
    memory, outcome = rules.apply(
        before, reading, engine.policy.settings(before.settings), engine.policy.max_facts, moment
    )
    listed = conversations.unlearned_turns(snapshot)
    # A turn that taught nothing is noted only if it would otherwise be offered again.
    if reading.turn_id not in (None, *before.settled_turns) and (memory != before or reading.turn_id in listed):
        # A conversation lists its turns until it is next saved, so the note of those must outlast any number of others.
        done = {*before.settled_turns, reading.turn_id}
        memory = facts.settle(memory, [turn for turn in (*listed, reading.turn_id) if turn and turn in done])
    return Changes() if memory == before else memory_changes(memory, engine), outcome


def _commit(reading: Reading, store: Store, snapshot: Snapshot, engine: Engine, moment: Moment) -> Outcome:
    return commit_result(
        store, snapshot, partial(_changes, reading, engine, moment), "/api/v1/memory/learn/apply", reading
    )


@router.post("/learn")
async def learn(
    body: LearnRequest, store: CallerStore, engine: CallerEngine, agent: QueryAgent, moment: Now
) -> Outcome:
    """Learns from one message of the person's. Call it after the reply; the same `turn_id` again changes nothing."""
    card = chosen_agent(engine.agents, agent, body.agent_id).card
    snapshot = await run_in_threadpool(store.load, MEMORY, INDEX, *([] if body.timezone else [PROFILE]))
    memory = snapshot.get(MEMORY)
    settings = engine.policy.settings(memory.settings)
    if settings.mode == "off" or not card.memory.adaptive or body.turn_id in memory.settled_turns:
        return Outcome()
    said_at = body.said_at or moment.now
    known = tuple(f for f in memory.facts if f.agent_id == card.id and f.applies(said_at, body.conversation_id))
    zone = body.timezone or profile(snapshot).timezone or "UTC"
    turn = Turn(body.message, body.conversation_id, said_at, zone, known, settings)
    extracted = await extract(engine, store, turn, card.id, body.consent)
    reading = Reading(
        agent_id=card.id,
        message=body.message,
        turn_id=body.turn_id,
        epoch=memory.epoch,
        # A saved turn may be learned late, and must not then replace what the person has said since.
        read_at=min(said_at, moment.now) if body.turn_id in conversations.unlearned_turns(snapshot) else moment.now,
        findings=extracted.findings[:MAX_FINDINGS],
        by_provider=extracted.by_provider,
    )
    outcome = await run_in_threadpool(_commit, reading, store, snapshot, engine, moment)
    return outcome.but(notices=extracted.notices)


@router.post("/learn/apply")
def apply_reading(reading: Reading, store: CallerStore, engine: AppEngine, moment: Now) -> Outcome:
    """The `retry` of a signed-out learning call whose documents changed meanwhile."""
    if not find_agent(engine.agents, reading.agent_id).card.memory.adaptive:
        return Outcome()
    return _commit(reading, store, store.load(MEMORY, INDEX), engine, moment)


@router.get("/learn/pending")
def list_unlearned_turns(store: CallerStore, engine: AppEngine) -> TurnList:
    """Saved turns that were never learned, oldest first, each ready to post to `/memory/learn`."""
    snapshot = store.load(MEMORY, INDEX, TRANSCRIPTS)
    memory = snapshot.get(MEMORY)
    waiting = set(conversations.unlearned_turns(snapshot)) - set(memory.settled_turns)
    messages = [
        (message, conversation)
        for conversation in conversations.every(snapshot)
        for message in conversation.messages
        if message.role == "user" and message.turn_id in waiting and conversation.agent_id in engine.agents
    ]
    return TurnList(
        turns=tuple(
            LearnRequest(
                message=message.content,
                conversation_id=conversation.id,
                turn_id=message.turn_id,
                said_at=message.at,
                timezone=message.timezone,
                agent_id=conversation.agent_id,
            )
            for message, conversation in sorted(messages, key=lambda pair: pair[0].at)
        )
    )


@router.get("/proposals")
def list_proposals(store: CallerStore, agent: QueryAgent) -> ProposalList:
    proposals = store.load(MEMORY).get(MEMORY).proposals
    return ProposalList(proposals=tuple(proposal for proposal in proposals if proposal.agent_id == agent.card.id))


@router.post("/proposals/{proposal_id}/accept")
def accept_proposal(
    proposal_id: Id,
    store: CallerStore,
    engine: AppEngine,
    moment: Now,
    body: ProposalEdit | None = None,
    agent_id: Id | None = None,
) -> Outcome:
    """Accepting a replacement clears the saved conversations, which may hold the old wording."""
    snapshot = store.load(MEMORY, INDEX)
    memory = snapshot.get(MEMORY)
    body = body or ProposalEdit()
    proposal = rules.require_proposal(memory, proposal_id, body.agent_id or agent_id)
    if body.category:
        facts.require_category(engine.policy.settings(memory.settings), body.category)
    memory, outcome = rules.accept(memory, proposal, body, engine.policy.max_facts, moment)
    if outcome.saved and outcome.ended:
        commit_and_clear_chats(store, snapshot, memory, engine, moment)
    else:
        store.commit(snapshot, memory_changes(memory, engine))
    return outcome


@router.delete("/proposals/{proposal_id}", status_code=204)
def dismiss_proposal(proposal_id: Id, store: CallerStore, agent_id: Id | None = None) -> None:
    snapshot = store.load(MEMORY)
    memory = snapshot.get(MEMORY)
    store.commit(
        snapshot, Changes().put(MEMORY, rules.dismiss(memory, rules.require_proposal(memory, proposal_id, agent_id)))
    )
