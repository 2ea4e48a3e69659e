"""Turns laid-out runs into sessions: what each hard day holds, and where strength goes."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import cycle

from wolverine.training.models import Repeats, Session, Target, Workout
from wolverine.training.planner.days import gap
from wolverine.training.planner.frame import Frame
from wolverine.training.planner.layout import LaidOutWeek, Run
from wolverine.training.planner.limits import EVENTS
from wolverine.training.request import PlanRequest

# The most of a week that may be run at each pace. A finish at race pace comes on top of the hard session.
WORK_SHARE: dict[Workout, float] = {"threshold": 0.10, "intervals": 0.08, "race_pace": 0.13, "fast_finish": 0.10}
STRIDES = Repeats(count=4, distance_m=100, recovery_m=100)
WALK_BREAKS = Repeats(count=1, duration_s=240, recovery_s=60)
STRENGTH = Target(kind="strength", duration_s=25 * 60)
_NO_STRENGTH_DAYS_LEFT = 10


def _shapes(workout: Workout, miles: bool, short_race: bool) -> list[tuple[int, int]]:
    """An effort and the recovery after it, in metres, from the gentlest."""
    unit = 1_609 if miles else 1_000
    if workout == "intervals" or (workout == "race_pace" and short_race):
        return [(400, 200), (600, 300), (800, 400), (1_000, 400)]
    if workout == "threshold":
        return [(unit // 2 if miles else 800, 200), (unit, 200), (2 * unit, 400), (3 * unit, 400)]
    return [(unit, 400), (2 * unit, 500), (3 * unit, 600)]


def _repeats(frame: Frame, workout: Workout, run_m: int, week_m: int, progress: float) -> Repeats:
    """Efforts lengthen as the plan goes on, within the week's share and with room to warm up and cool down."""
    short_race = frame.event in (EVENTS["5k"], EVENTS["10k"])
    share = WORK_SHARE["intervals" if workout == "race_pace" and short_race else workout]
    room = run_m - min(3_000, max(1_600, run_m * 0.36))
    options = []
    for effort, recovery in _shapes(workout, frame.request.units == "mi", short_race):
        count = int(min(week_m * share // effort, (room + recovery) // (effort + recovery), 8))
        if count >= (3 if effort < 1_000 else 2):
            options.append(Repeats(count=count, distance_m=effort, recovery_m=recovery))
    most = max((each.count * (each.distance_m or 0) for each in options), default=0)
    options = [each for each in options if each.count * (each.distance_m or 0) >= most * 0.7]
    if not options:
        return Repeats(count=1, distance_m=max(200, int(min(week_m * share, room)) // 200 * 200))
    return options[min(len(options) - 1, int(progress * len(options)))]


def _rotation(frame: Frame) -> Iterator[Workout]:
    if frame.marathon:
        return cycle(("threshold", "threshold", "intervals", "threshold", "race_pace"))
    if frame.event is EVENTS["half"]:
        return cycle(("threshold", "intervals", "threshold", "race_pace"))
    return cycle(("threshold", "intervals"))


def _finish(frame: Frame, run_m: int, week_m: int) -> Repeats:
    unit = 1_609.344 if frame.request.units == "mi" else 1_000
    metres = min(week_m * WORK_SHARE["fast_finish"], run_m / 3)
    return Repeats(count=1, distance_m=round(metres // unit * unit) or max(100, int(metres // 100 * 100)))


def _targets(frame: Frame, weeks: Sequence[LaidOutWeek]) -> Iterator[tuple[Run, Target]]:
    rotation, longest = _rotation(frame), 0
    for number, week in enumerate(weeks):
        progress, week_m = number / len(weeks), frame.grid.metres(week.total)
        tapering = week.phase in ("taper", "race")
        hard = [run for run in week.runs if run.kind == "quality"]
        easy = [run for run in week.runs if run.kind == "easy" and frame.grid.metres(run.steps) >= 2_500]
        # Strides go on the easy run that is furthest from the long one.
        lively = max(easy, key=lambda run: gap(run.date.isoweekday(), frame.request.long_day), default=None)
        for run in week.runs:
            run_m = frame.grid.metres(run.steps)
            workout: Workout = "steady"
            repeats = None
            if frame.request.run_walk:
                workout, repeats = "run_walk", WALK_BREAKS
            elif run.kind == "quality":
                if tapering:
                    workout = "race_pace"
                elif len(hard) > 1:
                    workout = "intervals" if run is hard[0] else "threshold"
                else:
                    workout = next(rotation) if week.phase == "build" else "threshold"
                repeats = _repeats(frame, workout, run_m, week_m, 0 if week.phase != "build" else progress)
            elif (run.kind == "long" and _finishes_fast(frame, week, run, longest, progress)) or (
                run is lively and tapering and not hard and frame.days_left(run.date) > 1
            ):
                workout, repeats = "fast_finish", _finish(frame, run_m, week_m)
            elif run is lively and week.phase != "lead_in":
                workout, repeats = "strides", STRIDES
            yield run, Target(kind=run.kind, workout=workout, distance_m=run_m, repeats=repeats)
        longest = max([longest, *(run.steps for run in week.runs)])


def _finishes_fast(frame: Frame, week: LaidOutWeek, run: Run, longest: int, progress: float) -> bool:
    """Never on a run that is also a new distance, nor in a week with two hard sessions."""
    long_race = frame.marathon or frame.event is EVENTS["half"]
    hard = sum(each.kind == "quality" for each in week.runs)
    return long_race and week.phase == "build" and progress > 0.4 and run.steps < longest * 0.9 and hard <= 1


def numbered(sessions: Sequence[Session]) -> tuple[Session, ...]:
    ordered = sorted(sessions, key=lambda session: (session.date, not session.is_run))
    return tuple(session.but(id=f"s{number}") for number, session in enumerate(ordered, 1))


def with_strength(request: PlanRequest, runs: Sequence[Session]) -> list[Session]:
    """Up to two a week, on chosen days: free ones first, never on or just before a long run, and never back to back."""
    sessions, by_date = list(runs), {run.date: run for run in runs}
    last = request.race.date - timedelta(_NO_STRENGTH_DAYS_LEFT) if request.race else runs[-1].date
    start = request.start - timedelta(request.start.weekday())
    while request.strength and start <= last:
        days = [start + timedelta(day - 1) for day in request.days if (request.long_day - day) % 7 > 1]
        chosen: list[date] = []
        for day in sorted((day for day in days if request.start <= day <= last), key=lambda day: day in by_date):
            before_hard = (after := by_date.get(day + timedelta(1))) and after.kind == "quality"
            if len(chosen) < 2 and not before_hard and all(gap(day.weekday(), each.weekday()) > 1 for each in chosen):
                chosen.append(day)
        sessions += [Session(id="s", date=day, **dict(STRENGTH)) for day in chosen]
        start += timedelta(7)
    return sessions


def sessions_of(frame: Frame, weeks: Sequence[LaidOutWeek]) -> tuple[Session, ...]:
    runs = [Session(id="s", date=run.date, **dict(target)) for run, target in _targets(frame, weeks)]
    race = Session(id="s", date=frame.race.date, kind="race", distance_m=round(frame.race.distance_m))
    if frame.request.run_walk:
        race = race.but(workout="run_walk", repeats=WALK_BREAKS)
    return numbered(with_strength(frame.request, [*runs, race]))
