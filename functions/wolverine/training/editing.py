"""What every training route shares: the person's date, and the load, rule and commit of an edit."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated

from fastapi import Depends, Query

from wolverine.auth.dependencies import CallerStore
from wolverine.http.dependencies import Now
from wolverine.records.documents import MONTHS, PROFILE, months_between
from wolverine.records.reading import between, profile
from wolverine.stores.documents import Changes, Snapshot, Store, Wanted
from wolverine.training import rules
from wolverine.training.history import Setting
from wolverine.training.models import ARCHIVES, TRAINING, Plan, Session
from wolverine.training.schemas import EditedSession
from wolverine.values import Moment, Zone

# Enough for a check against the last 30 days, and for a break to be told from a long one.
RECENT = timedelta(days=32)
USUAL_PLAN = timedelta(weeks=24)


@dataclass(frozen=True)
class Desk:
    store: Store
    moment: Moment
    timezone: str | None
    revision: str | None

    def load(self, *wanted: Wanted) -> Snapshot:
        return self.store.load(TRAINING, PROFILE, *wanted)

    def recent_months(self) -> tuple[Wanted, ...]:
        utc = self.moment.now.date()
        return months_between(utc - RECENT, utc + timedelta(1))

    def load_since_start(self) -> Snapshot:
        """The plans, and the records that bear on the active one. Only an old or long plan takes a second load."""
        utc = self.moment.now.date()
        snapshot = self.load(ARCHIVES, *months_between(utc - USUAL_PLAN - RECENT, utc + timedelta(1)))
        plan = snapshot.get(TRAINING).plan
        return self.load(ARCHIVES, MONTHS) if plan and plan.start < utc - USUAL_PLAN else snapshot

    def today(self, snapshot: Snapshot) -> date:
        return profile(snapshot).today(self.moment.now, self.timezone)

    def plan(self, snapshot: Snapshot) -> Plan:
        return rules.active(snapshot.get(TRAINING), self.revision)

    def setting(self, snapshot: Snapshot) -> Setting:
        """From whichever months and plans were loaded."""
        archives = snapshot.get(ARCHIVES).plans if ARCHIVES in snapshot.wanted else ()
        taken = rules.linked_records(filter(None, (snapshot.get(TRAINING).plan, *archives)))
        return Setting(self.today(snapshot), profile(snapshot).units, between(snapshot), frozenset(taken))

    def save(self, snapshot: Snapshot, plan: Plan) -> Plan:
        training = snapshot.get(TRAINING)
        if plan != training.plan:
            plan = plan.but(revision=self.moment.new_id())
            self.store.commit(snapshot, Changes().put(TRAINING, training.but(plan=plan)))
        return plan

    def edit(self, session_id: str, rule: Callable[[Plan, Session, Snapshot], Plan], *wanted: Wanted) -> EditedSession:
        snapshot = self.load(*wanted)
        plan = self.plan(snapshot)
        plan = self.save(snapshot, rule(plan, rules.session_of(plan, session_id), snapshot))
        return EditedSession(revision=plan.revision, session=rules.session_of(plan, session_id))


Timezone = Annotated[Zone | None, Query(description="Used until the profile has one.")]
Revision = Annotated[str | None, Query(max_length=128, description="The plan's, as last read. A stale one is refused.")]


async def _reading(store: CallerStore, moment: Now, timezone: Timezone = None) -> Desk:
    return Desk(store, moment, timezone, None)


async def _editing(store: CallerStore, moment: Now, timezone: Timezone = None, revision: Revision = None) -> Desk:
    return Desk(store, moment, timezone, revision)


Reading = Annotated[Desk, Depends(_reading)]
Editing = Annotated[Desk, Depends(_editing)]
