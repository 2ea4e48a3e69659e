"""One attempt at a plan: the request, with the choices that the planner may vary to make it fit."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from wolverine.training.models import monday
from wolverine.training.paces import Paces
from wolverine.training.planner import limits
from wolverine.training.planner.days import spread
from wolverine.training.planner.limits import EVENTS, Event, Grid
from wolverine.training.request import PlanRequest, Race, event_of


@dataclass(frozen=True)
class Frame:
    request: PlanRequest
    race: Race
    paces: Paces | None
    runs: int
    grid: Grid
    brisk: bool  # Grows as fast as the limits allow, from the first week.
    eases_in: bool = False  # Takes a first week that begins after Monday as a lead-in, even if it has all its days.

    @cached_property
    def event(self) -> Event:
        return EVENTS[event_of(self.race.distance_m)]

    @property
    def marathon(self) -> bool:
        return self.event is EVENTS["marathon"]

    @property
    def short_race(self) -> bool:
        return self.event in (EVENTS["5k"], EVENTS["10k"])

    @cached_property
    def days(self) -> tuple[int, ...]:
        return spread(self.request.days, self.request.long_day, self.runs)

    @property
    def weekly_m(self) -> float:
        return self.request.baseline.weekly_km * 1_000

    @property
    def longest_m(self) -> float:
        return self.request.baseline.longest_km * 1_000

    @cached_property
    def mondays(self) -> list[date]:
        """Up to the last taper week. For a race on a Monday, that is the week before."""
        first, last = monday(self.request.start), monday(self.race.date - timedelta(1))
        return [first + timedelta(weeks=week) for week in range((last - first).days // 7 + 1)]

    @property
    def has_lead_in(self) -> bool:
        """Whether the plan starts too late in its first week to use all of its days."""
        late = self.eases_in or self.days[0] < self.request.start.isoweekday()
        return late and len(self.mondays) > len(self.event.taper)

    @cached_property
    def training_mondays(self) -> list[date]:
        return self.mondays[self.has_lead_in : -len(self.event.taper)]

    def long_date(self, week: date) -> date:
        return week + timedelta(self.request.long_day - 1)

    def days_left(self, day: date) -> int:
        return (self.race.date - day).days

    @property
    def least_long_m(self) -> int:
        return self.event.run_walk_long_m if self.request.run_walk else self.event.least_long_m

    def _distance_in(self, seconds: float) -> float:
        return seconds / (self.paces.easy.slow if self.paces else limits.CAUTIOUS_PACE) * 1_000

    @cached_property
    def long_limit(self) -> int:
        metres = float(limits.MAX_LONG_M)
        if self.paces:
            # A slower runner gets the least that the race needs if that fits the time at a brisker easy pace.
            needed = self.grid.metres(self.grid.over(self.least_long_m - 10))
            fits = needed / 1_000 * self.paces.easy.fast <= limits.MAX_LONG_S
            metres = min(metres, max(self._distance_in(limits.MAX_LONG_S), needed + 1 if fits else 0))
        if self.request.max_long_minutes:
            metres = min(metres, self._distance_in(self.request.max_long_minutes * 60))
        return self.grid.up_to(metres)

    @cached_property
    def other_limit(self) -> int:
        minutes = self.request.max_minutes
        metres = min(limits.MAX_OTHER_RUN_M, self._distance_in(minutes * 60)) if minutes else limits.MAX_OTHER_RUN_M
        return self.grid.up_to(metres)

    def near_race_limit(self, day: date, *, firm: bool = True) -> int:
        """Before a marathon the limit is firm. Before other races it is a wish, which a big week may outweigh."""
        near = self.days_left(day) <= limits.LAST_DAYS and (self.marathon or not firm)
        return min(self.long_limit, self.grid.up_to(limits.LAST_DAYS_RUN_M)) if near else self.long_limit

    def capacity(self, long: int) -> int:
        """The most that a week can hold when no other run is longer than the long one."""
        return long + (self.runs - 1) * min(long, self.other_limit)

    @property
    def natural_ratio(self) -> float:
        """A week's distance over its long run, when easy runs are 0.7 of that and a fifth is the hard session."""
        ratio = (1 + 0.7 * (self.runs - 2)) / (1 - limits.QUALITY_SHARE)
        return max(ratio, 2.4) if self.short_race else ratio  # A short race has no use for so dominant a long run.
