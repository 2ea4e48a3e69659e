import math

from anyio import from_thread
from fastapi import APIRouter

from wolverine.auth.dependencies import CallerStore
from wolverine.connections.availability import patience, require_available
from wolverine.connections.garmin import rules
from wolverine.connections.garmin.schemas import GarminKey, SyncProblem, SyncRequest, SyncStep
from wolverine.connections.models import GARMIN, GarminConnection, not_connected
from wolverine.connections.schemas import Disconnected, OneConnection
from wolverine.connections.service import shown
from wolverine.connections.vault import CallerVault
from wolverine.errors import WolverineError
from wolverine.http.dependencies import AppSettings, Now
from wolverine.records import batches
from wolverine.records.documents import PROFILE
from wolverine.records.reading import profile
from wolverine.stores.documents import Changes, Snapshot

router = APIRouter(prefix="/garmin")

RECORDS_STAY = (
    "Garmin is disconnected and the key is deleted here. The records that it brought are kept. "
    "The key itself works until you delete it in Garmin Connect."
)


@router.put("")
def connect_garmin(
    body: GarminKey, store: CallerStore, vault: CallerVault, settings: AppSettings, moment: Now
) -> OneConnection:
    """Checks the key with Garmin and keeps it sealed, in place of any earlier one. Nothing is fetched yet."""
    from wolverine.connections.garmin.client import check_key

    key = body.api_key.get_secret_value()
    require_available(settings, "garmin")
    snapshot = store.load(GARMIN)
    from_thread.run(check_key, settings.garmin_base_url, key, moment.now, patience(settings))
    connection = rules.with_key(snapshot.get(GARMIN), vault.seal("garmin", key), moment.now)
    store.commit(snapshot, Changes().put(GARMIN, connection))
    return OneConnection(connection=shown(connection, settings))


@router.post("/sync")
def sync_garmin(
    store: CallerStore, vault: CallerVault, settings: AppSettings, moment: Now, body: SyncRequest | None = None
) -> SyncStep:
    """One step of up to 112 days, newest first. It starts a sync, or carries on with the one in progress.

    Whatever goes wrong at Garmin is a `problem` in a 200, because the step may still have saved something.
    """
    from wolverine.connections.garmin.client import fetch
    from wolverine.connections.garmin.reading import Window
    from wolverine.connections.outbound import busy

    body = body or SyncRequest()
    require_available(settings, "garmin")
    snapshot = store.load(GARMIN, PROFILE, *batches.NEEDED)
    stored = snapshot.get(GARMIN)
    if stored.credentials is None:
        raise not_connected("garmin")
    sync = rules.planned(snapshot, body.since, profile(snapshot).today(moment.now, body.timezone), again=body.again)
    windows: list[Window]
    problem: WolverineError | None
    if stored.retry_at and stored.retry_at > moment.now:
        windows, problem = [], busy("garmin", math.ceil((stored.retry_at - moment.now).total_seconds()))
    else:
        key = vault.open("garmin", stored.credentials)
        spans = rules.next_windows(sync)
        windows, problem = from_thread.run(fetch, settings.garmin_base_url, key, spans, moment.now, patience(settings))
    changes, connection, added = rules.save_step(snapshot, sync, windows, problem, moment)
    store.commit(snapshot, changes)
    return SyncStep(
        connection=shown(connection, settings),
        done=not connection.sync.pending,
        activities=added.activities,
        days=added.days,
        duplicates=len(added.duplicates),
        skipped=sum(window.skipped for window in windows),
        problem=SyncProblem(code=problem.code, message=problem.message, **problem.details) if problem else None,
    )


@router.delete("")
def disconnect_garmin(store: CallerStore, settings: AppSettings) -> Disconnected:
    """Deletes the key and the sync's progress. Records stay. Garmin has no call that revokes a key."""
    store.commit(Snapshot((), {}), Changes().remove(GARMIN))
    return Disconnected(connection=shown(GarminConnection(), settings), revoked=False, message=RECORDS_STAY)
