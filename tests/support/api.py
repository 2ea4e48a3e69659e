"""A person using the API, signed out. A signed-in one differs only in `send` and `stored`."""

import json
from dataclasses import dataclass
from typing import Any

API = "/api/v1"


@dataclass
class Reply:
    status: int
    body: Any

    @property
    def code(self):
        return self.body["error"]["code"]


def events(text):
    """A server-sent stream as (name, data) pairs."""
    blocks = [dict(line.split(": ", 1) for line in block.split("\n")) for block in text.strip().split("\n\n")]
    return [(block["event"], json.loads(block["data"])) for block in blocks]


class Person:
    """The calls that scenarios make. Subclasses say how a call travels and where its data ends up."""

    def send(self, method, path, body=None):
        raise NotImplementedError

    def stored(self):
        """Everything that is kept about this person, as text."""
        raise NotImplementedError

    def ok(self, method, path, body=None):
        reply = self.send(method, path, body)
        assert reply.status < 300, reply
        return reply.body

    def get(self, path):
        return self.ok("GET", path)

    def set(self, **settings):
        return self.ok("PATCH", "/memory/settings", settings)

    def add(self, content, category="preference", **more):
        return self.ok("POST", "/memory/facts", {"content": content, "category": category, **more})["fact"]

    def edit(self, fact, **fields):
        return self.ok("PATCH", f"/memory/facts/{fact['id']}", fields)["fact"]

    def forget(self, fact):
        self.ok("DELETE", f"/memory/facts/{fact['id']}")

    def facts(self, query=""):
        return self.get(f"/memory/facts?{query}")["facts"]

    def texts(self, query="status=active"):
        return [fact["content"] for fact in self.facts(query)]

    def history(self, fact):
        return self.get(f"/memory/facts/{fact['id']}/history")["events"]

    def recall(self, message, **more):
        return self.ok("POST", "/memory/recall", {"message": message, **more})

    def learn(self, message, conversation_id="c1", **more):
        return self.ok("POST", "/memory/learn", {"message": message, "conversation_id": conversation_id, **more})

    def proposals(self):
        return self.get("/memory/proposals")["proposals"]

    def accept(self, proposal, **edit):
        return self.ok("POST", f"/memory/proposals/{proposal['id']}/accept", edit or None)

    def chat(self, message, **more):
        return self.ok("POST", "/chat", {"message": message, "consent": True, **more})

    def conversations(self, query=""):
        return self.get(f"/conversations?{query}")["conversations"]


class SignedOut(Person):
    """Keeps documents as the page does, including its check that they did not change during a call."""

    def __init__(self, http, documents=None):
        self.http = http
        self.documents = documents or {}

    def send(self, method, path, body=None):
        call = {"method": method, "path": API + path, "body": body}
        first = None
        while True:
            sent = dict(self.documents)
            response = self.http.post(f"{API}/local", json={**call, "documents": sent})
            assert response.status_code == 200, response.text
            reply = response.json()
            if self.documents == sent or not reply["documents"]:
                break
            first = first or (reply["body"] if reply["retry"] else None)
            call = reply["retry"] or call
        merged = self.documents | reply["documents"]
        self.documents = {key: document for key, document in merged.items() if document is not None}
        return Reply(reply["status"], first | reply["body"] if first else reply["body"])

    def stored(self):
        return json.dumps(self.documents, ensure_ascii=False)
