import json
from pathlib import Path

import pytest

from tests.imports.making import GARMIN_HEADER, brief, garmin, read, reasons, sample
from wolverine.imports.sports import sport_of

EXPECTED = json.loads(Path(__file__).with_name("expected.json").read_text())
LANGUAGES = json.loads(Path(__file__).with_name("languages.json").read_text(encoding="utf-8"))
RUN = 'Running,2026-03-08 07:15:00,false,"Loop","16.09","1,046","01:33:00","146","168","5:47","1.03"'
THE_RUN = [("2026-03-08", "run", 16_090, 5_580)]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_reads_right_through_the_route(http, name):
    expected = EXPECTED[name]
    form = {"timezone": expected["timezone"]} if "timezone" in expected else {}
    found = http.post("/api/v1/imports/preview", files={"file": ("upload", sample(name))}, data=form).json()

    assert bool(found["questions"]) == expected.get("asks", False)
    for kind in expected.keys() & {"activities", "days"}:
        assert len(found[kind]) == len(expected[kind])
        for record, wanted in zip(found[kind], expected[kind], strict=True):
            assert {key: record[key] for key in wanted} == pytest.approx(wanted, abs=1)


@pytest.mark.parametrize("label", LANGUAGES["garmin"])
def test_garmins_list_in_each_language(label):
    found = read(garmin(RUN.replace("Running", label), header=LANGUAGES["garmin"][label]))
    assert (brief(found), found.unit, found.activities[0].average_heart_rate) == (THE_RUN, "km", 146)


def test_unknown_headers_are_read_by_place_and_the_unit_from_the_numbers():
    rows = [
        RUN.replace("03-08", f"03-0{day}").replace("16.09", "10.00").replace('"146"', '"146","171"')
        for day in (1, 2, 3)
    ]
    found = read(garmin(*rows, header=",".join("αβγδεζηθικλμ")))
    assert (found.unit, brief(found)[0]) == ("mi", ("2026-03-01", "run", 16_093, 5_580))


@pytest.mark.parametrize("sport", LANGUAGES["sports"])
def test_names_of_sports(sport):
    assert [label for label in LANGUAGES["sports"][sport] if sport_of(label) != sport] == []


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace('","', '"\t"').replace(",", "\t").replace("1\t046", "1046").encode("utf-16"),
        lambda text: f"My runs\n\n{text}\n,,,\n".encode(),
        lambda text: f"sep=,\n{text}".encode(),
        lambda text: text.replace('"', "").replace("Loop", "Loop, twice").encode(),
        lambda text: text.replace("2026-03-08 07:15:00", "08.03.2026 07:15").encode(),
        lambda text: text.replace("2026-03-08 07:15:00", "46089.30208").encode(),
        lambda text: text.replace("01:33:00", "1:33").encode(),
        lambda text: text.replace("01:33:00", "1:33:00 AM").encode(),
        lambda text: f",{text}".replace("\nRunning", "\n0,Running").encode(),
    ],
    ids=["BOM", "UTF-16", "title", "sep line", "quotes lost", "dotted", "serial", "h:mm", "AM", "row numbers"],
)
def test_a_file_that_a_spreadsheet_saved_reads_the_same(resave):
    found = read(resave(garmin(RUN)))
    assert (brief(found), found.questions, found.skipped) == (THE_RUN, (), ())


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ('Running,{},"5.00",300,"32:11"', ("run", 5_000, 1_931)),
        ('Running,{},"5.00",300,"32:11:00"', ("run", 5_000, 1_931)),
        ('Running,{},"1.50",90,"00:08:02.6"', ("run", 1_500, 483)),
        ('Ultra Run,{},"160.93",9000,"27:10:00"', ("run", 160_930, 97_800)),
        ('Track Running,{},"8,400",500,"00:40:00"', ("run", 8_400, 2_400)),
        ('Track Running,{},"8.40",500,"00:40:00"', ("run", 8_400, 2_400)),
        ('Indoor Rowing,{},"5,000",300,"00:21:00"', ("row", 5_000, 1_260)),
        ('Open Water Swimming,{},"794",144,"20:53"', ("swim", 794, 1_253)),
        ('Cycling,{},"1,204.50",30000,"62:00:00"', ("ride", 1_204_500, 223_200)),
        ('Yoga,{},"--",80,"--:--:--"', ("yoga", None, None)),
    ],
)
def test_distances_and_times_in_each_of_garmins_forms(row, expected):
    assert brief(read(garmin(row.format("2026-03-08 07:15:00,false,x")), unit="km")) == [("2026-03-08", *expected)]


