"""Totals over the person's whole history, worked out when a question asks for them."""

import re
from collections.abc import Iterator
from datetime import date, datetime

from wolverine.chat.periods import DAY, Period, periods
from wolverine.records import tallies
from wolverine.records.documents import TOTALS, SportTotal, Tally
from wolverine.records.models import FIRST_DATE, Units
from wolverine.records.reading import profile
from wolverine.records.units import distance, hours, pace
from wolverine.stores.documents import Snapshot, Wanted

_ASKS = re.compile(
    r"\b(?:how (?:far|much|many|long|often|fast|was|were|did|has|have|does|do|is)|how's|totals?|averag\w+|avg|mileage"
    r"|volume|longest|biggest|f[au]rthest|summar\w+|compar\w+|trend|review|recap|stats|what(?: was| were| is|'s) my"
    r"|(?:did|have) i|(?:tell|show|give) me)\b|^(?:and|what about|how about) "
)
# Without a date, only a question that is plainly about the past gets the whole history.
_ABOUT_THE_PAST = re.compile(
    r"\b(?:how \w+(?: \w+){0,2} (?:have|did|do) i|i(?:'ve| have) (?:run|ridden|cycled|swum|walked|done)|in total"
    r"|my (?:\w+ )?(?:total|average|longest|biggest|mileage|volume|stats)|(?:which|what) (?:month|year))\b"
)
_ABOUT_THE_FUTURE = re.compile(r"\b(?:should|shall|will|can|could|until|till|left|to go|away)\b")
_PAST_TENSE = re.compile(r"\b(?:did|was|were|have i|i've|i have|ran|so far|last|past|since|ago)\b")
_SPORTS = {
    "run": r"r[ua]n|jog|mileage",
    "ride": r"rid[ed]|riding|rode|cycl|bik",
    "swim": r"sw[iau]m",
    "walk": r"walk",
    "hike": r"hik",
    "strength": r"strength|lift|gym",
    "yoga": r"yoga",
    "row": r"row",
    "ski": r"ski(?!p)",
}
# By measure: the words that ask for it, and its name in a line.
_MEASURES = {
    "sleep_minutes": (r"sle[ep]", "Sleep (wearable estimate)"),
    "sleep_hours": (r"sle[ep]", "Sleep (self-report)"),
    "resting_heart_rate": (r"resting|rhr|pulse|heart rate", "Resting heart rate (wearable estimate)"),
    "hrv": (r"hrv|variability", "HRV (wearable estimate)"),
    "steps": (r"steps?\b", "Steps (wearable estimate)"),
    "body_battery": (r"battery", "Body Battery (wearable estimate)"),
    "energy": (r"energy", "Energy out of 5 (self-report)"),
    "stress": (r"stress", "Stress out of 5 (self-report)"),
    "soreness": (r"sore", "Soreness out of 5 (self-report)"),
}


def _plain(message: str) -> str:
    return " ".join(message.lower().replace("’", "'").split())


def _asked(text: str, today: date) -> tuple[Period, ...]:
    if not _ASKS.search(text) or (_ABOUT_THE_FUTURE.search(text) and not _PAST_TENSE.search(text)):
        return ()
    if named := periods(text, today):
        return named
    if not _ABOUT_THE_PAST.search(text):
        return ()
    recent = Period(today - 27 * DAY, today)
    if re.search(r"\b(?:today|this morning|last night)\b", text):
        return (Period(today, today),)
    return (Period(FIRST_DATE, today), recent)


def needed_for_totals(message: str, now: datetime) -> tuple[Wanted, ...]:
    """The person's time zone comes with the load, so this covers each date that today could be for them."""
    asked = (each for shift in (-1, 0, 1) for each in _asked(_plain(message), now.date() + DAY * shift))
    return tuple(dict.fromkeys(slot for each in asked for slot in tallies.needed_for(each.first, each.last)))


def _sport_line(total: SportTotal, days: int, units: Units) -> str:
    parts = [
        f"{total.count} {'activity' if total.count == 1 else 'activities'}",
        total.distance_m and distance(total.distance_m, units),
        total.duration_s and hours(total.duration_s / 60),
        total.distance_m and days >= 14 and f"{distance(total.distance_m * 7 / days, units)} a week",
        total.sport == "run" and total.paced_m and f"average pace {pace(total.paced_s, total.paced_m, units)}",
        total.count > 1 and total.longest_m and f"longest {distance(total.longest_m, units)} on {total.longest_on}",
    ]
    return f"{total.sport.capitalize()}: {', '.join(str(part) for part in parts if part)}."


def _measure_line(measure: str, count: int, total: float) -> str:
    mean = total / count
    value = {
        "sleep_minutes": hours(mean),
        "sleep_hours": hours(mean * 60),
        "steps": f"{mean:,.0f}, total {total:,.0f},",
    }.get(measure, f"{mean:.1f}")
    return f"{_MEASURES[measure][1]}: average {value} over {count} {'day' if count == 1 else 'days'}."


def _sentences(text: str, tally: Tally | None, days: int, units: Units) -> Iterator[str]:
    sports = [sport for sport, words in _SPORTS.items() if re.search(rf"\b(?:{words})", text)]
    measures = [name for name, (words, _) in _MEASURES.items() if re.search(rf"\b(?:{words})", text)]
    recorded = {each.sport: each for each in tally.sports} if tally else {}
    if not sports and not measures and not recorded:
        yield "No activities recorded."
    for sport in sports or ([] if measures else sorted(recorded, key=lambda name: -recorded[name].count)[:4]):
        yield (
            _sport_line(recorded[sport], days, units) if sport in recorded else f"{sport.capitalize()}: none recorded."
        )
    found = [each for each in (tally.measures if tally else ()) if each.measure in measures]
    yield from (_measure_line(each.measure, each.count, each.total) for each in found)
    if measures and not found:
        yield "No such readings recorded."


def _biggest(snapshot: Snapshot, period: Period, pattern: str, units: Units) -> str:
    """The month or the year with the most running."""
    sums: dict[str, int] = {}
    for month in snapshot.get(TOTALS).months:
        if period.first <= month.first <= period.last:
            name = month.first.strftime(pattern)
            sums[name] = sums.get(name, 0) + sum(each.distance_m for each in month.sports if each.sport == "run")
    name, metres = max(sums.items(), key=lambda pair: pair[1], default=("", 0))
    return f"Most running: {name}, {distance(metres, units)}." if metres else ""


def totals(message: str, snapshot: Snapshot, today: date) -> tuple[str, ...]:
    """Nothing for someone without records, since a missing record does not mean that they did nothing."""
    text, units, lines = _plain(message), profile(snapshot).units, []
    asked = _asked(text, today)
    if not asked or not snapshot.get(TOTALS).months:
        return ()
    ranking = re.search(r"\b(?:which|what|best|biggest|highest|peak) (?:\w+ )?(month|year)\b", text)
    for period in asked:
        tally = tallies.stretch(snapshot, period.first, period.last)
        if tally and period.first == FIRST_DATE:
            first, span = tally.first, f"All records, {tally.first} to {period.last}"
        else:
            first = period.first
            span = f"Records {f'on {first}' if first == period.last else f'from {first} to {period.last}'}"
        days = (period.last - first).days + 1
        sentences = list(_sentences(text, tally, days, units))
        if ranking and days > 62:
            sentences.append(_biggest(snapshot, period, "%B %Y" if ranking[1] == "month" else "%Y", units))
        lines.append(f"{span}. {' '.join(sentences)}".strip())
    return tuple(lines)
