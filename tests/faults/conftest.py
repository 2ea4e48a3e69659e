from tests.connections.conftest import garmin, on_loopback, stand_ins, strava  # noqa: F401
