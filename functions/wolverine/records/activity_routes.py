from typing import Annotated

from fastapi import APIRouter, Query

from wolverine.auth.dependencies import CallerStore
from wolverine.http.dependencies import Now
from wolverine.records import listing, rules, saving, weeks
from wolverine.records.documents import MONTHS, TOTALS
from wolverine.records.models import FIRST_DATE, LAST_DATE, Date, RecordSource, Sport
from wolverine.records.reading import between
from wolverine.records.schemas import ActivityEdit, ActivityList, NewActivity, OneActivity, WeekList
from wolverine.records.viewing import Viewed, months_for
from wolverine.values import Id, Search

MAX_WEEKS = 1_100
router = APIRouter(prefix="/activities", tags=["records"])


@router.get("")
def list_activities(
    view: Viewed,
    first: Date | None = None,
    last: Date | None = None,
    sport: Sport | None = None,
    source: RecordSource | None = None,
    q: Annotated[Search, Query()] = "",
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int | None, Query(ge=1)] = None,
) -> ActivityList:
    """Latest first. Without `limit`, all that match. `q` looks in the names."""
    if limit and not (first or last or source or q):
        recent, _ = view.load_recent(listing.RECENT_DAYS, TOTALS)
        if page := listing.from_recent(recent, sport, offset, limit):
            return page
    records = between(view.load(*months_for(first, last)), first or FIRST_DATE, last or LAST_DATE)
    words = q.casefold().split()
    matching = [
        each
        for each in reversed(records.activities)
        if sport in (None, each.sport)
        and source in (None, each.source)
        and all(word in each.name.casefold() for word in words)
    ]
    return ActivityList(activities=tuple(matching[offset:][:limit]), matching=weeks.volume(matching))


@router.get("/weeks")
def list_weeks(view: Viewed, sport: Sport = "run", count: Annotated[int, Query(ge=1, le=MAX_WEEKS)] = 12) -> WeekList:
    """Oldest first, ending with this week."""
    snapshot, today = view.load_recent(count * 7)
    first = weeks.monday_of(today) - weeks.WEEK * (count - 1)
    activities = [each for each in between(snapshot, first, today).activities if each.sport == sport]
    return WeekList(weeks=weeks.weekly(activities, first, count))


@router.post("", status_code=201)
def log_activity(body: NewActivity, store: CallerStore, moment: Now) -> OneActivity:
    snapshot = store.load(*saving.needed_to_add(body.date))
    changes, activity = rules.log_activity(snapshot, body, moment)
    store.commit(snapshot, changes)
    return OneActivity(activity=activity)


@router.get("/{activity_id}")
def read_activity(activity_id: Id, view: Viewed) -> OneActivity:
    return OneActivity(activity=rules.require_activity(view.load(MONTHS), activity_id))


@router.patch("/{activity_id}")
def correct_activity(activity_id: Id, body: ActivityEdit, store: CallerStore, moment: Now) -> OneActivity:
    """Only for a manual activity, which keeps its id. Nothing else changes with it."""
    snapshot = store.load(*saving.NEEDED_TO_REMOVE)
    changes, activity = rules.correct_activity(snapshot, activity_id, body.fields(), body.if_updated_at, moment)
    store.commit(snapshot, changes)
    return OneActivity(activity=activity)


@router.delete("/{activity_id}", status_code=204)
def remove_activity(activity_id: Id, store: CallerStore) -> None:
    snapshot = store.load(*saving.NEEDED_TO_REMOVE)
    store.commit(snapshot, rules.remove_activity(snapshot, activity_id))
