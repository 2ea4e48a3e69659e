"""The clock starts on 3 March 2026."""

from datetime import date

import pytest

from tests.connections.using import GARMIN, activities, connect_garmin, days, state, step, sync
from tests.support.garmin import ACTIVITIES, BEARER, HRV, KEY, SLEEP, SUMMARIES, TOKEN, dates
from wolverine.connections.garmin.reading import read_window
from wolverine.connections.models import Span

RECENT = "2026-02-20"


def read_dates(garmin):
    return [day for each in garmin.asked(SLEEP) for day in dates(each.query["startDate"], each.query["endDate"])]


def test_a_sync_brings_activities_sleep_summaries_and_hrv(person, garmin):
    run = garmin.ran("2026-03-02 00:30:00")
    garmin.wore("2026-03-02")
    connect_garmin(person)
    assert [each.path for each in garmin.requests] == [TOKEN], "Data is fetched only when asked for."

    (only,) = sync(person, since=RECENT)

    assert (only["activities"], only["days"], only["skipped"]) == (1, 1, 0)
    (activity,) = activities(person)
    expected = {"date": "2026-03-02", "start": "00:30:00", "sport": "run", "name": "Berlin Running"}
    expected |= {"distance_m": 10012, "duration_s": 3002, "average_heart_rate": 148}
    assert activity == activity | expected | {"source": "garmin", "source_id": str(run["activityId"])}
    measures = {"sleep_minutes": 450, "resting_heart_rate": 48, "hrv": 62, "steps": 9000, "body_battery": 85}
    assert days(person) == [{"date": "2026-03-02", "source": "garmin", **measures}]
    assert "52.5145" not in person.stored()
    shown = state(person, "garmin")
    assert shown["connected"] and shown["last_used_at"] > shown["connected_at"]


def test_requests_are_those_of_garmins_own_client(visitor, garmin):
    connect_garmin(visitor)
    garmin.requests.clear()
    sync(visitor, since=RECENT)
    span, read = {"startDate": RECENT, "endDate": "2026-03-03"}, ("application/json", f"Bearer {BEARER}")
    assert [(x.method, x.path, x.query, x.headers["Accept"], x.headers["Authorization"]) for x in garmin.requests] == [
        ("POST", TOKEN, {}, "*/*", f"ApiKey {KEY}"),
        ("GET", ACTIVITIES, {"start": "0", "limit": "100", **span}, *read),
        ("GET", SLEEP, span, *read),
        ("GET", SUMMARIES, span, *read),
        ("GET", f"{HRV}/{RECENT}/2026-03-03", {}, *read),
    ]


def test_history_comes_in_steps_newest_first_with_progress(person, garmin):
    for day in dates("2025-03-01", "2026-03-03")[::7]:
        garmin.ran(f"{day} 07:00:00")
    connect_garmin(person)

    first = step(person)
    assert not first["done"]
    assert activities(person)[0]["date"] == "2026-02-28"
    progress = {"since": "2025-03-04", "through": "2026-03-03", "total_days": 365, "pending_days": 253}
    assert state(person, "garmin")["sync"] == progress

    assert [each["connection"]["sync"]["pending_days"] for each in sync(person)] == [141, 29, 0]
    assert sorted(read_dates(garmin)) == dates("2025-03-04", "2026-03-03")
    assert len(activities(person)) == 52


def test_a_later_sync_catches_up_after_any_gap(person, garmin, clock):
    garmin.wore("2026-03-03", steps=400)
    connect_garmin(person)
    sync(person, since=RECENT)
    garmin.wore("2026-03-03", steps=14_000)
    for day in ("2026-03-03", "2026-08-01", "2027-02-01"):
        garmin.ran(f"{day} 18:00:00")
    clock.set("2027-02-01T20:00:00+00:00")

    sync(person)

    assert len(activities(person)) == 3
    assert [day["steps"] for day in days(person)] == [14_000]


def test_a_watch_that_uploads_weeks_late_loses_nothing(visitor, garmin, clock):
    garmin.wore("2026-03-01")
    connect_garmin(visitor)
    sync(visitor, since=RECENT)
    clock.set("2026-05-01T09:00:00+00:00")
    sync(visitor)
    garmin.ran("2026-03-05 07:00:00")
    assert sum(each["activities"] for each in sync(visitor)) == 1


def test_a_backfill_resumed_days_later_reads_the_new_days_too(visitor, garmin, clock):
    connect_garmin(visitor)
    step(visitor)
    clock.set("2026-03-20T09:00:00+00:00")
    sync(visitor)
    assert sorted(set(read_dates(garmin))) == dates("2025-03-04", "2026-03-20")


def test_history_can_be_extended_without_reading_it_all_again(visitor, garmin):
    garmin.wore("2026-03-03")
    garmin.ran("2025-10-05 09:00:00")
    connect_garmin(visitor)
    sync(visitor, since="2026-01-01")
    garmin.requests.clear()
    sync(visitor, since="2025-10-01")
    assert len(activities(visitor)) == 1
    assert sorted(read_dates(garmin)) == dates("2025-10-01", "2025-12-31") + dates("2026-02-17", "2026-03-03")


def test_today_is_the_persons_own_date(visitor, garmin, clock):
    clock.set("2026-03-03T19:00:00+00:00")
    connect_garmin(visitor)
    assert step(visitor, since=RECENT, timezone="Pacific/Auckland")["connection"]["sync"]["through"] == "2026-03-04"
    assert visitor.send("POST", f"{GARMIN}/sync", {"since": "2026-03-05"}).code == "invalid_request"


