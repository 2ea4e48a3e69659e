"""Everything about the person that one reply receives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from wolverine.brief.rules import build_brief
from wolverine.memory.models import Fact, Memory
from wolverine.memory.recall.models import IncludedFact, included
from wolverine.memory.recall.rules import in_doubt
from wolverine.memory.recall.service import recall
from wolverine.services import Services


@dataclass(frozen=True)
class Context:
    # The stable ones first, so that a model's prompt cache reaches as far as it can.
    sections: tuple[str, ...]
    included: tuple[IncludedFact, ...] = ()
    omitted_constraints: tuple[Fact, ...] = ()
    notices: tuple[str, ...] = ()


def _context(services: Services, memory: Memory, facts: Sequence[Fact], message: str, now: datetime) -> Context:
    doubted = in_doubt(memory)
    recalled = recall(services, memory, facts, message)
    brief = build_brief(facts, services.policy.settings(memory.settings), doubted, now)
    supplied = {fact.id: fact for fact in (*recalled.facts, *recalled.constraints)}
    for fact in brief.facts:
        supplied.setdefault(fact.id, included(fact, "brief", fact.id in doubted))
    omitted = tuple(fact for fact in recalled.omitted_constraints if fact.id not in supplied)
    related = {relation.fact_id for relation in recalled.relations}
    for fact in facts:
        if fact.id in related:
            supplied.setdefault(fact.id, included(fact, "relation", fact.id in doubted))
    return Context(
        (brief.text, recalled.block, recalled.constraints_block), tuple(supplied.values()), omitted, recalled.warnings
    )


def contexts(
    services: Services, memory: Memory, facts: Sequence[Fact], message: str, now: datetime
) -> Iterator[Context]:
    """The full context, then smaller ones for a model with little room. Each keeps the constraints."""
    yield _context(services, memory, facts, message, now)
    compact = memory.but(settings=memory.settings.but(preset="compact"))
    smaller = _context(services, compact, facts, message, now)
    yield Context(
        smaller.sections,
        smaller.included,
        smaller.omitted_constraints,
        (*smaller.notices, "Fewer facts than usual were sent, to fit the model."),
    )
