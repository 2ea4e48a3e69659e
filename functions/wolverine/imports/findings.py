"""Gathers what the readers find, and checks each record on the way in."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from wolverine.errors import InvalidError, TooLargeError
from wolverine.imports.models import ImportPreview, ImportQuestion, QuestionChoice, Skipped, Told
from wolverine.records.duplicates import Known
from wolverine.records.models import (
    FIRST_DATE,
    LAST_DATE,
    MAX_NAME_CHARACTERS,
    Day,
    FoundActivity,
    RecordSource,
    Sport,
    Units,
)
from wolverine.records.reading import whole_days
from wolverine.values import one_line

MAX_ROWS = 50_000
# Garmin's file names begin with the account's e-mail address.
_ADDRESS = re.compile(r"[^/]*@[^/_]*_?")
_WORDS = {"duration_s": "duration", "distance_m": "distance", "sleep_minutes": "sleep", "hrv": "HRV"}


class BadRowError(Exception):
    """One row cannot be read. The rest of the file can."""


def bad_file(cause: str) -> InvalidError:
    return InvalidError("bad_file", cause)


def cut_short(kind: str, where: str = "") -> InvalidError:
    return bad_file(f"The {kind} is damaged or cut short{where}. Download or export it again.")


def too_many_rows() -> TooLargeError:
    return TooLargeError("too_large", f"One upload can hold {MAX_ROWS:,} rows at most. Split it into parts.")


def _whole(value: float | None) -> int | None:
    """Files write an unknown as zero."""
    if value is not None and not math.isfinite(value):
        raise BadRowError("A number is impossible.")
    return (round(value) or None) if value else None


def _in_range(day: date) -> date:
    if not FIRST_DATE <= day <= LAST_DATE:
        raise BadRowError(f"The date is not between {FIRST_DATE.year} and {LAST_DATE.year}.")
    return day


class Findings:
    def __init__(self, told: Told, today: date) -> None:
        self.told = told
        self.today = today
        self.unit: Units | None = None
        self._file = ""
        self._rows = 0
        self._activities: list[FoundActivity] = []
        self._days: list[Day] = []
        self._skipped: list[Skipped] = []
        self._questions: dict[str, ImportQuestion] = {}
        self._formats: dict[str, None] = {}
        self._notes: dict[str, None] = {}
        # Only files before this one count: what one file lists twice is for the person to see when they save.
        self._earlier = Known()
        self._settled = 0

    def begin_file(self, name: str) -> None:
        for activity in self._activities[self._settled :]:
            self._earlier.add(activity)
        self._settled = len(self._activities)
        self._file = _ADDRESS.sub("", one_line(name.replace("\\", "/").rsplit("/", 1)[-1])[-200:])

    def recognise(self, kind: str) -> None:
        self._formats[kind] = None

    def note(self, text: str) -> None:
        self._notes[text] = None

    def skip(self, reason: str, row: int | None = None) -> None:
        self._skipped.append(Skipped(file=self._file, row=row, reason=reason))

    def ask(self, field: Any, text: str, choices: dict[str, str]) -> None:
        offered = tuple(QuestionChoice(value=value, label=label) for value, label in choices.items())
        self._questions.setdefault(field, ImportQuestion(field=field, text=text, choices=offered))

    def ask_for_unit(self) -> None:
        self.ask("unit", "The file does not say which unit its distances are in.", {"km": "Kilometres", "mi": "Miles"})

    @contextmanager
    def row(self, number: int | None) -> Iterator[None]:
        """Whatever goes wrong with one record skips it, with the reason."""
        self._rows += 1
        if self._rows > MAX_ROWS:
            raise too_many_rows()
        try:
            yield
        except BadRowError as error:
            self.skip(str(error), number)
        except ValidationError as error:
            field = str(error.errors()[0]["loc"][0])
            self.skip(f"The {_WORDS.get(field, field.replace('_', ' '))} is not believable.", number)
        except OverflowError:
            self.skip("A number or a date is impossible.", number)

    def _zone(self) -> tzinfo:
        if self.told.timezone:
            return ZoneInfo(self.told.timezone)
        self.note("This file has its times in UTC and no time zone was given, so the dates are UTC dates.")
        return UTC

    def activity(
        self,
        source: RecordSource,
        sport: Sport,
        *,
        local: datetime | date | None = None,
        utc: datetime | None = None,
        source_id: str = "",
        name: str = "",
        seconds: float | None,
        metres: float | None,
        pulse: float | None = None,
    ) -> None:
        if utc:
            _in_range(utc.date())
            utc = utc.astimezone(UTC).replace(microsecond=0)
            local = local or utc.astimezone(self._zone())
        if local is None:
            raise BadRowError("It has no date.")
        day, start = (local.date(), local.time()) if isinstance(local, datetime) else (local, None)
        duration, distance = _whole(seconds), _whole(metres)
        stamp = f"{utc:%Y%m%dT%H%M%SZ}" if utc else f"{local:%Y%m%dT%H%M%S}" if start else f"{day:%Y%m%d}-{sport}"
        found = FoundActivity(
            source=source,
            source_id=source_id or f"{stamp}-{duration or 0}",
            date=_in_range(day),
            start=start,
            start_utc=utc,
            sport=sport,
            name=one_line(name)[:MAX_NAME_CHARACTERS],
            duration_s=duration,
            distance_m=distance,
            # A strap that lost contact is no reason to lose the run.
            average_heart_rate=_whole(pulse) if pulse and 20 <= pulse <= 250 else None,
        )
        if found in self._earlier:
            raise BadRowError("Another file here holds the same activity.")
        self._activities.append(found)

    def day(self, when: date, **measures: float | None) -> None:
        known = {name: whole for name, value in measures.items() if (whole := _whole(value)) and whole > 0}
        if not known:
            raise BadRowError("Nothing was recorded on this date.")
        self._days.append(Day.model_validate({"date": _in_range(when), **known}))

    def preview(self) -> ImportPreview:
        days = {day.date: day for day in whole_days(self._days)}
        return ImportPreview(
            activities=tuple(self._activities),
            days=tuple(days[when] for when in dict.fromkeys(day.date for day in self._days)),
            skipped=tuple(self._skipped),
            questions=tuple(self._questions.values()),
            formats=tuple(self._formats),
            unit=self.unit,
            notes=tuple(self._notes),
        )
