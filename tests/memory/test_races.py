"""The person does something else while a model call is under way."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.supabase import SignedIn
from wolverine.memory.extraction import builtin

SAID = "I work at a bakery."


@pytest.fixture
def during_extraction(monkeypatch):
    """Runs an action after the learning call has loaded memory and before it commits. Returns the calls made."""
    extract, calls = builtin.extract, []

    def arrange(action):
        def slow(*arguments):
            calls.append(action())
            return extract(*arguments)

        monkeypatch.setattr(builtin, "extract", slow)
        return calls

    return arrange


def in_another_thread(action):
    """The test client cannot be called from the thread that is serving it."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(action).result()


@pytest.fixture
def automatic(person):
    person.set(mode="automatic")
    return person


def test_a_fact_added_by_hand_is_not_lost_to_a_slow_extraction(automatic, during_extraction):
    calls = during_extraction(lambda: in_another_thread(lambda: automatic.add("Likes hills")))
    assert len(automatic.learn(SAID)["saved"]) == 1
    assert (len(automatic.facts()), len(calls)) == (2, 1)


def test_the_same_turn_learned_twice_at_once_is_saved_once(automatic, during_extraction):
    during_extraction(Barrier(2, timeout=30).wait)
    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(lambda _: automatic.learn(SAID, turn_id="t1"), range(2)))
    assert sorted(len(outcome["saved"]) for outcome in outcomes) == [0, 1]
    assert len(automatic.get("/memory/history")["events"]) == 1


@pytest.mark.parametrize("interruption", ["forget", "pause", "purge"])
def test_a_learning_call_in_flight_saves_nothing_after_forget_or_pause(automatic, during_extraction, interruption):
    other = automatic.add("Likes hills")
    actions = {
        "forget": lambda: automatic.forget(other),
        "pause": lambda: (automatic.set(mode="off"), automatic.set(mode="automatic")),
        "purge": lambda: automatic.ok("DELETE", "/memory/facts?confirm=true"),
    }
    during_extraction(lambda: in_another_thread(actions[interruption]))
    assert automatic.learn(SAID)["saved"] == []
    assert "bakery" not in automatic.stored()


def test_a_reply_is_saved_after_another_write_without_asking_the_model_again(automatic, model):
    model.will(lambda _: automatic.add("Likes hills") and "Try the park.")
    assert automatic.chat("Where should I run?").items() >= {"reply": "Try the park.", "saved": True}.items()
    assert (len(model.requests), len(automatic.conversations()), automatic.texts()) == (1, 1, ["Likes hills"])


def test_a_reply_in_flight_is_not_saved_after_forget(automatic, model):
    fact = automatic.add("Lives in Ilkley", "identity")
    model.will(lambda _: automatic.forget(fact) or "Try the moor above Ilkley.")
    assert automatic.chat("Where should I run?").items() >= {"saved": False, "learn": False}.items()
    assert "Ilkley" not in automatic.stored()


def test_a_second_empty_client_cannot_wipe_the_account(account):
    fresh = {"If-Match": account.request("GET", "/memory/facts").headers["ETag"]}
    account.add("Likes hills")
    other = SignedIn(account.http, account.supabase, account.claims)

    assert other.request("DELETE", "/memory/facts?confirm=true", **fresh).status_code == 412
    empty = {"method": "PATCH", "path": "/api/v1/memory/settings", "body": {"mode": "review"}, "documents": {}}
    assert other.request("POST", "/local", empty).status_code == 401
    other.set(mode="review")
    other.add("Enjoys chess")

    assert account.texts() == ["Enjoys chess", "Likes hills"]
