import json
import logging
import threading
from dataclasses import replace

import pytest

from tests.connections.using import STRAVA, ask, connect_strava, state
from tests.support.garmin import Fault
from tests.support.model_server import Answer
from tests.support.strava import RUN, UNKNOWN_METHOD, calling
from wolverine.connections.strava import asking, service
from wolverine.errors import RateLimitedError
from wolverine.inference.endpoints import ConfiguredEndpoint
from wolverine.memory.text import estimate_tokens

ANSWER = "Your Quokka Ridge tempo averaged 163 bpm."
LISTED = json.dumps({"activities": [RUN]}, separators=(",", ":"))
EVENTS = {"Content-Type": "text/event-stream"}


@pytest.fixture
def athlete(visitor, strava):
    connect_strava(visitor, strava)
    return visitor


def test_the_model_gets_the_question_and_stravas_data_and_nothing_else(person, strava, model):
    person.set(mode="automatic")
    person.add("I am allergic to peanuts", "constraint")
    person.ok("PATCH", "/profile", {"name": "Ada"})
    person.ok("PUT", "/check-ins/2026-03-03", {"energy": 2, "note": "Sore calf"})
    connect_strava(person, strava)
    model.will(calling("list_activities"), calling(("get_activity_performance", {"activity_id": "901"})), ANSWER)

    reply = ask(person, "How hard was my last run?").body

    assert (reply["answer"], reply["notices"]) == (ANSWER, [])
    assert [(each["tool"], each["succeeded"]) for each in reply["lookups"]] == [(x, True) for x in strava.calls]
    last = model.requests[-1]
    assert set(last) == {"model", "messages", "store", "max_tokens", "tools", "tool_choice"} and not last["store"]
    assert [(each["role"], each["content"]) for each in last["messages"]] == [
        ("system", asking.WITH_TOOLS.replace("{today:%A %Y-%m-%d}", "Tuesday 2026-03-03")),
        ("user", "How hard was my last run?"),
        ("assistant", ""),
        ("tool", LISTED),
        ("assistant", ""),
        ("tool", '{"average_heartrate":163}'),
    ]
    assert last["messages"][3]["tool_call_id"] == last["messages"][2]["tool_calls"][0]["id"]
    assert "How hard" not in str(strava.requests), "Strava gets tool calls, not the question."


def test_an_answer_enters_no_store_log_export_or_later_prompt(person, strava, model, caplog):
    caplog.set_level(logging.DEBUG, "wolverine")
    person.set(mode="automatic")
    connect_strava(person, strava)
    model.will(calling("list_activities"), ANSWER)
    assert ask(person, "I love Quokka Ridge. How did it go?").body["answer"] == ANSWER
    assert state(person, "strava")["last_used_at"]

    model.reset()
    model.will(calling("get_gear"), "No shoes.")
    ask(person, "Which shoes?")
    person.chat("How was my last run?")

    assert "Quokka" not in person.stored() + json.dumps([person.get("/export"), model.requests]) + caplog.text


def test_nothing_is_sent_without_consent(athlete, strava, model):
    strava.requests.clear()
    assert ask(athlete, consent=False).code == "consent_needed"
    assert model.requests == strava.requests == []


def test_only_tools_that_read_are_offered_or_called(athlete, strava, model):
    model.will(calling("update_activity", "give_kudos", "get_training_plan", "list_activities"), ANSWER)
    reply = ask(athlete).body
    offered = [each["function"]["name"] for each in model.requests[0]["tools"]]
    assert offered == ["list_activities", "get_activity_performance", "get_gear"]
    assert strava.calls == ["list_activities"]
    assert reply["notices"] == [asking.SOME_FAILED]


@pytest.mark.parametrize(
    "calls",
    [
        [],
        ["update_activity"],
        [("get_activity_performance", {"activity_id": "none such"})],
        [("list_activities", {"first": "many"})],
        [("list_activities", "{not json"), ("list_activities", '{"first": NaN}'), ("list_activities", "[]")],
    ],
)
def test_an_answer_with_no_successful_lookup_is_not_shown(athlete, model, calls):
    model.will(*([calling(*calls)] if calls else []), "You ran an invented marathon.")
    reply = ask(athlete)
    assert reply.code == "strava_not_consulted"
    assert "invented" not in str(reply.body)


def test_a_model_that_keeps_looking_is_stopped(athlete, strava, model):
    model.will(*[calling(*["get_gear"] * 6)] * 9)
    assert ask(athlete).code == "strava_unfinished"
    assert [each["tool_choice"] for each in model.requests] == ["auto", "auto", "auto", "none"]
    assert len(strava.calls) == 12


def test_data_too_large_for_the_model_is_cut_between_records_and_the_person_is_told(athlete, strava, model):
    strava.activities = [RUN] * 3_000
    model.will(*[calling(("list_activities", {"first": 3_000}))] * 2, ANSWER)
    assert ask(athlete).body["notices"] == [asking.SHORTENED]
    last = model.requests[-1]
    assert estimate_tokens(model.sent + json.dumps(last["tools"])) + last["max_tokens"] <= 4_096
    assert last["messages"][3]["content"].endswith("}" + asking.CUT)