def test_an_unknown_unit_is_asked_for_and_never_guessed():
    asked = read(sample("garmin_rides_only.csv"))
    assert ([each.field for each in asked.questions], asked.activities[0].distance_m) == (["unit"], None)
    told = read(sample("garmin_rides_only.csv"), unit="mi")
    assert (told.questions, told.activities[0].distance_m) == ((), 38_624)


def test_the_persons_unit_stands_with_a_warning():
    found = read(sample("garmin_miles.csv"), unit="km")
    assert (found.activities[0].distance_m, "looks like miles" in found.notes[0]) == (10_000, True)


def test_the_order_of_a_date_is_asked_for_unless_the_file_shows_it():
    open_order = RUN.replace("2026-03-08 07:15:00", "3/8/2026 7:15")
    asked = read(garmin(open_order))
    assert ([each.field for each in asked.questions], asked.activities) == (["date_order"], ())
    assert brief(read(garmin(open_order), date_order="dmy"))[0][0] == "2026-08-03"
    assert brief(read(garmin(open_order, open_order.replace("3/8/", "2/27/"))))[0][0] == "2026-03-08"


def test_each_skipped_row_has_its_line_and_reason():
    bad = [
        RUN.replace(*change)
        for change in (("03-08", "02-30"), ("16.09", "far"), ("01:33:00", "soon"), ("16.09", "-4.00"))
    ]
    found = read(garmin(RUN, *bad, "Total,4"))
    assert brief(found) == THE_RUN
    assert sorted(reasons(found)) == [
        (3, "There is no such date."),
        (4, "The distance is not a number."),
        (5, "The time cannot be read."),
        (6, "The distance is not believable."),
        (7, "It has too few columns to be an activity."),
    ]


def test_exactly_twenty_rows_get_a_note():
    assert [bool(read(garmin(*[RUN] * count)).notes) for count in (19, 20, 21)] == [False, True, False]


def test_garmins_list_of_2016():
    header = "Activities by Ada\n,Favorite,Activity Name,Activity Type,Course,Start,Time,Distance,Avg HR"
    found = read(garmin(',,Untitled,Running,--,"Tue, Mar 8, 2016 6:05 PM",44:10,5.00,140', header=header), unit="mi")
    assert (brief(found), str(found.activities[0].start)) == ([("2016-03-08", "run", 8_047, 2_650)], "18:05:00")


@pytest.mark.parametrize(
    "written",
    [
        "Mar 8, 2026, 2:10:05\u202fPM",
        "8 Mar 2026, 14:10:05",
        "08.03.2026, 14:10:05",
        "8 mars 2026 à 14:10:05",
        "8 de mar. de 2026 14:10:05",
        "8 mar 2026, 2:10:05 p. m.",
        "8 mrt. 2026 14:10:05",
        "8. mar. 2026 14.10.05",
        "8 мар. 2026 г., 14:10:05",
        "2026/03/08 14:10:05",
        "2026年3月8日 下午2:10:05",
        "2026. 3. 8. 오후 2:10:05",
        "2026-03-08T15:10:05+01:00",
    ],
)
def test_stravas_list_in_any_language(written):
    header = "α,β,γ,δ,ε,ζ,η,θ,Filename,ζ,ι,η,θ,κ"
    found = read(
        f'{header}\n7,"{written}",Loop,Run,,1900,"6,01",170,,1900.0,1850.0,6012.4,170,151.2\n', timezone="Asia/Tokyo"
    )
    (run,) = found.activities
    assert (f"{run.start_utc:%F %T}", str(run.start), run.average_heart_rate) == (
        "2026-03-08 14:10:05",
        "23:10:05",
        151,
    )
    assert brief(found) == [("2026-03-08", "run", 6_012, 1_850)]


