"""Finds the gentlest plan that gets a runner to the race, trying fewer days and brisker growth only as needed."""

from collections.abc import Iterator
from dataclasses import dataclass

from wolverine.records.units import METRES
from wolverine.training.paces import Paces
from wolverine.training.planner.frame import Frame
from wolverine.training.planner.layout import LaidOutWeek, lead_in, taper_week, training_week
from wolverine.training.planner.limits import Grid
from wolverine.training.planner.outline import NoFitError, WeekOutline, outline
from wolverine.training.request import PlanRequest

MIN_DAYS = 7

# Hard sessions wait until a runner has this much easy running behind them.
QUALITY_FROM_M = 20_000


@dataclass(frozen=True)
class Fit:
    frame: Frame
    weeks: list[LaidOutWeek]


def _peak(frame: Frame, weeks: list[WeekOutline]) -> WeekOutline:
    """With no time to train, the taper is measured from what the runner does now."""
    total = max((week.total for week in weeks), default=frame.grid.up_to(frame.weekly_m))
    long = max((week.long for week in weeks), default=frame.grid.up_to(frame.longest_m))
    return WeekOutline(frame.mondays[0], "build", total, min(long, frame.long_limit))


def _enough(frame: Frame, weeks: list[WeekOutline]) -> bool:
    peak = _peak(frame, weeks)
    longest = frame.grid.metres(peak.long)
    if frame.marathon:
        week_enough = frame.request.run_walk or frame.grid.metres(peak.total) >= frame.event.least_week_m
        return bool(weeks) and longest >= frame.least_long_m and week_enough
    # A runner whose long run is enough already needs no time to grow it.
    return max(longest, frame.longest_m if len(weeks) < 4 else 0) >= frame.least_long_m


def _lay_out(frame: Frame, outlined: list[WeekOutline]) -> list[LaidOutWeek]:
    peak, before = _peak(frame, outlined), list(outlined)
    weeks: list[LaidOutWeek] = []
    for number, week in enumerate(outlined):
        used_to_it = frame.weekly_m >= QUALITY_FROM_M or number >= 2
        weeks.append(training_week(frame, week, used_to_it, weeks[-1] if weeks else None))
    for start in frame.mondays[len(weeks) + frame.has_lead_in :]:
        taper = taper_week(frame, start, before, peak, weeks[-1] if weeks else None)
        before.append(WeekOutline(start, taper.phase, taper.total, max((run.steps for run in taper.runs), default=0)))
        weeks.append(taper)
    if frame.has_lead_in:
        weeks.insert(0, lead_in(frame, weeks[0]))
    return [week for week in weeks if week.runs]


def most_runs(request: PlanRequest) -> int:
    return min(len(request.days), request.baseline.days_per_week + 1)


def frames(request: PlanRequest, paces: Paces | None) -> Iterator[tuple[Frame, list[WeekOutline]]]:
    """Every outline that keeps the limits, best first, whether or not it is enough for the race."""
    assert request.race
    half, tenth = (Grid(METRES[request.units] / parts) for parts in (2, 10))
    ways = [(half, False, False), (half, True, False), (tenth, False, False), (tenth, True, False)]
    ways += [(tenth, True, True)] * (request.start.isoweekday() > 1)
    for runs in range(most_runs(request), 2, -1):
        for grid, brisk, eases_in in ways:
            frame = Frame(request, request.race, paces, runs, grid, brisk, eases_in)
            try:
                yield frame, outline(frame)
            except NoFitError:
                continue


def find(request: PlanRequest, paces: Paces | None) -> Fit | None:
    if not request.race or (request.race.date - request.start).days < MIN_DAYS:
        return None
    for frame, outlined in frames(request, paces):
        if _enough(frame, outlined):
            try:
                return Fit(frame, _lay_out(frame, outlined))
            except NoFitError:
                continue
    return None


def reach_m(request: PlanRequest, paces: Paces | None) -> int:
    """The longest run that any outline gets to, or 0 if there is none."""
    return max((frame.grid.metres(week.long) for frame, weeks in frames(request, paces) for week in weeks), default=0)
