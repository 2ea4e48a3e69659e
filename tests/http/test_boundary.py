import gzip
import json
import logging
import subprocess

import httpx2
import pytest

from tests.support.server import COMMAND, Server
from wolverine.http.bodies import MAX_BODY_BYTES
from wolverine.memory import facts

JSON = {"Content-Type": "application/json"}
GZIP = JSON | {"Content-Encoding": "gzip"}
CALL = json.dumps({"method": "GET", "path": "/api/v1/memory/facts"}).encode()
MARKER = "zq9marker"


@pytest.mark.parametrize(
    ("method", "path", "content", "headers", "status"),
    [
        ("GET", "/api/v1/nothing", None, {}, 404),
        ("PUT", "/api/v1/status", None, {}, 405),
        ("POST", "/api/v1/local", b"{", JSON, 422),
        ("POST", "/api/v1/local", b"\xff\xfe\xfd", JSON, 400),
        ("POST", "/api/v1/local", b"[" * 100_000, JSON, 400),
        ("POST", "/api/v1/local", CALL, {"Content-Type": "text/plain"}, 422),
        ("POST", "/api/v1/local", b" " * (MAX_BODY_BYTES + 1), JSON, 413),
        ("POST", "/api/v1/local", gzip.compress(b" " * (MAX_BODY_BYTES + 1), 1), GZIP, 413),
        ("POST", "/api/v1/local", gzip.compress(CALL)[:-9], GZIP, 422),
    ],
    ids=range(9),
)
def test_every_refusal_has_the_one_error_shape(http, method, path, content, headers, status):
    response = http.request(method, path, content=content, headers=headers)
    assert (response.status_code, response.json()["error"].keys()) == (status, {"code", "message"})


def test_a_compressed_request_is_read(http):
    assert http.post("/api/v1/local", content=gzip.compress(CALL), headers=GZIP).json()["body"] == {
        "facts": [],
        "expired": [],
    }


def test_replies_carry_a_strict_policy_and_are_not_cached(http):
    headers = http.get("/api/v1/status").headers
    assert headers["cache-control"] == "no-store"
    assert (
        "default-src 'none'" in headers["content-security-policy"]
        and "unsafe" not in headers["content-security-policy"]
    )


def test_a_bug_is_logged_without_what_the_person_wrote(visitor, monkeypatch, caplog):
    def broken(memory, statement, *_):
        raise RuntimeError(statement.content)

    monkeypatch.setattr(facts, "add", broken)
    with caplog.at_level(logging.INFO, "wolverine"):
        reply = visitor.send("POST", "/memory/facts", {"content": MARKER, "category": "goal"})
    assert (reply.status, reply.code) == (500, "internal_error")
    assert "RuntimeError" in caplog.text and MARKER not in caplog.text + str(reply.body)


@pytest.fixture(scope="module")
def server():
    with Server("--verbose") as running:
        yield running


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Host": "localhost.example"}, 403),
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Origin": "http://localhost:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_the_local_server_refuses_other_hosts_and_origins(server, headers, status):
    assert (
        httpx2.post(f"{server.url}/api/v1/local", content=CALL, headers=JSON | headers, timeout=60).status_code
        == status
    )


def test_the_server_starts_without_fetching_a_chat_model_and_logs_no_query(server):
    model = httpx2.get(f"{server.url}/api/v1/status?q={MARKER}", timeout=60).json()["model"]
    assert (
        model.items() >= {"kind": "embedded", "state": "absent", "needs_consent": False}.items()
        and model["download_bytes"]
    )
    httpx2.get(f"{server.url}/SOUL.md")  # By now the first request has been logged.
    assert "read_status 200" in server.log() and MARKER not in server.log()


def test_a_port_in_use_gets_a_plain_message(server):
    result = subprocess.run(
        [COMMAND, "serve", "--no-browser", "--port", str(server.port)], capture_output=True, text=True, timeout=60
    )
    assert (
        result.returncode == 1 and "may be running there already" in result.stderr and "Traceback" not in result.stderr
    )