class OnThisComputer(ConfiguredEndpoint):
    dropped = False

    def drop_cache(self):
        self.dropped = True

    def status(self):
        return super().status().but(kind="embedded", needs_consent=False)


@pytest.mark.parametrize("kind", ["embedded", "takes no tools"])
def test_a_model_that_cannot_use_tools_is_shown_the_latest_activities_and_says_so(athlete, strava, model, http, kind):
    services = http.app.state.services
    if kind == "embedded":
        endpoint = OnThisComputer(services.settings)
        http.app.state.services = replace(services, model=replace(services.model, endpoint=endpoint))
    else:
        model.will(Answer("This model does not support tools", status=400))
    model.will(ANSWER)
    reply = ask(athlete, consent=kind != "embedded").body
    assert (reply["answer"], reply["notices"], strava.calls) == (ANSWER, [asking.ONLY_LATEST], ["list_activities"])
    assert "tools" not in model.requests[-1] and model.sent.endswith(LISTED)
    assert kind != "embedded" or endpoint.dropped


def test_a_server_of_the_earlier_protocol_answers_too(athlete, strava, model):
    strava.will("server/discover", UNKNOWN_METHOD)
    model.will(calling("list_activities"), ANSWER)
    assert ask(athlete).body["answer"] == ANSWER
    assert "initialize" in dict(strava.requests)


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        (Fault(429, headers={"Retry-After": "30"}), "strava_rate_limited"),
        (Fault(503), "strava_down"),
        (Fault(403), "strava_forbidden"),
        (Fault(401), "strava_refresh_needed"),
        (Fault(body=b'{"Quokka": 1}'), "strava_nonsense"),
        (Fault(body=b"<html>Quokka", headers={"Content-Type": "text/html"}), "strava_nonsense"),
        (Fault(body=b'event: message\ndata: {"Quokka', headers=EVENTS, cut=True), "strava_down"),
        (Fault(body=b'{"Quokka', cut=True), "strava_down"),
    ],
)
def test_a_fault_midway_gives_no_answer_and_loses_nothing(athlete, strava, model, caplog, fault, code):
    before = athlete.stored()
    strava.will("tools/list", fault)
    assert ask(athlete).code == code
    strava.will("tools/call", fault, after=1)
    model.will(calling("get_gear"), calling("list_activities"))
    assert ask(athlete).code == code
    assert athlete.stored() == before
    assert "Quokka" not in caplog.text
    model.will(calling("list_activities"), ANSWER)
    assert ask(athlete).body["answer"] == ANSWER


@pytest.mark.parametrize("method", ["server/discover", "tools/call"])
def test_a_timeout_is_named(athlete, strava, model, configure, method):
    configure(WOLVERINE_CONNECTION_TIMEOUT_SECONDS=0.4)
    strava.will(method, Fault(hang=True))
    model.will(calling("list_activities"))
    assert ask(athlete).code == "strava_slow"


def test_on_lambda_a_question_ends_before_the_gateway_does(athlete, model, monkeypatch):
    monkeypatch.setattr(service, "seconds_left", lambda: 0.5)
    late = Answer(gate=threading.Event())
    model.will(late)
    assert ask(athlete).code == "strava_slow"
    late.gate.set()


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (Answer(status=429), "model_rate_limited"),
        (Answer(raw=b'{"choices": [{"message": {"tool_calls": [7]}}]}'), "model_nonsense"),
        (Answer(""), "model_nonsense"),
    ],
)
def test_the_models_faults_are_not_blamed_on_strava(athlete, model, answer, code):
    model.will(calling("list_activities"), answer)
    assert ask(athlete).code == code


def test_every_model_call_counts_against_the_allowance(athlete, model, http):
    def one_call_left(_):
        if model.requests:
            raise RateLimitedError("daily_limit", "Used up.")

    http.app.state.services = replace(http.app.state.services, anonymous_limit=one_call_left)
    model.will(calling("list_activities"), ANSWER)
    assert (ask(athlete).code, len(model.requests)) == ("daily_limit", 1)


def test_a_question_in_flight_cannot_undo_a_disconnect(person, strava, model):
    connect_strava(person, strava)
    model.will(calling("list_activities"), lambda _: person.ok("DELETE", STRAVA) and ANSWER)
    assert ask(person).body["answer"] == ANSWER
    assert len(model.requests) == 2
    assert "file1." not in person.stored()


def test_a_red_flag_gets_its_advice_whatever_strava_does(athlete, strava, model):
    question = "I have chest pain since my run. What was my heart rate?"
    model.will(calling("list_activities"), ANSWER)
    advice = ask(athlete, question).body["advice"]
    strava.will("tools/list", Fault(503))
    assert "emergency" in advice and ask(athlete, question).body["error"]["message"].startswith(advice)


@pytest.mark.parametrize("question", ["", " \n", "x" * 1_001], ids=len)
def test_a_question_has_a_limit(athlete, question):
    assert ask(athlete, question).code == "invalid_request"