@pytest.mark.parametrize("largest_page", [200, 20])
def test_every_page_of_activities_is_read_once(visitor, garmin, largest_page):
    garmin.largest_page = largest_page
    for day in dates(RECENT, "2026-03-03"):
        for hour in range(6, 16):
            garmin.ran(f"{day} {hour:02}:00:00")
    connect_garmin(visitor)
    garmin.will(ACTIVITIES, lambda: garmin.ran("2026-03-03 20:00:00") and None, after=1)  # It shifts the list.
    assert sync(visitor, since=RECENT)[0]["activities"] == 120
    assert sync(visitor)[0]["activities"] == 1


def imported(person, **activity):
    found = {"date": "2026-03-02", "start": "07:00:00", "sport": "run", "duration_s": 3000, "distance_m": 10_000}
    body = {"activities": [found | {"source": "file", "source_id": "x"} | activity]}
    return person.ok("POST", "/imports", body | {"days": [{"date": "2026-03-02", "sleep_minutes": 450}]})


def test_a_sync_doubles_nothing_from_a_file_or_an_earlier_sync(person, garmin):
    garmin.ran("2026-03-02 07:00:12")
    garmin.ran("2026-03-01 07:00:00")
    garmin.wore("2026-03-02")
    imported(person)
    connect_garmin(person)

    (first,) = sync(person, since=RECENT)
    (second,) = sync(person)
    imported(person, date="2026-03-01", source="strava")

    assert (first["activities"], first["duplicates"], second["activities"], second["days"]) == (1, 1, 0, 0)
    assert [each["date"] for each in activities(person)] == ["2026-03-02", "2026-03-01"]
    assert [(day["sleep_minutes"], day["hrv"]) for day in days(person)] == [(450, 62)]


def test_a_triathlon_that_a_file_gave_as_legs_is_not_added_whole(visitor, garmin):
    garmin.ran("2026-03-02 07:00:00", activityType={"typeKey": "multi_sport"}, duration=9_000, distance=51_500)
    imported(visitor, sport="swim", duration_s=1_500, distance_m=1_500, start_utc="2026-03-02T06:00:00Z")
    connect_garmin(visitor)
    assert sync(visitor, since=RECENT)[0]["activities"] == 0


def test_a_removed_activity_stays_away_until_the_person_starts_over(person, garmin):
    garmin.ran("2026-03-02 07:00:00")
    connect_garmin(person)
    sync(person, since=RECENT)
    person.ok("DELETE", f"/activities/{activities(person)[0]['id']}")
    assert sync(person)[0]["activities"] == 0
    assert sync(person, again=True)[0]["activities"] == 1


@pytest.mark.parametrize("removal", ["/records?confirm=true", "/imports/garmin-sync"])
def test_after_the_records_are_removed_a_sync_reads_everything_again(person, garmin, removal):
    garmin.ran("2026-01-02 07:00:00")
    garmin.wore("2026-03-03")
    connect_garmin(person)
    sync(person, since="2026-01-01")
    person.ok("DELETE", removal)
    assert state(person, "garmin")["connected"], "Removing records and disconnecting are separate."
    assert sync(person)[0]["activities"] == 1


def test_disconnecting_keeps_the_records_and_says_so(person, garmin):
    garmin.ran("2026-03-02 07:00:00")
    connect_garmin(person)
    sync(person, since=RECENT)

    assert "records that it brought are kept" in person.ok("DELETE", GARMIN)["message"]

    assert state(person, "garmin")["state"] == "disconnected"
    assert "file1." not in person.stored()
    assert person.send("POST", f"{GARMIN}/sync").code == "not_connected"
    connect_garmin(person)
    sync(person, since=RECENT)
    assert len(activities(person)) == 1


def window(*found, summaries=()):
    return read_window(Span(first=date(2026, 3, 1), last=date(2026, 3, 3)), found, [], summaries, [])


@pytest.mark.parametrize("odd", [None, 0, -1, "12", True, float("nan"), float("inf"), 10**400, {}], ids=type)
def test_an_odd_value_is_unknown_and_costs_no_record(garmin, odd):
    run = garmin.ran("2026-03-02 07:00:00", distance=odd, averageHR=odd, activityType=odd, startTimeGMT=odd)
    summary = {"calendarDate": "2026-03-02", "movement": {"steps": {"value": odd}}, "heartRate": {"restingValue": 50}}
    read = window(run, summaries=[summary | {"bodyBattery": odd}])
    assert [(x.distance_m, x.average_heart_rate, x.start_utc, x.duration_s) for x in read.activities] == [
        (None, None, None, 3002)
    ]
    assert [(x.steps, x.body_battery, x.resting_heart_rate) for x in read.days] == [(None, None, 50)]


def test_entries_without_an_id_or_a_date_are_counted(garmin):
    run = garmin.ran("2026-03-02 07:00:00")
    read = window(
        run | {"activityId": None}, run | {"startTimeLocal": "soon"}, summaries=[{"bodyBattery": {"maxValue": 9}}]
    )
    assert (read.activities, read.days, read.skipped) == ((), (), 3)


def test_garmins_type_keys_become_our_sports(garmin):
    sports = {"trail_running": "run", "treadmill_running": "run", "virtual_run": "run", "road_biking": "ride"}
    sports |= {"lap_swimming": "swim", "casual_walking": "walk", "strength_training": "strength", "rowing_v2": "row"}
    sports |= {"hiking": "hike", "indoor_cardio": "cardio", "resort_skiing": "ski", "tennis_v2": "other"}
    read = window(*(garmin.ran("2026-03-02 07:00:00", activityType={"typeKey": key}) for key in sports))
    assert [each.sport for each in read.activities] == list(sports.values())
