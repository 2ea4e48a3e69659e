"""What the page is told about a connection. No credentials appear here, sealed or not."""

from datetime import date, datetime
from typing import Literal

from pydantic import Field

from wolverine.connections.models import Service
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
