"""Adding activities and days from a file or a service, without duplicates, and taking them out again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from pydantic import Field

from wolverine.errors import NotFoundError, TooLargeError
from wolverine.records import saving
from wolverine.records.documents import IMPORTS, MONTHS
from wolverine.records.duplicates import Known
from wolverine.records.models import MEASURES, Activity, CheckIn, Day, DayPart, FoundActivity, Import
from wolverine.stores.documents import Changes, Snapshot
from wolverine.values import Frozen, Moment

MAX_IMPORTS = 5_000
NEEDED = (*saving.NEEDED_TO_REMOVE, IMPORTS)


class Added(Frozen):
    activities: int
    days: int = Field(description="Dates that gained a measurement.")
    duplicates: tuple[int, ...] = Field(description="Positions of the activities that are there already, or repeat.")
    known_days: int = Field(description="Dates that had every measurement already.")
    first: date | None
    last: date | None
    import_id: str | None = Field(description="What to undo. Null when there was nothing new.")


def _new_parts(stored: Iterable[DayPart], days: Sequence[Day], import_id: str) -> list[DayPart]:
    """For each date with a measurement that no import has given before, this import's whole part."""
    parts: defaultdict[date, list[DayPart]] = defaultdict(list)
    for part in stored:
        parts[part.date].append(part)
    arriving: dict[date, dict[str, object]] = {}
    for day in days:
        arriving.setdefault(day.date, {}).update(day.model_dump(exclude_none=True))
    new = []
    for when, given in arriving.items():
        fresh = {
            name: given[name]
            for name in MEASURES
            if name in given and all(getattr(part, name) != given[name] for part in parts[when])
        }
        if fresh:
            own = next((part.model_dump() for part in parts[when] if part.import_id == import_id), {})
            new.append(DayPart(**own | fresh | {"date": when, "source": given["source"], "import_id": import_id}))
    return new


def _logged(snapshot: Snapshot, entry: Import, days_again: int) -> tuple[Import, ...]:
    imports = snapshot.get(IMPORTS).imports
    if before := next((each for each in imports if each.id == entry.id), None):
        entry = entry.but(
            activities=before.activities + entry.activities,
            days=before.days + entry.days - days_again,
            first=min(before.first, entry.first),
            last=max(before.last, entry.last),
        )
    elif len(imports) >= MAX_IMPORTS:
        raise TooLargeError("records_full", f"There is room for {MAX_IMPORTS:,} imports. Nothing was saved.")
    return (*(each for each in imports if each is not before), entry)


def add_batch(
    snapshot: Snapshot,
    activities: Sequence[FoundActivity],
    days: Sequence[Day],
    moment: Moment,
    *,
    formats: Sequence[str] = (),
    import_id: str | None = None,
) -> tuple[Changes, Added]:
    """Load `NEEDED`. Batches that share an `import_id`, as the steps of a sync do, are listed and undone as one."""
    import_id = import_id or moment.new_id()
    months = snapshot.members(MONTHS).values()
    known = Known(activity for month in months for activity in month.activities)
    new, duplicates = [], []
    for position, found in enumerate(activities):
        if found in known:
            duplicates.append(position)
        else:
            known.add(found)
            new.append(Activity(**dict(found), id=moment.new_id(), import_id=import_id))
    stored = [part for month in months for part in month.days]
    parts = _new_parts(stored, days, import_id)
    dates = [each.date for kind in (new, parts) for each in kind]
    added = Added(
        activities=len(new),
        days=len(parts),
        duplicates=tuple(duplicates),
        known_days=len({day.date for day in days}) - len(parts),
        first=min(dates, default=None),
        last=max(dates, default=None),
        import_id=import_id if dates else None,
    )
    if not dates:
        return Changes(), added
    again = {part.date for part in parts} & {part.date for part in stored if part.import_id == import_id}
    changes = saving.change(
        snapshot,
        add=(*new, *parts),
        drop=lambda old: isinstance(old, DayPart) and old.import_id == import_id and old.date in again,
    )
    counts = added.model_dump(include={"activities", "days", "first", "last"})
    entry = Import(id=import_id, at=moment.now, formats=tuple(formats), **counts)
    return changes.put(IMPORTS, snapshot.get(IMPORTS).but(imports=_logged(snapshot, entry, len(again)))), added


def undo(snapshot: Snapshot, import_id: str) -> Changes:
    """Removes what the import added. A measurement that it had replaced shows again."""
    log = snapshot.get(IMPORTS)
    kept = tuple(each for each in log.imports if each.id != import_id)
    if len(kept) == len(log.imports):
        raise NotFoundError("unknown_import", "That import is not in the list. It may have been undone already.")
    changes = saving.change(snapshot, drop=lambda old: not isinstance(old, CheckIn) and old.import_id == import_id)
    return changes.put(IMPORTS, log.but(imports=kept))
