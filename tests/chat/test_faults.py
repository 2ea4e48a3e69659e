import socket
import threading

import httpx2
import pytest

from tests.support.api import events
from tests.support.model_server import Answer
from tests.support.server import Server

STREAM = {"Accept": "text/event-stream"}
BODY = {"message": "Hello", "consent": True}
FAULTS = {
    "model_rate_limited": Answer("SECRET", status=429),
    "model_down": Answer("SECRET", status=500),
    "model_key_refused": Answer("SECRET", status=401),
    "model_unknown": Answer("SECRET", status=404),
    "model_refused": Answer("SECRET", status=400),
    "model_declined": Answer("", refusal="SECRET"),
}
NONSENSE = [
    Answer("  "),
    Answer("x" * 20_000),
    Answer(raw=b"SECRET{"),
    Answer(raw=b"[]"),
    Answer(raw=b'{"choices": []}'),
    Answer(raw=b'{"choices": [{"message": {"content": 5}}]}'),
    Answer(raw=b"<html>SECRET</html>", content_type="text/html"),
    Answer(raw=b"data: SECRET\n\n", content_type="text/event-stream"),
]


def envelope(person, body=BODY):
    return {"method": "POST", "path": "/api/v1/chat", "body": body, "documents": person.documents}


def streamed(person, body=BODY):
    return events(person.http.post("/api/v1/local", json=envelope(person, body), headers=STREAM).text)


@pytest.fixture
def runner(visitor):
    visitor.set(mode="review")
    return visitor


@pytest.mark.parametrize(("code", "answer"), [*FAULTS.items(), *((None, answer) for answer in NONSENSE)])
def test_a_failing_model_gives_a_plain_message_and_saves_nothing(runner, model, code, answer):
    before = runner.stored()
    model.will(answer, answer)
    reply = runner.send("POST", "/chat", BODY)
    name, failure = streamed(runner)[-1]
    assert reply.status in (429, 502, 503) and reply.code == (code or "model_nonsense")
    assert name == "error" and failure["error"]["code"] in ([code] if code else ["model_nonsense", "model_interrupted"])
    assert "SECRET" not in f"{reply.body}{failure}"
    assert (runner.stored(), len(model.requests)) == (before, 2)


def test_a_model_that_is_not_running_is_reported(runner, configure):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        configure(OPENAI_BASE_URL=f"http://127.0.0.1:{closed.getsockname()[1]}/v1")
        assert runner.send("POST", "/chat", BODY).code == "model_down"


def test_a_slow_model_is_given_up_on_even_while_it_keeps_the_connection_alive(runner, model, configure):
    configure(WOLVERINE_MODEL_TIMEOUT_SECONDS=0.3)
    gate = threading.Event()
    model.will(Answer(gate=gate), Answer(gate=gate))
    assert runner.send("POST", "/chat", BODY).code == streamed(runner)[-1][1]["error"]["code"] == "model_slow"
    gate.set()


def test_a_stream_that_breaks_off_is_not_saved(runner, model):
    model.will(Answer("Half an", finish_reason=None))
    assert [(name, data.get("text") or data["error"]["code"]) for name, data in streamed(runner)] == [
        ("delta", "Half"),
        ("delta", " an"),
        ("error", "model_interrupted"),
    ]


@pytest.mark.parametrize(
    ("can_stream", "pieces"), [(True, ["Eat", " rice\n\nor", " oats."]), (False, ["Eat rice\n\nor oats."])]
)
def test_a_stream_ends_with_the_ordinary_reply_and_its_documents(runner, model, can_stream, pieces):
    model.will(Answer("Eat rice\n\nor oats.", can_stream=can_stream))
    *deltas, (name, done) = streamed(runner)
    assert deltas == [("delta", {"text": piece}) for piece in pieces]
    assert (name, done["status"], done["body"]["reply"]) == ("done", 200, "Eat rice\n\nor oats.")
    assert "Eat rice" in str(done["documents"]) and done["body"]["request"] == model.requests[0]


def test_words_arrive_as_they_are_written_and_hanging_up_stops_the_model(runner, model):
    answer = Answer("First second", gate=threading.Event())
    model.will(answer)
    with Server(OPENAI_BASE_URL=model.url) as server:
        with httpx2.stream(
            "POST", f"{server.url}/api/v1/local", json=envelope(runner), headers=STREAM, timeout=60
        ) as response:
            assert next(line for line in response.iter_lines() if line.startswith("data")) == 'data: {"text": "First"}'
        assert answer.hung_up.wait(20)
        assert "Traceback" not in server.log()


def test_a_turn_is_left_to_be_learned_later_when_the_extraction_model_is_down(person, model):
    person.set(mode="review", extractor="model")
    person.chat("I work at a bakery.")
    [turn] = person.get("/memory/learn/pending")["turns"]
    model.will(Answer(status=503))
    assert person.send("POST", "/memory/learn", turn | {"consent": True}).code == "model_down"
    assert person.get("/memory/learn/pending")["turns"] == [turn]


def test_only_a_successful_exchange_is_saved_whether_or_not_it_streams_to_an_account(account, model):
    account.set(mode="review")
    model.will(Answer(status=500), Answer("Half an", finish_reason=None))
    assert account.send("POST", "/chat", BODY).code == "model_down"
    assert events(account.request("POST", "/chat", BODY, **STREAM).text)[-1][0] == "error"
    assert account.conversations() == []
    *deltas, (name, done) = events(account.request("POST", "/chat", BODY, **STREAM).text)
    assert (name, done["reply"]) == ("done", "".join(data["text"] for _, data in deltas))
    assert [each["id"] for each in account.conversations()] == [done["conversation_id"]]
