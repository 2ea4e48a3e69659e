import pytest

from tests.support.garmin import GarminServer
from tests.support.strava import StravaServer


@pytest.fixture(scope="session")
def stand_ins():
    servers = GarminServer(), StravaServer()
    yield servers
    for server in servers:
        server.close()


@pytest.fixture(autouse=True)
def on_loopback(shared_app, stand_ins, tmp_path, monkeypatch):
    """No test here can reach Garmin or Strava, or the developer's own key file."""
    garmin, strava = stand_ins
    garmin.reset()
    strava.reset()
    for name, value in {**garmin.environment, **strava.environment, "WOLVERINE_DATA_DIR": str(tmp_path)}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(shared_app, "base_url", "http://localhost")  # OAuth returns only to HTTPS or to this computer.


@pytest.fixture
def garmin(stand_ins):
    return stand_ins[0]


@pytest.fixture
def strava(stand_ins):
    return stand_ins[1]
