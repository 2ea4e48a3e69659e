import json
import time
from urllib.parse import parse_qsl, urlsplit

import pytest
from mcp.shared.auth import OAuthClientInformationFull

from tests.connections.using import STRAVA, ask, connect_strava, start_strava, state
from tests.support.api import SignedOut
from tests.support.garmin import Fault
from tests.support.strava import SCOPES, calling

FAULTS = [
    (Fault(429, headers={"Retry-After": "30"}), "strava_rate_limited"),
    (Fault(503), "strava_down"),
    (Fault(body=b'{"access_token": ', cut=True), "strava_down"),
    (Fault(body=b'{"surprise": true}'), "strava_nonsense"),
]


def sent(strava, what):
    return [body for name, body in strava.requests if name == what]


def assert_answers(person, model):
    model.will(calling("list_activities"), "A tempo run.")
    assert ask(person).body.get("answer") == "A tempo run."


def test_connecting_uses_pkce_our_own_name_and_only_scopes_that_read(person, strava, model):
    url = start_strava(person)
    query = dict(parse_qsl(urlsplit(url).query))
    assert (query["code_challenge_method"], query["resource"]) == ("S256", strava.url)
    assert query["scope"] == "activity:read_all profile:read_all"
    assert query["redirect_uri"] == "http://localhost/"
    assert [json.loads(body)["client_name"] for body in sent(strava, "/register")] == ["Wolverine"]
    assert not state(person, "strava")["connected"]
    waiting = person.stored()

    assert person.ok("PUT", STRAVA, strava.visit(url))["connection"]["state"] == "connected"

    verifier = dict(parse_qsl(sent(strava, "/token")[0]))["code_verifier"]
    assert verifier not in url + waiting and query["state"] not in waiting
    assert_answers(person, model)


def test_the_state_is_bound_to_the_person_who_started(sign_in, http, strava):
    for make in (sign_in, lambda: SignedOut(http)):
        starter, other = make(), make()
        returned = strava.visit(start_strava(starter))
        assert other.send("PUT", STRAVA, returned).code == "strava_authorization_failed"
        start_strava(other)
        assert other.send("PUT", STRAVA, returned).code == "strava_authorization_failed"
        assert returned["code"] in strava.oauth.codes, "The code was sent nowhere."
        assert starter.ok("PUT", STRAVA, returned)["connection"]["connected"]
        assert starter.send("PUT", STRAVA, returned).code == "strava_authorization_failed"
        assert (state(starter, "strava")["connected"], state(other, "strava")["connected"]) == (True, False)


@pytest.mark.parametrize("change", [{"state": "other"}, {"code": "other"}, {"code": None}, {"iss": "another issuer"}])
def test_an_altered_return_connects_nothing(visitor, strava, change):
    returned = strava.visit(start_strava(visitor))
    assert visitor.send("PUT", STRAVA, returned | change).code == "strava_authorization_failed"
    assert not state(visitor, "strava")["connected"]


def test_an_authorization_lapses_after_half_an_hour(visitor, strava, monkeypatch):
    returned = strava.visit(start_strava(visitor))
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + 31 * 60)
    assert visitor.send("PUT", STRAVA, returned).code == "strava_authorization_failed"
    assert sent(strava, "/token") == []


def test_declining_at_strava_says_so(visitor, strava):
    strava.oauth.allows = False
    assert visitor.send("PUT", STRAVA, strava.visit(start_strava(visitor))).code == "strava_declined"


def test_a_refused_registration_is_reported_and_not_tried_under_another_name(visitor, strava):
    strava.oauth.registers = False
    reply = visitor.send("POST", f"{STRAVA}/authorization")
    assert (reply.code, len(sent(strava, "/register"))) == ("strava_unavailable", 1)


