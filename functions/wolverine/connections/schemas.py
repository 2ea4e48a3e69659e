"""What the page is told about a connection. No credentials appear here, sealed or not."""

from datetime import date, datetime
from typing import Literal

from pydantic import Field

from wolverine.connections.availability import is_available
from wolverine.connections.models import GarminConnection, Service, StoredConnection, SyncState
from wolverine.settings import Settings
from wolverine.values import Frozen


class SyncProgress(Frozen):
    since: date
    through: date
    total_days: int = Field(description="How many dates the latest sync set out to read.")
    pending_days: int = Field(description="How many of them are left. 0 when it has finished.")


class Connection(Frozen):
    service: Service
    available: bool = Field(description="False when the operator has it turned off.")
    connected: bool
    state: Literal["disconnected", "connected", "expired"] = Field(description="`expired`: connect it again.")
    connected_at: datetime | None
    last_used_at: datetime | None
    sync: SyncProgress | None = Field(description="Garmin only, from its first sync on.")


class ConnectionList(Frozen):
    connections: tuple[Connection, ...]


class OneConnection(Frozen):
    connection: Connection


class Disconnected(OneConnection):
    revoked: bool = Field(description="Whether the service confirmed that the credentials no longer work.")
    message: str


def _progress(sync: SyncState) -> SyncProgress | None:
    if not (sync.since and sync.through):
        return None
    pending = sum(span.days for span in sync.pending)
    return SyncProgress(since=sync.since, through=sync.through, total_days=sync.total_days, pending_days=pending)


def shown(stored: StoredConnection, settings: Settings) -> Connection:
    service: Service = "garmin" if isinstance(stored, GarminConnection) else "strava"
    connected = stored.credentials is not None
    return Connection(
        service=service,
        available=is_available(settings, service),
        connected=connected,
        state="disconnected" if not connected else "expired" if stored.expired else "connected",
        connected_at=stored.connected_at,
        last_used_at=stored.last_used_at,
        sync=_progress(stored.sync) if isinstance(stored, GarminConnection) else None,
    )
