"""Whose records a route reads: the caller's, or the sample person's."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated

from fastapi import Depends, Query

from wolverine.auth.dependencies import CallerStore
from wolverine.http.dependencies import Now
from wolverine.records.documents import MONTHS, PROFILE, months_between
from wolverine.records.models import Profile, Units
from wolverine.records.reading import profile
from wolverine.records.sample import sample_records
from wolverine.stores.documents import Snapshot, Store, Wanted
from wolverine.values import Moment, Zone

DAY = timedelta(days=1)
# Past this many months, it is simpler to ask for all that there are.
MOST_NAMED_MONTHS = 36


def months_for(first: date | None, last: date | None) -> tuple[Wanted, ...]:
    months = months_between(first, last) if first and last else None
    return (MONTHS,) if months is None or len(months) > MOST_NAMED_MONTHS else months


@dataclass(frozen=True)
class View:
    store: Store
    moment: Moment
    sample: bool
    timezone: str | None
    sample_units: Units

    def load(self, *wanted: Wanted) -> Snapshot:
        if self.sample:
            return Snapshot(wanted, sample_records(Profile().today(self.moment.now, self.timezone), self.sample_units))
        return self.store.load(*wanted)

    def load_recent(self, days_back: int, *wanted: Wanted) -> tuple[Snapshot, date]:
        """Also gives the person's date. Their zone comes with the load, so it takes a day more on each side."""
        utc = self.moment.now.date()
        snapshot = self.load(PROFILE, *months_for(utc - DAY * (days_back + 1), utc + DAY), *wanted)
        return snapshot, profile(snapshot).today(self.moment.now, self.timezone)


async def _view(
    store: CallerStore,
    moment: Now,
    sample: Annotated[bool, Query(description="Read a fictional runner's records instead.")] = False,
    sample_units: Units = "km",
    timezone: Annotated[Zone | None, Query(description="Used until the profile has one.")] = None,
) -> View:
    return View(store, moment, sample, timezone, sample_units)


Viewed = Annotated[View, Depends(_view)]
