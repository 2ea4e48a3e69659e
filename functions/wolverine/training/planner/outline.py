"""Each training week's distance and long run, before the taper. Distances are in steps of the frame's grid."""

import math
from dataclasses import dataclass
from datetime import date

from wolverine.training.models import Phase
from wolverine.training.planner import limits
from wolverine.training.planner.frame import Frame

# Growth per build week when there is time to spare.
UNHURRIED = 1.06
# Past these, more distance on so few days would make every run a long one.
_WEEK_BY_RUNS_M = {3: 60_000, 4: 76_000, 5: 100_000, 6: 130_000}
_STEP_BACK_FROM_M = 27_000


@dataclass(frozen=True)
class WeekOutline:
    start: date
    phase: Phase
    total: int
    long: int


class NoFitError(Exception):
    """The limits leave no room for some week of this frame."""


def _builds(frame: Frame) -> list[bool]:
    """True for a build week and false for a cutback: at most three builds in a row, and builds before the taper."""
    count = len(frame.training_mondays)
    if frame.brisk and frame.marathon and count and count % 4 == 0 and not _can_peak(frame, count - 1):
        return [True, True, True, False] * (count // 4)  # The last week is too late to peak in, so it rests instead.
    # Before a short race early in the week, race week is too little of a taper.
    eases_off = frame.short_race and frame.race.date.isoweekday() in (2, 3, 4) and count > 1
    count -= eases_off
    cutbacks = (count + (frame.has_lead_in and not frame.brisk and count > 8)) // 4
    size, longer = divmod(count - cutbacks, cutbacks + 1)
    blocks = [2, 1] if count == 4 else [size] * (cutbacks + 1 - longer) + [size + 1] * longer
    return [build for block in blocks for build in [True] * block + [False]][: count + eases_off]


def _can_peak(frame: Frame, week: int) -> bool:
    days_left = frame.days_left(frame.long_date(frame.training_mondays[week]))
    return days_left in limits.PEAK_LONG_DAYS if frame.marathon else True


def _targets(frame: Frame) -> tuple[float, float]:
    """The peak week and the longest run to aim for, in metres."""
    event, weekly = frame.event, frame.weekly_m
    week = max(event.usual_week_m, min(weekly * event.week_growth, weekly + 16_000))
    week = max(weekly, min(week, _WEEK_BY_RUNS_M[frame.runs]))
    long = max(event.usual_long_m, min(max(frame.longest_m, week * 0.36), event.most_long_m))
    long = max(long, min(week / frame.natural_ratio, limits.MAX_OTHER_RUN_M))
    long = min(long, frame.grid.metres(frame.long_limit))
    week = max(week, long / (limits.long_share(frame.runs) - 0.01))
    week = min(week, max(limits.PEAK_FACTOR * weekly, limits.PEAK_ALLOWANCE_M))
    return week, min(long, week * limits.long_share(frame.runs))


def _wishes(frame: Frame, builds: int) -> list[tuple[float, float]]:
    """The week and long run wanted in each build week up to the peak. Spare weeks come first, and hold steady."""
    week, long = _targets(frame)
    if frame.brisk:
        return [(week, long)] * builds
    # With few weeks, an unhurried plan aims lower, and starts its long run nearer the top.
    first_week, reach = frame.weekly_m, limits.GROWTH ** (builds - 1)
    long = min(long, max(frame.longest_m, first_week / frame.natural_ratio) * reach)
    week = min(week, max(first_week * UNHURRIED ** (builds - 1), long / (limits.long_share(frame.runs) - 0.01)))
    first_long = min(frame.longest_m, first_week * 0.5, max(long * 0.7, long / UNHURRIED ** (builds - 1)))
    first_long = max(first_long, min(first_week / frame.natural_ratio, long))
    needed = max(math.log(week / first_week), math.log(long / first_long)) / math.log(UNHURRIED)
    rising = max(1, min(builds - 1, max(frame.event.build_weeks - 1, math.ceil(needed))))
    wishes = []
    for index in range(builds):
        step = max(0, index - (builds - 1 - rising))
        # The week reaches its peak a little before the long run does, so that both do not peak at once.
        week_part = min(1, step / max(1, rising - 2))
        wishes.append((first_week + (week - first_week) * week_part, first_long + (long - first_long) * step / rising))
    return wishes


def run_limit(frame: Frame, weeks: list[WeekOutline]) -> int:
    """The longest that a run may be in the week after these. The baseline's longest counts for two weeks."""
    recent = [frame.grid.metres(week.long) for week in weeks[-3:]]
    return frame.grid.under(limits.next_run_limit(max(recent + [frame.longest_m] * (len(weeks) < 2))))


def _week_range(frame: Frame, weeks: list[WeekOutline]) -> tuple[int, int]:
    grid, high = frame.grid, max((week.total for week in weeks), default=0)
    most = grid.under(max(limits.GROWTH * grid.metres(high), grid.metres(high) + limits.WEEK_ALLOWANCE_M + 8))
    # The first week that the plan holds in full is a first week too.
    if len(weeks) <= (frame.request.start.isoweekday() > 1 and not frame.has_lead_in):
        first = grid.under(limits.FIRST_WEEK * frame.weekly_m)
        most = min(most, first) if weeks else first
    peak = grid.up_to(max(limits.PEAK_FACTOR * frame.weekly_m - 8, limits.PEAK_ALLOWANCE_M))
    return max(high, grid.over(limits.WEEK_FLOOR * frame.weekly_m)), min(most, peak)


def _build(frame: Frame, weeks: list[WeekOutline], wish: tuple[float, float], ceiling: int) -> tuple[int, int]:
    grid = frame.grid
    least, most = _week_range(frame, weeks)
    ceiling = min(ceiling, run_limit(frame, weeks))
    if sum(grid.metres(week.long) >= limits.VERY_LONG_M for week in weeks) >= limits.MAX_VERY_LONG_RUNS:
        ceiling = min(ceiling, grid.under(limits.VERY_LONG_M))
    long = min(ceiling, grid.nearest(wish[1]))
    while frame.capacity(long) < least and long < ceiling:
        long += 1
    share = limits.long_share(frame.runs)
    wanted = max(grid.nearest(wish[0]), grid.over(grid.metres(long) / share) if weeks else 0)
    total = max(least, min(wanted, most, frame.capacity(long), math.ceil(long * frame.natural_ratio)))
    long = min(long, grid.share(total, share))
    if not least <= total <= min(most, frame.capacity(long)):
        raise NoFitError
    return total, long


def _cutback(frame: Frame, weeks: list[WeekOutline], last: bool) -> tuple[int, int]:
    grid, high = frame.grid, max(week.total for week in weeks)
    least, usual, most = (share * grid.metres(high) for share in limits.CUTBACK)
    total = grid.under(most) if last else min(max(grid.nearest(usual), grid.over(least)), grid.under(most))
    ceiling = min(weeks[-1].long - 1, grid.share(total, limits.long_share(frame.runs)))
    ceiling = min(ceiling, grid.under(limits.VERY_LONG_M))
    long = min(ceiling, max(round(weeks[-1].long * 0.72), round(total / frame.natural_ratio)))
    while frame.capacity(long) < total and long < ceiling:
        long += 1
    total = min(total, frame.capacity(long))
    if total < grid.over(least):
        raise NoFitError
    return total, long


def _steps_back(frame: Frame, weeks: list[WeekOutline], wishes: list[tuple[float, float]], build: int) -> bool:
    """Whether to put a shorter long run between two very long ones, which needs the next to be within reach."""
    if frame.brisk or frame.runs < 4 or not weeks or build + 1 >= len(wishes) or weeks[-1].phase == "cutback":
        return False
    before = frame.grid.metres(weeks[-1].long)
    within_reach = frame.grid.nearest(wishes[build + 1][1]) <= frame.grid.under(before * limits.GROWTH)
    return before >= _STEP_BACK_FROM_M and within_reach


def outline(frame: Frame) -> list[WeekOutline]:
    grid, builds = frame.grid, _builds(frame)
    if not builds:
        return []
    peaks = [index for index, build in enumerate(builds) if build and _can_peak(frame, index)]
    if not peaks:
        raise NoFitError
    peak = peaks[-1]
    wishes = _wishes(frame, sum(builds[: peak + 1]))
    weeks: list[WeekOutline] = []
    for index, start in enumerate(frame.training_mondays):
        phase: Phase = "build"
        longest, number = max((week.long for week in weeks), default=0), sum(builds[:index])
        ceiling = frame.near_race_limit(frame.long_date(start))
        if not builds[index]:
            phase, (total, long) = "cutback", _cutback(frame, weeks, last=frame.marathon and index == len(builds) - 1)
        elif index > peak:
            wish: tuple[float, float] = (grid.metres(max(week.total for week in weeks)), grid.metres(longest) * 0.8)
            total, long = _build(frame, weeks, wish, min(ceiling, longest - 1))
        else:
            wish = wishes[number]
            if index < peak and frame.marathon:  # The longest run of all is kept for its week.
                ceiling = min(ceiling, grid.up_to(wishes[-1][1]) - 1, grid.up_to(_reachable(frame)) - 1)
            if index < peak and builds[index + 1] and _steps_back(frame, weeks, wishes, number):
                wish = (wish[0], wish[1] * 0.78)
            short = grid.metres(frame.near_race_limit(frame.long_date(start), firm=False))
            total, long = _build(frame, weeks, (wish[0], min(wish[1], short)), ceiling)
            steady = not frame.brisk and number + 1 < len(wishes) and wishes[number + 1] == wishes[0]
            phase = "base" if steady or (number and wish == wishes[0] and not frame.brisk) else "build"
        weeks.append(WeekOutline(start, phase, total, long))
    if frame.marathon and any(week.long >= weeks[peak].long for week in weeks if week is not weeks[peak]):
        raise NoFitError
    return weeks


def _reachable(frame: Frame) -> float:
    """The longest run that the peak week can hold, once both are rounded."""
    grid = frame.grid
    week = grid.up_to(max(limits.PEAK_FACTOR * frame.weekly_m - 8, limits.PEAK_ALLOWANCE_M))
    if frame.request.max_minutes:
        others = (frame.runs - 1) * frame.other_limit
        week = min(week, math.floor(others / (1 - limits.long_share(frame.runs))))
    return grid.metres(grid.share(week, limits.long_share(frame.runs))) + 1
