"""An export of Soulacy's adaptive memory."""

import re
from collections.abc import Collection, Mapping
from datetime import date, datetime
from typing import Annotated, Any

from pydantic import BeforeValidator, StringConstraints

from wolverine.agents.models import DEFAULT_AGENT
from wolverine.backup.models import Backup, OpenedBackup
from wolverine.memory.models import MAX_FACT_CHARACTERS, Confidence, Fact, Origin, Relation, Status
from wolverine.memory.text import words
from wolverine.values import AS_LINE, Frozen, Id, Instant, Moment

_ORIGINS: dict[str, Origin] = {"manual": "typed", "provider": "provider"}
# Soulacy has no such category, and here an allergy outside it would not always reach the model.
_CONSTRAINT = re.compile(
    r"\b(allerg|intoleran|co?eliac|vegan|vegetarian|pesc[ae]tarian|halal|kosher|asthma|diabet|epilep"
    r"|pregnan|injur|surgery|medication|\d+ ?mg\b)",
    re.IGNORECASE,
)
_NONE_IS_EMPTY = BeforeValidator(lambda value: () if value is None else value)
# It writes an unset value as an empty string or as the year 1.
_UNSET_IS_NONE = BeforeValidator(lambda value: None if value == "" or str(value).startswith("0001-") else value)


class _Fact(Frozen):
    id: Id
    agent_id: str = ""
    category: str
    content: Annotated[str, StringConstraints(min_length=1), AS_LINE]
    confidence: Confidence = 1
    status: Status = "active"
    superseded_by: Annotated[Id | None, _UNSET_IS_NONE] = None
    source: str = "extracted"
    session_scoped: bool = False
    expires_at: Annotated[datetime | date | None, _UNSET_IS_NONE] = None
    created_at: Instant
    updated_at: Instant


class _Relation(Relation):
    id: Id
    status: Status = "active"


class _Export(Frozen):
    facts: Annotated[tuple[_Fact, ...], _NONE_IS_EMPTY]
    relations: Annotated[tuple[_Relation, ...], _NONE_IS_EMPTY] = ()


def is_soulacy(data: Mapping[str, Any]) -> bool:
    return "facts" in data and not data.keys().isdisjoint({"provider", "owner", "workspace", "relations"})


def _category(fact: _Fact) -> str:
    name = " ".join(re.findall(r"\w[\w-]*", fact.category.lower()))[:32].strip() or "preference"
    return "constraint" if name not in ("entity", "goal", "lesson") and _CONSTRAINT.search(fact.content) else name


def _converted(fact: _Fact, agent_ids: Collection[str]) -> Fact:
    too_long = len(fact.content) > MAX_FACT_CHARACTERS
    return Fact(
        **fact.model_dump(include={"id", "confidence", "status", "superseded_by", "created_at", "updated_at"}),
        agent_id=fact.agent_id if fact.agent_id in agent_ids else DEFAULT_AGENT,
        content=fact.content[: MAX_FACT_CHARACTERS - 1] + "…" if too_long else fact.content,
        category=_category(fact),
        origin=_ORIGINS.get(fact.source, "conversation"),
        confirmed=fact.source == "manual",
        expires_at=fact.expires_at.date() if isinstance(fact.expires_at, datetime) else fact.expires_at,
        conversation_id="soulacy" if fact.session_scoped else None,
    )


def _hang(facts: list[Fact], found: _Relation, moment: Moment) -> bool:
    """Puts the relationship on the fact that names its object. Where none does, it becomes a fact of its own."""
    relation = Relation(
        subject=found.subject, predicate=found.predicate.replace("_", " ").strip() or "is", object=found.object
    )
    named, said = set(words(relation.object)), set(words(f"{relation.subject} {relation.predicate}"))
    hosts = [f for f in facts if f.relation is None and f.status == found.status and named <= set(words(f.content))]
    if hosts:
        host = max(hosts, key=lambda fact: len(said & set(words(fact.content))))
        facts[facts.index(host)] = host.but(relation=relation)
        return True
    content = f"{relation.subject} {relation.predicate} {relation.object}"
    facts.append(
        Fact(
            id=moment.new_id(),
            content=content,
            category="constraint" if relation.subject.lower() == "user" and _CONSTRAINT.search(content) else "entity",
            status=found.status,
            origin="conversation",
            confirmed=False,
            relation=relation,
            created_at=moment.now,
            updated_at=moment.now,
        )
    )
    return False


def open_soulacy(data: Mapping[str, Any], agent_ids: Collection[str], moment: Moment) -> OpenedBackup:
    export = _Export.model_validate(data)
    facts = [_converted(fact, agent_ids) for fact in export.facts]
    counted = {
        "Facts of agents that do not exist here, given to the health agent": sum(
            f.agent_id not in agent_ids for f in export.facts
        ),
        "Facts refiled as constraints, so that they are always sent": sum(
            _category(f) == "constraint" != f.category for f in export.facts
        ),
        "Facts confined to a Soulacy session, which are listed but never recalled": sum(
            f.session_scoped for f in export.facts
        ),
        f"Facts shortened to {MAX_FACT_CHARACTERS} characters": sum(
            len(f.content) > MAX_FACT_CHARACTERS for f in export.facts
        ),
        "Relationships that matched no fact and became facts": sum(
            not _hang(facts, each, moment) for each in export.relations
        ),
    }
    notes = [f"{what}: {count}." for what, count in counted.items() if count]
    notes.append("Soulacy's export has no quotes, history or conversations.")
    agents = {fact.agent_id for fact in facts} or {DEFAULT_AGENT}
    backup = Backup(exported_at=moment.now, agent_id=agents.pop() if len(agents) == 1 else None, facts=tuple(facts))
    return OpenedBackup(source="soulacy", backup=backup, notes=tuple(notes))
