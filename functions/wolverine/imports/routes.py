from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from wolverine.dependencies import CallerStore, Now
from wolverine.records import batches
from wolverine.records.documents import IMPORTS
from wolverine.records.models import Day, FoundActivity, Import, Name
from wolverine.records.saving import MAX_ACTIVITIES
from wolverine.values import Frozen, Id, Input

MAX_DAYS = 50_000
router = APIRouter(prefix="/imports", tags=["imports"])


class Batch(Input):
    """What one or more previews found."""

    activities: Annotated[tuple[FoundActivity, ...], Field(max_length=MAX_ACTIVITIES)] = ()
    days: Annotated[tuple[Day, ...], Field(max_length=MAX_DAYS)] = ()
    formats: Annotated[tuple[Name, ...], Field(max_length=20)] = ()


class ImportList(Frozen):
    imports: tuple[Import, ...]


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
