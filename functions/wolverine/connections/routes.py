from fastapi import APIRouter

from wolverine.auth.dependencies import CallerStore
from wolverine.connections.garmin import routes as garmin
from wolverine.connections.models import GARMIN, STRAVA
from wolverine.connections.schemas import ConnectionList
from wolverine.connections.service import shown
from wolverine.connections.strava import routes as strava
from wolverine.http.dependencies import AppSettings

router = APIRouter(tags=["connections"])
router.include_router(garmin.router, prefix="/connections")
router.include_router(strava.router, prefix="/connections")


@router.get("/connections")
def list_connections(store: CallerStore, settings: AppSettings) -> ConnectionList:
    """Calls neither service."""
    snapshot = store.load(GARMIN, STRAVA)
    stored = snapshot.get(GARMIN), snapshot.get(STRAVA)
    return ConnectionList(connections=tuple(shown(each, settings) for each in stored))