@pytest.mark.parametrize("text", LANGUAGES["strava"], ids=["2018", "2019", "2019 in French", "trimmed"])
def test_stravas_older_and_trimmed_layouts(text):
    assert brief(read(text)) == [("2018-09-12", "ride", 3_680, 783)]


def test_utc_dates_are_named_as_such_when_no_zone_is_given():
    found = read(sample("strava.csv"))
    assert (str(found.activities[0].date), "UTC" in found.notes[0]) == ("2026-03-08", True)


def nights(found):
    return [(str(day.date), day.sleep_minutes, day.resting_heart_rate, day.hrv) for day in found.days]


@pytest.mark.parametrize(
    "text",
    [
        "Sleep Score 1 Day,\nDate,2026-02-15\nSleep Duration,7h 5m\n\nSleep Score Factors,\nDeep Sleep Duration,1h 3m\n"
        "Resting Heart Rate,45 bpm\nBody Battery Change,+70\nAvg Overnight HRV,89 ms",
        "Sleep Score 4 Weeks,Score,Resting Heart Rate,Overnight HRV,Sleep Need,Duration\n"
        "2026-02-15,81,45,89ms,8h 0min,7h 5min\n",
        "Date,Sleep Duration,Resting Heart Rate,HRV\n2/15/2026,7:05,45,89\n2/15/2026,3:00,45,89\n",
        "Datum;Ruheherzfrequenz;HRV;Schlafdauer\n15.02.2026;45;89;7 Std. 5 Min.\n",
        "Date,Resting Heart Rate,HRV,Duration,Bedtime\nFeb 15, 2026,45,89,7h 5min,11:02 PM\n",
    ],
)
def test_sleep_reports_and_daily_tables(text):
    assert nights(read(text)) == [("2026-02-15", 425, 45, 89)]


def test_dates_without_a_year_are_asked_about():
    text = "Date,Duration,Bedtime\nJan 1,7h 0min,11:00 PM\nDec 31,6h 0min,1:00 AM\n"
    assert ([each.field for each in read(text).questions], read(text).days) == (["year"], ())
    assert [night[:2] for night in nights(read(text, year=2025))] == [("2025-01-01", 420), ("2024-12-31", 360)]


@pytest.mark.parametrize("label", ["Oct 9-15, 2024", "Jul 31 - Aug 6", "9-15 oct."])
def test_weekly_averages_are_never_nights(label):
    found = read(f"Date,Duration,Bedtime\n{label},7h 10min,11:20 PM\n")
    assert (found.days, reasons(found)) == ((), [(2, "A weekly average is not a night.")])


def test_a_later_column_named_like_the_time_does_not_take_its_place():
    header = "Activiteittype,Datum,Favoriet,Titel,Afstand,Calorieën,Totale tijd,Gem. HS,Gem. cadans,Tempo,Staplengte"
    assert brief(read(garmin(RUN, header=header))) == THE_RUN


def test_a_header_alone_says_so():
    assert reasons(read(GARMIN_HEADER + "\n")) == [(None, "The file has a header but no activities.")]


def test_a_spreadsheets_million_empty_rows_count_towards_no_limit():
    content = f"{GARMIN_HEADER}\r\n{RUN}\r\n" + ",,,,,,,,,,\r\n" * 1_048_574
    assert brief(read(content.encode())) == THE_RUN
