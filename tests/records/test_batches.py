"""Saving imports: duplicates, undoing, limits, and the summaries that are kept beside the records."""

from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.records.entering import activities, bring, log, recorded
from wolverine.records import batches, rules, saving, tallies
from wolverine.records.documents import EVERYTHING, LATEST
from wolverine.records.duplicates import same_activity
from wolverine.records.models import ActivityDetails, CheckIn, Day, FoundActivity
from wolverine.records.reading import between
from wolverine.stores.carried import CarriedStore
from wolverine.values import Moment

MOMENT = Moment(datetime(2026, 3, 3, tzinfo=UTC))
RUN = recorded("2026-03-01", "07:15:11")
UTC_RUN = RUN | {"start_utc": "2026-03-01T06:15:11Z"}


def test_importing_twice_adds_nothing(person):
    batch = [RUN, recorded("2025-12-31")], [{"date": "2026-03-01", "sleep_minutes": 400}]
    assert bring(person, *batch)["activities"] == 2
    before = person.stored()

    again = bring(person, *batch)

    assert (again["activities"], again["duplicates"], again["known_days"], again["import_id"]) == (0, [0, 1], 1, None)
    assert person.stored() == before


def test_a_dry_run_counts_and_saves_nothing(person):
    added = person.ok("POST", "/imports?dry_run=true", {"activities": [RUN, RUN]})
    assert (added["activities"], added["duplicates"], activities(person)) == (1, [1], [])


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (UTC_RUN, UTC_RUN | {"date": "2026-02-28", "start": "22:15:11", "duration_s": 2_700}, True),
        (UTC_RUN, UTC_RUN | {"start_utc": "2026-03-01T06:15:40Z", "sport": "other", "duration_s": 3_900}, True),
        (RUN, RUN | {"start": "07:15:00", "distance_m": 16_093}, True),
        (RUN, UTC_RUN | {"source": "strava", "start": "00:15:11", "duration_s": 2_900}, True),
        (RUN, RUN | {"start": None, "duration_s": 3_020}, True),
        (RUN, RUN | {"start": "18:00:00"}, False),
        (RUN, RUN | {"start": None, "duration_s": 3_600}, False),
        (RUN | {"start": None}, RUN | {"start": None}, False),
        (UTC_RUN, UTC_RUN | {"start_utc": "2026-03-01T07:15:11Z"}, False),
        (RUN | {"duration_s": 8, "distance_m": 20}, RUN | {"start": "07:15:40"}, False),
    ],
    ids=[
        "one UTC start in two zones",
        "a track that began later and names no sport",
        "seconds lost and the unit mistaken",
        "a UTC file read in the wrong zone",
        "logged without a time",
        "the same loop twice in a day",
        "date and distance alone",
        "two without a time",
        "one local time in two zones",
        "a false start",
    ],
)
def test_what_counts_as_the_same_activity(one, other, same):
    one, other = FoundActivity(**one), FoundActivity(**other)
    assert same_activity(one, other) == same_activity(other, one) == same


def test_undoing_an_import_removes_exactly_what_it_added(person):
    mine = log(person)
    bring(person, days=[{"date": "2026-03-01", "steps": 4_000, "hrv": 55}])
    days = person.get("/days")["days"]
    second = bring(person, [RUN], [{"date": "2026-03-01", "steps": 9_000, "sleep_minutes": 400}])
    assert person.get("/days")["days"] == [days[0] | {"steps": 9_000, "sleep_minutes": 400}]

    person.ok("DELETE", f"/imports/{second['import_id']}")

    assert (activities(person), person.get("/days")["days"]) == ([mine], days)
    assert len(person.get("/imports")["imports"]) == 1
    assert person.send("DELETE", f"/imports/{second['import_id']}").code == "unknown_import"


def test_an_older_file_imported_again_does_not_turn_a_day_back(visitor):
    for steps in (4_000, 9_000, 4_000):
        bring(visitor, days=[{"date": "2026-03-01", "steps": steps}])
    assert visitor.get("/days")["days"][0]["steps"] == 9_000


def test_one_bad_record_saves_none(person):
    reply = person.send("POST", "/imports", {"activities": [RUN, recorded("2026-03-02", duration_s=-1)]})
    assert (reply.status, activities(person)) == (422, [])


def test_a_full_store_refuses_and_drops_nothing(person, monkeypatch):
    monkeypatch.setattr(saving, "MAX_ACTIVITIES", 2)
    bring(person, [recorded("2020-01-01"), RUN])
    before = activities(person)
    assert person.send("POST", "/imports", {"activities": [recorded("2026-03-02")]}).code == "records_full"
    assert activities(person) == before


class Kept:
    """Documents that pass through JSON between rules, as they do between requests."""

    def __init__(self):
        self.documents = {}

    def load(self, *wanted):
        self.store = CarriedStore(self.documents)
        self.snapshot = self.store.load(*wanted)
        return self.snapshot

    def commit(self, changes):
        self.store.commit(self.snapshot, changes)
        self.documents = {key: value for key, value in (self.documents | self.store.changed).items() if value}


def test_the_steps_of_a_sync_are_one_import():
    kept = Kept()
    for day in (Day(date="2026-03-01", steps=10), Day(date="2026-03-01", steps=20), Day(date="2026-03-02", hrv=50)):
        kept.commit(batches.add_batch(kept.load(*batches.NEEDED), [], [day], MOMENT, import_id="sync")[0])
    (entry,) = kept.documents["wolverine.imports.v1"]["imports"]
    assert (entry["days"], [day.steps for day in between(kept.load(*EVERYTHING)).days]) == (2, [20, None])


DATES = st.integers(0, 120).map(lambda back: date(2026, 3, 3) - timedelta(days=back))


@settings(max_examples=20)
@given(st.lists(st.tuples(st.sampled_from("lllccbrm"), DATES, st.integers(1, 30_000)), max_size=25), DATES, DATES)
def test_the_latest_records_and_the_totals_always_agree_with_the_records(steps, one, other):
    kept = Kept()
    for step, day, number in steps:
        held = between(kept.load(*EVERYTHING)).activities
        if step == "l":
            details = ActivityDetails(date=day, sport="run", distance_m=number)
            kept.commit(rules.log_activity(kept.load(*saving.needed_to_add(day)), details, MOMENT)[0])
        elif step == "c":
            kept.commit(rules.check_in(kept.load(*saving.needed_to_add(day)), CheckIn(date=day, energy=3), MOMENT))
        elif step == "b":
            dates = [day - timedelta(days=n * 3) for n in range(12)]
            found = [FoundActivity(**recorded(str(each), sport="ride")) for each in dates]
            days = [Day(date=each, steps=number) for each in dates]
            kept.commit(batches.add_batch(kept.snapshot, found, days, MOMENT)[0])
        elif step == "r" and held:
            kept.commit(rules.remove_activity(kept.snapshot, held[-1].id))
        elif manual := [each for each in held if each.source == "manual"]:
            kept.commit(rules.correct_activity(kept.snapshot, manual[-1].id, {"date": day}, None, MOMENT)[0])

    everything, (first, last) = kept.load(*EVERYTHING), sorted((one, other))
    records, latest = between(everything), everything.get(LATEST)
    assert latest.activities == records.activities[-20:]
    assert (latest.check_ins, latest.days) == (records.check_ins[-14:], records.days[-14:])
    sums = tallies.stretch(kept.load(*tallies.needed_for(first, last)), first, last)
    assert sums == tallies.tally(between(everything, first, last))
