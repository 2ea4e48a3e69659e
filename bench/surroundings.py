"""What several benchmarks put around the app: a model that answers at once, accounts, and a memory to restore."""

import json
import threading
from collections.abc import Iterable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import httpx

from wolverine.accounts.local.stack import LocalProject


class _Echo(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        choice = {"message": {"content": f"You said: {request['messages'][-1]['content']}"}, "finish_reason": "stop"}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *_: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


def scripted_model() -> str:
    """Starts a model that repeats the last message, and gives its base URL."""
    server = _Server(("127.0.0.1", 0), _Echo)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/v1"


def sign_up(project: LocalProject, name: str = "runner") -> dict[str, Any]:
    """A new account's session."""
    person = {"email": f"{name}@example.com", "password": "only for this run"}
    headers = {"apikey": project.publishable_key}
    response = httpx.post(f"{project.url}/auth/v1/signup", json=person, headers=headers, trust_env=False, timeout=60)
    return dict(response.raise_for_status().json())


def backup_of(texts: Iterable[str], category: str) -> dict[str, Any]:
    when = dict.fromkeys(("created_at", "updated_at"), "2026-01-01T00:00:00Z")
    facts = [{"id": str(n), "content": text, "category": category, **when} for n, text in enumerate(texts)]
    return {"format": "wolverine.backup", "version": 1, "exported_at": when["created_at"], "facts": facts}
