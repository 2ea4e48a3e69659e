"""What to tell the runner: the compromises in a plan, why there is none, and which plans can be made in its place."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import date, timedelta

from wolverine.records.models import LAST_DATE
from wolverine.records.units import distance
from wolverine.training.paces import Paces, paces_from
from wolverine.training.planner import limits, search
from wolverine.training.planner.consistency import is_beginner
from wolverine.training.planner.limits import EVENTS, Event
from wolverine.training.planner.search import Fit
from wolverine.training.request import MAX_WEEKS, RACE_METRES, Alternative, PlanRequest, event_of

STALE_RACE_WEEKS = 12
# Putting a race off for longer than this never turns a refusal into a plan.
_LONGEST_RUNWAY_WEEKS = 52


def paces_for(request: PlanRequest) -> Paces | None:
    recent, race = request.recent_race, request.race
    return paces_from(recent.distance_m, recent.seconds, race.distance_m if race else None) if recent else None


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _event(request: PlanRequest) -> Event:
    assert request.race
    return EVENTS[event_of(request.race.distance_m)]


def _named(event: Event) -> str:
    return event.name if event.name[0].isdigit() else event.name.lower()


def pace_notices(request: PlanRequest) -> Iterator[str]:
    if not request.recent_race:
        yield "With no recent race to go by, sessions give an effort and not a pace."
        if request.max_minutes or request.max_long_minutes:
            pace = "7:30/km" if request.units == "km" else "12:04/mi"
            yield f"Your time limits were turned into distances at a cautious {pace}."
    elif request.start - request.recent_race.date > timedelta(weeks=STALE_RACE_WEEKS):
        yield (
            f"Your paces come from a race on {long_date(request.recent_race.date)}, more than {STALE_RACE_WEEKS} weeks "
            "old. If they feel wrong, go by effort, or make a new plan after a newer race."
        )


def day_notices(request: PlanRequest, runs: int) -> Iterator[str]:
    chosen, now = len(request.days), request.baseline.days_per_week
    if runs < chosen and runs >= now + 1:
        yield f"You run {now} days a week now, so the plan runs on {runs} of your {chosen} days: one more at most."
    elif runs < chosen:
        yield (
            f"The plan runs on {runs} of your {chosen} days. On more, your distance would be spread too thin to hold "
            "the long runs that you need."
        )


def _uses_allowance(fit: Fit) -> bool:
    longest = [fit.frame.grid.metres(max(run.steps for run in week.runs)) for week in fit.weeks]
    return any(
        metres > limits.GROWTH * max(longest[max(0, number - 3) : number] + [fit.frame.longest_m] * (number < 2))
        for number, metres in enumerate(longest)
    )


def notices(fit: Fit) -> Iterator[str]:
    frame, request = fit.frame, fit.frame.request
    runs = [run for week in fit.weeks for run in week.runs]
    lengths = [frame.grid.metres(run.steps) for run in runs]
    yield from day_notices(request, frame.runs)
    if any(len(week.runs) < frame.runs for week in fit.weeks if week.phase in ("base", "build")):
        yield "The smallest weeks leave out a day or two, so that no run is too short to be worth changing for."
    if frame.runs == 3 and any(run.kind == "easy" and frame.grid.metres(run.steps) > 16_000 for run in runs):
        yield "On three days, one midweek run has to be long too. A fourth day would make the big weeks easier."
    if request.run_walk:
        yield "This is a run-walk plan. It aims to get you to the finish, with walk breaks from the first minutes."
    if not frame.training_mondays:
        yield "The race is close, so this plan is only the taper. It relies on the training that you have done."
    elif frame.brisk or (frame.marathon and max(lengths) < 29_000 and frame.long_limit > frame.grid.up_to(29_000)):
        yield (
            f"The longest run is {distance(max(lengths), request.units)}, with no weeks or distance to spare. "
            "That is enough to finish; if you lose more than a week, plan for a slower day or a later race."
        )
    if frame.marathon and max(run.steps for run in runs) == frame.long_limit < frame.grid.up_to(limits.MAX_LONG_M):
        yield "The longest run is set by time: three and a half hours at your easy pace, or your own limit."
    if _uses_allowance(fit):
        yield (
            f"Under {distance(limits.SHORT_RUN_M, request.units, 0)}, a run may be up to "
            f"{distance(1_000, request.units)} longer than your recent longest, although that is more than 10%."
        )
    if sum(week.phase == "base" for week in fit.weeks) >= 3:
        yield "You have time to spare, so the plan holds steady in a base phase before it builds."
    if not request.run_walk and not any(run.kind == "quality" for run in runs):
        yield "There are no hard sessions: one needs an easy day on each side, and more weekly distance."
    if any(frame.days_left(run.date) == 1 and frame.grid.metres(run.steps) > 6_000 for run in runs):
        yield "Your days put a longer run on the eve of the race. If you can, move it earlier in that week."
    yield from pace_notices(request)


def _with_race(request: PlanRequest, **changes: object) -> PlanRequest:
    assert request.race
    return request.but(race=request.race.but(**changes))


def _works(request: PlanRequest) -> bool:
    return not is_beginner(request) and search.find(request, paces_for(request)) is not None


def _earliest_race(request: PlanRequest) -> PlanRequest | None:
    """The same race on the same weekday, as few weeks later as will do."""
    assert request.race
    first = request.race.date
    last = min(request.start + timedelta(weeks=MAX_WEEKS), LAST_DATE)
    later = [first + timedelta(weeks=weeks) for weeks in range(1, _LONGEST_RUNWAY_WEEKS)]
    options = [_with_race(request, date=day, name="") for day in later if day <= last]
    if not options or not _works(options[-1]):
        return None
    # A week more can bring a cutback with it and no gain, so the few before the one that bisection finds are tried too.
    found = bisect_left(options, True, key=_works)
    return next(option for option in options[max(0, found - 3) :] if _works(option))


def alternatives(request: PlanRequest) -> Iterator[Alternative]:
    assert request.race
    unlimited = request.but(max_minutes=None, max_long_minutes=None)
    if unlimited != request and _works(unlimited):
        yield Alternative(kind="more_time", message="The same race, without your time limits", request=unlimited)
    if (later := _earliest_race(request)) and later.race:
        message = f"A {_named(_event(request))} on {long_date(later.race.date)} or later"
        yield Alternative(kind="later_race", message=message, request=later)
    for name, metres in reversed(RACE_METRES.items()):
        shorter = _with_race(request, distance_m=metres, name="")
        if metres < request.race.distance_m * 0.9 and _works(shorter):
            message = f"A {_named(EVENTS[name])} on the same date"
            yield Alternative(kind="shorter_race", message=message, request=shorter)
            break
    if not request.run_walk and _works(walked := request.but(run_walk=True)):
        yield Alternative(kind="run_walk", message="The same race as a run-walk, aiming to finish", request=walked)
    message = "Four weeks of steady running first, then plan again"
    yield Alternative(kind="consistency", message=message, request=request.but(race=None))


def refusal(request: PlanRequest, offered: tuple[Alternative, ...]) -> str:
    assert request.race
    event, units, kinds = _event(request), request.units, {each.kind for each in offered}
    days = (request.race.date - request.start).days
    if is_beginner(request):
        return "A race plan builds on running at least twice a week. Start with the four-week block, then plan again."
    if days < search.MIN_DAYS:
        return "The race is less than a week away, which is too little time for a plan. Rest, jog a little, enjoy it."
    if "more_time" in kinds:
        return f"Your time limits leave too little room for the running that a {_named(event)} plan needs."
    reach = search.reach_m(request, paces_for(request))
    needed = event.run_walk_long_m if request.run_walk else event.least_long_m
    if "later_race" in kinds:
        weeks = round(days / 7)
        short = (
            f"Growing safely, your long run would reach {distance(reach, units)}, and it needs to reach "
            f"{distance(needed, units)}."
            if 0 < reach < needed
            else "There is no room to build up to it and then taper."
        )
        return f"{weeks} week{'s are' if weeks != 1 else ' is'} too little time for a {_named(event)}. {short}"
    if reach:
        return (
            f"At your pace and within your time limits, a long run can reach {distance(reach, units)}. "
            f"A {_named(event)} needs {distance(needed, units)}."
        )
    return (
        f"Your {distance(request.baseline.weekly_km * 1_000, units)} a week does not fit into "
        f"{search.most_runs(request)} runs of the length that you are used to. Choose more days, or check the baseline."
    )
