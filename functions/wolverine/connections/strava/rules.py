"""Saving what a call to Strava changed. A code or a refresh token works once, so the call itself is never repeated."""

from hashlib import sha256

from wolverine.connections.models import STRAVA, StravaConnection, not_connected
from wolverine.connections.strava.schemas import StravaOutcome
from wolverine.errors import ConflictError, InvalidError
from wolverine.stores.documents import Changes, Snapshot

REFRESH_NEEDED = "strava_refresh_needed"


def refresh_needed() -> ConflictError:
    return ConflictError(REFRESH_NEEDED, "Strava's access has to be renewed. Refresh the connection, then ask again.")


def expired() -> ConflictError:
    return ConflictError("strava_expired", "Strava has ended this connection. Connect it again.")


def authorization_failed() -> InvalidError:
    return InvalidError(
        "strava_authorization_failed",
        "That answer from Strava is too old, was used already, or is for someone else. Connect again.",
    )


def credentials_of(connection: StravaConnection) -> str:
    if connection.credentials is None:
        raise not_connected("strava")
    return connection.credentials


def digest(sealed: str) -> str:
    return sha256(sealed.encode()).hexdigest()


def apply_outcome(outcome: StravaOutcome, snapshot: Snapshot) -> tuple[Changes, StravaConnection]:
    """After a disconnect, or another tab's refresh, nothing changes."""
    connection = snapshot.get(STRAVA)
    if outcome.credentials and connection.authorization and outcome.based_on == digest(connection.authorization):
        connection = connection.but(
            credentials=outcome.credentials, connected_at=outcome.at, expired=False, authorization=None
        )
    elif connection.credentials and outcome.based_on == digest(connection.credentials):
        connection = connection.but(
            credentials=outcome.credentials or connection.credentials,
            last_used_at=outcome.at if outcome.used else connection.last_used_at,
            expired=outcome.expired,
        )
    return Changes().put(STRAVA, connection), connection
