"""The first page of activities from recent months and the monthly totals, without reading a long history."""

from wolverine.records.documents import TOTALS
from wolverine.records.models import Sport
from wolverine.records.reading import between
from wolverine.records.schemas import ActivityList, Volume
from wolverine.stores.documents import Snapshot

RECENT_DAYS = 180


def from_recent(snapshot: Snapshot, sport: Sport | None, offset: int, limit: int) -> ActivityList | None:
    """None when the loaded months do not settle the answer, or the totals do not agree with them."""
    recent = [each for each in reversed(between(snapshot).activities) if sport in (None, each.sport)]
    totals = [
        (month.last, total)
        for month in snapshot.get(TOTALS).months
        for total in month.sports
        if sport in (None, total.sport)
    ]
    since = sum(total.count for last, total in totals if recent and last >= recent[-1].date)
    everything = sum(total.count for _, total in totals)
    if TOTALS.key not in snapshot.found or since != len(recent) or len(recent) < min(offset + limit, everything):
        return None
    matching = Volume(
        count=everything,
        distance_m=sum(total.distance_m for _, total in totals) or None,
        duration_s=sum(total.duration_s for _, total in totals) or None,
    )
    return ActivityList(activities=tuple(recent[offset:][:limit]), matching=matching)
