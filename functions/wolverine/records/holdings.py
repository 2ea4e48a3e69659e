"""How many records a person has."""

from wolverine.records.documents import TOTALS
from wolverine.records.schemas import Holdings
from wolverine.records.tallies import added_up
from wolverine.stores.documents import Snapshot


def holdings(snapshot: Snapshot) -> Holdings:
    whole = added_up(snapshot.get(TOTALS).months)
    if whole is None:
        return Holdings()
    counts = whole.model_dump(include={"check_ins", "days", "first", "last"})
    return Holdings(activities=sum(sport.count for sport in whole.sports), **counts)
