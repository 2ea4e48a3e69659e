"""The brief: the profile, the latest confirmed facts and a week of records. It is rebuilt on every read."""

from collections.abc import Collection, Sequence
from datetime import UTC, date, datetime, timedelta

from pydantic import Field

from wolverine.memory.models import Fact
from wolverine.memory.recall.rules import fact_line
from wolverine.memory.settings import MemorySettings
from wolverine.values import Frozen

MAX_BRIEF_FACTS = 12
WEEK_DAYS = 7


class Week(Frozen):
    start: date
    end: date
    readings: tuple[str, ...] = ()


class Brief(Frozen):
    profile: tuple[str, ...] = ()
    facts: tuple[Fact, ...]
    week: Week
    text: str = Field(description="Exactly what the model is sent.")


def build_brief(visible: Sequence[Fact], settings: MemorySettings, doubted: Collection[str], now: datetime) -> Brief:
    confirmed = [fact for fact in reversed(visible) if fact.confirmed and not fact.session_scoped]
    confirmed.sort(key=lambda fact: fact.updated_at, reverse=True)
    facts = () if settings.preset == "compact" else tuple(confirmed[:MAX_BRIEF_FACTS])
    today = now.astimezone(UTC).date()
    week = Week(start=today - timedelta(days=WEEK_DAYS - 1), end=today)
    lines = ["Brief", "Profile: none given."]
    if facts:
        lines += ["Confirmed facts, latest first:", *(fact_line(fact, fact.id in doubted) for fact in facts)]
    lines.append(f"Records from {week.start} to {week.end}: none.")
    return Brief(facts=facts, week=week, text="\n".join(lines))
