"""`wolverine serve --accounts`, as a process."""

import json
import socket
import subprocess
import time
from urllib.parse import urlsplit

import httpx
import pytest

from tests.support.server import COMMAND, Server
from tests.support.supabase import sign_up
from wolverine.accounts.local.stack import running_project
from wolverine.settings import SettingsError

EMAIL = "runner@example.com"


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Running:
    def __init__(self, server, folder):
        self.http = httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False, timeout=60)
        self.project = self.http.get("/status").json()["supabase"]
        self.postgres = (folder / "accounts/postgres/data/postmaster.pid").read_text().split("\n")
        self.ports = [urlsplit(self.project["url"]).port, int(self.postgres[3])]

    def enter(self, path):
        session = sign_up(self.project["url"], self.project["publishable_key"], EMAIL, path)
        self.http.headers["Authorization"] = f"Bearer {session['access_token']}"


def test_accounts_are_kept_between_runs_and_their_processes_end_with_the_server(tmp_path):
    with Server("--accounts", WOLVERINE_DATA_DIR=str(tmp_path)) as server:
        first = Running(server, tmp_path)
        first.enter("signup")
        assert first.http.post("/memory/facts", json={"content": "Likes hills", "category": "goal"}).status_code == 201
        assert first.postgres[5] == "127.0.0.1"
        assert (tmp_path / "accounts/secrets.json").stat().st_mode & 0o077 == 0
        with (
            pytest.raises(SettingsError, match="Another Wolverine"),
            running_project(tmp_path / "accounts", server.url),
        ):
            pass
        server.process.kill()
    deadline = time.monotonic() + 30
    while any(map(listening, first.ports)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(listening, first.ports))

    with Server("--accounts", WOLVERINE_DATA_DIR=str(tmp_path)) as server:
        second = Running(server, tmp_path)
        assert second.project == first.project
        second.enter("token?grant_type=password")
        assert [fact["content"] for fact in second.http.get("/memory/facts").json()["facts"]] == ["Likes hills"]
        policy = second.http.get("/status").headers["Content-Security-Policy"]
        assert f"connect-src 'self' {second.project['url']};" in policy
    assert not any(map(listening, second.ports))
    assert server.process.returncode == 0


def test_the_local_project_gives_nothing_to_a_caller_without_a_token_or_to_another_site(supabase, account):
    account.add("Likes hills")
    key = {"apikey": supabase.project.publishable_key}
    with httpx.Client(base_url=supabase.project.url, trust_env=False) as http:
        assert http.get("/rest/v1/facts", headers=key | account.headers).json()[0]["content"] == "Likes hills"
        assert http.get("/rest/v1/facts").status_code == 401
        assert http.get("/rest/v1/facts", headers=key).status_code == 401
        for foreign in ({"Origin": "https://other.example"}, {"Host": "other.example"}):
            assert http.get("/rest/v1/facts", headers=key | account.headers | foreign).status_code == 403
        for path in ("/", "/_system/config", "/_system/info", "/_system/introspect"):
            assert http.get(path, headers=key).status_code == 404
    assert supabase.rows("select has_table_privilege('anon', 'facts', 'select')") == [(False,)]


def test_damaged_secrets_are_reported_and_left_alone(tmp_path):
    (tmp_path / "secrets.json").write_text(json.dumps({"version": 1}))
    with pytest.raises(SettingsError, match="missing or damaged"), running_project(tmp_path, "http://localhost"):
        pass
    assert json.loads((tmp_path / "secrets.json").read_text()) == {"version": 1}


def test_a_configured_project_and_the_flag_do_not_mix(sign_in):
    result = subprocess.run(
        [COMMAND, "serve", "--accounts", "--port", "0", "--no-browser"], capture_output=True, text=True
    )
    assert (result.returncode, "one or the other" in result.stderr) == (1, True)
