"""Any order of actions keeps the plan's promises, and a refused one changes nothing."""

from collections import Counter
from datetime import date, timedelta

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from tests.support.api import SignedOut
from tests.training.invariants import monday
from tests.training.runners import Runner, asking

NEARBY = st.integers(-3, 1)


class Living(RuleBasedStateMachine):
    def __init__(self, person, clock, succeeded):
        super().__init__()
        self.person, self.clock, self.succeeded = person, clock, succeeded
        self.runner, self.today = Runner(person), date(2026, 3, 5)
        self.archived_links = []
        clock.set("2026-03-05T09:00Z")
        self.proposal = {each["id"]: each for each in self.runner.adopt(asking(10000, weeks=4))["sessions"]}
        self.plan = self.runner.plan()

    def near(self, offset):
        latest = sum(each["date"] <= str(self.today) for each in self.plan["sessions"]) - 1
        return self.plan["sessions"][min(max(0, latest + offset), len(self.plan["sessions"]) - 1)]

    def act(self, name, method, path, body=None):
        before, reply = self.plan, self.person.send(method, f"/training/{path}", body)
        self.plan = self.runner.plan()
        assert reply.status in (200, 404, 409, 422), reply
        if reply.status == 200:
            self.succeeded[name] += 1
        else:
            assert self.plan == before
        self.check(before)

    def check(self, before):
        was = {each["id"]: each for each in before["sessions"]}
        assert was.keys() == {each["id"] for each in self.plan["sessions"]} == self.proposal.keys()
        for session in self.plan["sessions"]:
            proposed, earlier = self.proposal[session["id"]], was[session["id"]]
            scales = [each["scale"] for each in self.plan["adjustments"] if session["id"] in each["session_ids"]]
            assert session["distance_m"] == pytest.approx(proposed["distance_m"] * min(scales, default=1), abs=51)
            assert (session["original"] or session)["distance_m"] == proposed["distance_m"]
            assert monday(date.fromisoformat(session["date"])) == monday(date.fromisoformat(proposed["date"]))
            assert session["status"] == "completed" or not (session["link"] or session["reflection"])
            assert not session["activity"] or session["activity"]["date"] == session["date"]
            assert (session["link_state"] == "linked") == bool(session["activity"])
            if session["kind"] == "race":
                assert (session["date"], scales) == (proposed["date"], [])
            if earlier["status"] == session["status"] == "completed":
                assert (session["date"], session["distance_m"]) == (earlier["date"], earlier["distance_m"])
        links = self.links() + self.archived_links
        assert len(links) == len(set(links))

    def links(self):
        return [each["link"]["source_id"] for each in self.plan["sessions"] if each["link"]]

    @rule(days=st.integers(1, 3))
    def time_passes(self, days):
        self.today = min(self.today + timedelta(days), date(2026, 3, 28))
        self.clock.set(f"{self.today}T09:00Z")
        self.plan = self.runner.plan()

    @rule(offset=NEARBY, action=st.sampled_from(["complete", "skip", "reopen"]))
    def mark(self, offset, action):
        self.act(action, "POST", f"sessions/{self.near(offset)['id']}/{action}")

    @rule(offset=NEARBY, days=st.sampled_from([1, -1, 2, -2, 5]))
    def move(self, offset, days):
        session = self.near(offset)
        to = date.fromisoformat(session["date"]) + timedelta(days)
        self.act("move", "POST", f"sessions/{session['id']}/move", {"date": str(to)})

    @rule(offset=NEARBY, remove=st.booleans())
    def reflect(self, offset, remove):
        body = None if remove else {"effort": "hard"}
        self.act("reflect", "DELETE" if remove else "PUT", f"sessions/{self.near(offset)['id']}/reflection", body)

    @rule(offset=NEARBY, fresh=st.booleans())
    def link(self, offset, fresh):
        session = self.near(offset)
        day = min(session["date"], str(self.today))
        known = [each for each in self.person.get("/activities")["activities"] if each["date"] == day]
        activity = known[0] if known and not fresh else self.runner.log(day)
        self.plan = self.runner.plan()
        self.act(
            "link", "PUT", f"sessions/{session['id']}/link", {"source": "manual", "source_id": activity["source_id"]}
        )

    @rule(offset=NEARBY)
    def unlink(self, offset):
        self.act("unlink", "DELETE", f"sessions/{self.near(offset)['id']}/link")

    @rule(offset=NEARBY, onto=NEARBY)
    def correct_an_activity(self, offset, onto):
        if activity := self.near(offset)["activity"]:
            day = min(self.near(onto)["date"], str(self.today))
            self.person.ok("PATCH", f"/activities/{activity['id']}", {"date": day})
            before, self.plan = self.plan, self.runner.plan()
            assert self.plan["revision"] == before["revision"]
            self.check(before)

    @rule(weeks=st.integers(0, 2))
    def lighten(self, weeks):
        self.act("lighten", "POST", "plan/lighter-week", {"week": str(self.today + timedelta(weeks=weeks))})

    @rule(days_off=st.sampled_from([8, 20, 3]))
    def ease_back(self, days_off):
        self.act("ease back", "POST", "plan/way-back", {"days_off": days_off})

    @rule(which=st.integers(0, 3))
    def undo(self, which):
        if made := self.plan["adjustments"]:
            self.act("undo", "DELETE", f"plan/adjustments/{made[which % len(made)]['id']}")

    @rule(reviewed=st.sampled_from([True, True, False]))
    def pause_or_resume(self, reviewed):
        action, body = ("resume", {"reviewed": reviewed}) if self.plan["paused_on"] else ("pause", None)
        self.act(action, "POST", f"plan/{action}", body)

    @rule()
    def replace(self):
        old, self.archived_links = self.plan, self.archived_links + self.links()
        self.proposal = {
            each["id"]: each for each in self.runner.adopt(asking(10000, weeks=4), "replace=true")["sessions"]
        }
        self.plan = self.runner.plan()
        kept = self.person.get(f"/training/archives/{old['id']}")["plan"]
        assert kept["paused_on"] == old["paused_on"]
        for name in ("status", "link", "reflection", "distance_m"):
            assert [each[name] for each in kept["sessions"]] == [each[name] for each in old["sessions"]]


@pytest.mark.parametrize(("signed_in", "examples"), [(False, 12), (True, 2)])
def test_any_order_of_actions_keeps_the_promises(http, sign_in, clock, signed_in, examples):
    succeeded = Counter()
    run_state_machine_as_test(
        lambda: Living(sign_in() if signed_in else SignedOut(http), clock, succeeded),
        settings=settings(max_examples=examples, stateful_step_count=30),
    )
    assert len(succeeded) >= (2 if signed_in else 12), succeeded