def test_an_operators_own_client_needs_no_registration(visitor, strava, configure, model):
    strava.oauth.registers = False
    strava.oauth.clients["4711"] = OAuthClientInformationFull(
        client_id="4711",
        client_secret="operator-secret",
        token_endpoint_auth_method="client_secret_post",
        redirect_uris=["http://localhost/"],
        scope=" ".join(SCOPES),
    )
    configure(WOLVERINE_STRAVA_CLIENT_ID="4711", WOLVERINE_STRAVA_CLIENT_SECRET="operator-secret")
    connect_strava(visitor, strava)
    visitor.ok("POST", f"{STRAVA}/refresh")
    assert_answers(visitor, model)
    configure(WOLVERINE_STRAVA_CLIENT_SECRET="mistyped")
    assert visitor.send("POST", f"{STRAVA}/refresh").code == "strava_client_refused"


@pytest.mark.parametrize(("fault", "code"), FAULTS)
def test_a_fault_at_any_step_is_named_and_the_step_can_be_done_again(visitor, strava, model, fault, code):
    strava.will("/register", fault)
    assert visitor.send("POST", f"{STRAVA}/authorization").code == code
    returned = strava.visit(start_strava(visitor))
    strava.will("/token", fault)
    assert visitor.send("PUT", STRAVA, returned).code == code
    visitor.ok("PUT", STRAVA, returned)
    strava.will("/token", fault)
    assert visitor.send("POST", f"{STRAVA}/refresh").code == code
    assert visitor.ok("POST", f"{STRAVA}/refresh")["connection"]["state"] == "connected"


def test_a_refresh_that_times_out_keeps_the_tokens(visitor, strava, configure):
    connect_strava(visitor, strava)
    before = visitor.stored()
    configure(WOLVERINE_CONNECTION_TIMEOUT_SECONDS=0.3)
    strava.will("/token", Fault(hang=True))
    assert visitor.send("POST", f"{STRAVA}/refresh").code == "strava_slow"
    assert visitor.stored() == before


@pytest.mark.parametrize("how", ["expired", "rejected"])
def test_tokens_are_refreshed_again_and_again(person, strava, model, how):
    strava.oauth.lifetime = 1 if how == "expired" else 3_600
    connect_strava(person, strava)
    strava.oauth.lifetime = 3_600
    time.sleep(0.5) if how == "expired" else strava.oauth.access.clear()

    assert ask(person).code == "strava_refresh_needed"
    assert model.requests == []
    person.ok("POST", f"{STRAVA}/refresh")
    person.ok("POST", f"{STRAVA}/refresh")

    assert_answers(person, model)


def test_access_withdrawn_at_strava_shows_as_expired_until_connected_again(person, strava, model):
    connect_strava(person, strava)
    strava.oauth.refresh.clear()
    assert person.ok("POST", f"{STRAVA}/refresh")["connection"]["state"] == "expired"
    assert ask(person).code == "strava_expired"
    assert connect_strava(person, strava)["state"] == "connected"
    assert_answers(person, model)


def test_two_tabs_refreshing_at_once_keep_the_tokens_that_work(person, strava, model):
    connect_strava(person, strava)
    strava.will("/token", lambda: person.ok("POST", f"{STRAVA}/refresh") and None)
    assert person.ok("POST", f"{STRAVA}/refresh")["connection"]["state"] == "connected"
    assert_answers(person, model)


def test_a_code_is_exchanged_once_though_the_store_changed_meanwhile(visitor, strava):
    returned = strava.visit(start_strava(visitor))
    strava.will("/token", lambda: visitor.add("I like hills") and None)
    assert visitor.ok("PUT", STRAVA, returned)["connection"]["connected"]
    assert len(sent(strava, "/token")) == 1


def test_disconnecting_revokes_the_tokens(person, strava):
    connect_strava(person, strava)
    assert person.ok("DELETE", STRAVA)["revoked"]
    assert strava.oauth.access == strava.oauth.refresh == {}
    assert "file1." not in person.stored()
    assert ask(person).code == "not_connected"


def test_a_revocation_that_strava_did_not_confirm_is_said(visitor, strava):
    connect_strava(visitor, strava)
    strava.will("/revoke", Fault(503))
    reply = visitor.ok("DELETE", STRAVA)
    assert not reply["revoked"] and "did not confirm" in reply["message"]
    assert "file1." not in visitor.stored()
