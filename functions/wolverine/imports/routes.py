import threading
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from pydantic import Field

from wolverine.auth.dependencies import CallerStore
from wolverine.http.dependencies import Now
from wolverine.imports.models import DateOrder, ImportPreview, Told
from wolverine.records import batches
from wolverine.records.documents import IMPORTS
from wolverine.records.models import Day, FoundActivity, Import, Name, Units
from wolverine.records.saving import MAX_ACTIVITIES
from wolverine.values import Frozen, Id, Input, Zone

MAX_DAYS = 50_000
router = APIRouter(prefix="/imports", tags=["imports"])
# A small upload can unpack to hundreds of megabytes, and threads would not read two any sooner.
_ONE_AT_A_TIME = threading.Lock()


class Batch(Input):
    """What one or more previews found."""

    activities: Annotated[tuple[FoundActivity, ...], Field(max_length=MAX_ACTIVITIES)] = ()
    days: Annotated[tuple[Day, ...], Field(max_length=MAX_DAYS)] = ()
    formats: Annotated[tuple[Name, ...], Field(max_length=20)] = ()


class ImportList(Frozen):
    imports: tuple[Import, ...]


@router.post("/preview")
def preview_import(
    file: UploadFile,
    moment: Now,
    unit: Annotated[Units | None, Form()] = None,
    timezone: Annotated[Zone | None, Form(description="For files whose times are in UTC.")] = None,
    date_order: Annotated[DateOrder | None, Form()] = None,
    year: Annotated[int | None, Form(ge=1980, le=2100, description="Of the latest date, where they have none.")] = None,
) -> ImportPreview:
    """Reads one file of any kind, archives included. It needs no store and saves nothing."""
    from wolverine.imports.reading import preview

    told = Told(unit=unit, timezone=timezone, date_order=date_order, year=year)
    with _ONE_AT_A_TIME:
        return preview(file.filename or "", file.file.read(), told, moment.now.date())


@router.get("")
def list_imports(store: CallerStore) -> ImportList:
    """Latest first."""
    return ImportList(imports=store.load(IMPORTS).get(IMPORTS).imports[::-1])


@router.post("")
def save_import(body: Batch, store: CallerStore, moment: Now, dry_run: bool = False) -> batches.Added:
    """Saves all that is new, or nothing. With `dry_run` it only says what is new and what is there already."""
    snapshot = store.load(*batches.NEEDED)
    changes, added = batches.add_batch(snapshot, body.activities, body.days, moment, formats=body.formats)
    if dry_run:
        return added.but(import_id=None)
    store.commit(snapshot, changes)
    return added


@router.delete("/{import_id}", status_code=204)
def undo_import(import_id: Id, store: CallerStore) -> None:
    snapshot = store.load(*batches.NEEDED)
    store.commit(snapshot, batches.undo(snapshot, import_id))
