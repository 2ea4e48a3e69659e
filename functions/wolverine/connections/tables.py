"""Where an account's connections lie in Supabase."""

from wolverine.connections.models import GARMIN, STRAVA
from wolverine.stores.supabase.layout import Layout, Table

LAYOUTS = (
    Layout(GARMIN, Table("garmin_connections", spread={"sync": "sync_"})),
    Layout(STRAVA, Table("strava_connections", rename={"authorization": "pending_authorization"})),
)
