"""Which facts an agent may see, and which of them fit the memory block."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from wolverine.agents.models import AgentCard
from wolverine.conversations.models import Reason
from wolverine.memory.models import Fact, Memory
from wolverine.memory.recall.models import IncludedFact, Recall, included
from wolverine.memory.schemas import listed_relation
from wolverine.memory.text import estimate_tokens
from wolverine.memory_settings import COMPACT_FACTS, COMPACT_TOKENS, MemorySettings
from wolverine.values import one_line

if TYPE_CHECKING:
    from wolverine.memory.recall.ranking import Ranked

MAX_CONSTRAINTS = 30
HEADING = "Facts about them:"
CONSTRAINTS_HEADING = "Constraints to respect:"


def visible(
    memory: Memory, settings: MemorySettings, agent: AgentCard, now: datetime, conversation_id: str | None
) -> list[Fact]:
    """Active, unexpired and in scope, from the agent's own memory, plus the others' constraints if those are shared."""
    if settings.mode == "off" or not agent.memory.adaptive:
        return []
    return [
        fact
        for fact in memory.facts
        if (fact.agent_id == agent.id or (settings.share_constraints and fact.category == "constraint"))
        and fact.applies(now, conversation_id)
    ]


def in_doubt(memory: Memory) -> set[str]:
    return {fact_id for proposal in memory.proposals for fact_id in proposal.ends}


def fact_line(fact: Fact, may_have_changed: bool, *, labelled: bool = True) -> str:
    """Always one line, so that stored text cannot pose as a heading of the prompt."""
    notes = [
        note
        for note in (
            labelled and fact.category == "constraint" and "constraint",
            fact.expires_at and f"until {fact.expires_at}",
            fact.session_scoped and "this conversation only",
            may_have_changed and "may have changed",
        )
        if note
    ]
    return f"- {one_line(fact.content)}" + (f" ({'; '.join(notes)})" if notes else "")


def reordered(ranked: Sequence["Ranked"], preferred: Sequence[str]) -> list["Ranked"]:
    """A provider's order. A fact that it did not return, perhaps for lack of a copy, slots in at its own rank."""
    places = {each.fact.id: place + 0.5 for place, each in enumerate(ranked)}
    places |= {fact_id: place for place, fact_id in enumerate(dict.fromkeys(preferred))}
    return sorted(ranked, key=lambda each: places[each.fact.id])


def _reason(ranked: "Ranked") -> Reason:
    if ranked.shares_words:
        return "words"
    if ranked.related:
        return "meaning"
    by_category: dict[str, Reason] = {"constraint": "constraint", "goal": "goal"}
    return by_category.get(ranked.fact.category, "room")


class _Block:
    """Lines under a heading. One that would pass the budget is left out whole."""

    def __init__(self, budget: int) -> None:
        self._left = budget - estimate_tokens(HEADING)
        self._lines: list[str] = []

    def add(self, line: str) -> bool:
        cost = estimate_tokens("\n" + line)
        if cost > self._left:
            return False
        self._left -= cost
        self._lines.append(line)
        return True

    def text(self) -> str:
        return "\n".join([HEADING, *self._lines]) if self._lines else ""


def select(ranked: Sequence["Ranked"], settings: MemorySettings, doubted: Collection[str]) -> Recall:
    compact = settings.preset == "compact"
    most = COMPACT_FACTS if compact else settings.max_prompt_facts
    block = _Block(COMPACT_TOKENS if compact else settings.prompt_token_budget)
    chosen: dict[str, IncludedFact] = {}
    for each in ranked:
        if len(chosen) == most:
            break
        if block.add(fact_line(each.fact, each.fact.id in doubted, labelled=not compact)):
            chosen[each.fact.id] = included(each.fact, _reason(each), each.fact.id in doubted)

    # Relationships of facts that were not chosen come first, as they say something new.
    related = [(each.fact, each.fact.relation) for each in ranked if each.fact.relation and settings.graph_enabled]
    related.sort(key=lambda pair: pair[0].id in chosen)
    relations = [
        listed_relation(fact, relation)
        for fact, relation in related[:most]
        if block.add(f"- {relation.subject} → {relation.predicate} → {relation.object}")
    ]

    others = [each.fact for each in ranked if each.fact.category == "constraint" and each.fact.id not in chosen]
    room = max(0, MAX_CONSTRAINTS - sum(fact.category == "constraint" for fact in chosen.values()))
    lines = [fact_line(fact, fact.id in doubted, labelled=False) for fact in others[:room]]
    return Recall(
        facts=tuple(chosen.values()),
        constraints=tuple(included(fact, "constraint", fact.id in doubted) for fact in others[:room]),
        relations=tuple(relations),
        block=block.text(),
        constraints_block="\n".join([CONSTRAINTS_HEADING, *lines]) if lines else "",
        omitted_constraints=tuple(others[room:]),
    )
