"""FIT files: one activity for each session."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import Any

import fitdecode

from wolverine.imports.findings import BadRowError, Findings, cut_short
from wolverine.imports.fit_summary import summaries
from wolverine.imports.sports import sport_of
from wolverine.records.duplicates import FARTHEST_ZONE_S, ZONE_STEP_S
from wolverine.records.models import Sport

Message = dict[str, Any]
_EPOCH = datetime(1989, 12, 31, tzinfo=UTC)
# A smaller timestamp counts from when the device was switched on.
_FIRST_REAL_TIMESTAMP = 0x1000_0000
# These say nothing without their sub-sport.
_VAGUE = ("generic", "training", "fitness_equipment")


def _messages(summary: bytes) -> dict[str, list[Message]]:
    found = defaultdict(list)
    try:
        with fitdecode.FitReader(
            summary,
            processor=None,
            check_crc=fitdecode.CrcCheck.DISABLED,
            error_handling=fitdecode.ErrorHandling.IGNORE,
        ) as reader:
            for frame in reader:
                if frame.frame_type == fitdecode.FIT_FRAME_DATA:
                    fields = (field for field in reversed(frame.fields) if field.value is not None)
                    found[frame.name].append({field.name: field.value for field in fields})
    except Exception:  # On damaged input the library raises many kinds, its own and Python's.
        raise cut_short("FIT file") from None
    return found


def _number(message: Message, *names: str) -> float | None:
    return next((value for name in names if isinstance(value := message.get(name), int | float) and value), None)


def _offset(messages: dict[str, list[Message]]) -> timedelta | None:
    """The device's own offset from UTC, if a time zone could have it."""
    for activity in messages["activity"]:
        local, universal = _number(activity, "local_timestamp"), _number(activity, "timestamp")
        if local and universal:
            nearest = round((local - universal) / ZONE_STEP_S) * ZONE_STEP_S
            if abs(nearest) <= FARTHEST_ZONE_S and abs(local - universal - nearest) <= 120:
                return timedelta(seconds=nearest)
    return None


def _sport(session: Message) -> tuple[Sport, str]:
    sport, finer = (
        value if isinstance(value := session.get(name), str) else "generic" for name in ("sport", "sub_sport")
    )
    label = finer if sport in _VAGUE and finer != "generic" else sport
    return sport_of(label), "" if label == "generic" else label.replace("_", " ").capitalize()


def _from_laps(messages: dict[str, list[Message]]) -> list[Message]:
    """A few devices and converters write laps and no session."""
    laps = messages["lap"]
    sums = {name: sum(_number(lap, name) or 0 for lap in laps) for name in ("total_timer_time", "total_distance")}
    return [laps[0] | sums | {"avg_heart_rate": None}] if laps else []


def _session(session: Message, offset: timedelta | None, by_garmin: bool, findings: Findings) -> None:
    seconds = _number(session, "total_timer_time", "total_elapsed_time")
    began = _number(session, "start_time") or (_number(session, "timestamp") or 0) - (seconds or 0)
    if began < _FIRST_REAL_TIMESTAMP:
        raise BadRowError("The device's clock was not set, so the activity has no date.")
    utc = _EPOCH + timedelta(seconds=began)
    sport, name = _sport(session)
    findings.activity(
        "garmin" if by_garmin else "file",
        sport,
        utc=utc,
        local=None if offset is None else (utc + offset).replace(tzinfo=None),
        name=name,
        seconds=seconds,
        metres=_number(session, "total_distance"),
        pulse=_number(session, "avg_heart_rate"),
    )


def read(content: bytes, findings: Findings) -> None:
    parts = [(_messages(summary), sound) for summary, sound in summaries(content)]
    if not all(sound for _, sound in parts):
        raise cut_short("FIT file", ": its checksum is wrong")
    findings.recognise("FIT")
    kinds = [next(iter(messages["file_id"]), {}) for messages, _ in parts]
    recordings = [(part[0], kind) for part, kind in zip(parts, kinds, strict=True) if kind.get("type") == "activity"]
    if not recordings:
        kind = kinds[0].get("type")
        holds = f"{kind.replace('_', ' ').removesuffix(' b')} data" if isinstance(kind, str) else "other data"
        return findings.skip(f"This FIT file holds {holds}, not an activity.")
    # A chain may go on with parts that hold only heart rates.
    sessions = [(each, m, kind) for m, kind in recordings for each in m["session"] or _from_laps(m)]
    if not sessions:
        findings.skip("This recording was never finished, so it has no totals.")
    for position, (session, messages, kind) in enumerate(sessions, 1):
        with findings.row(position if len(sessions) > 1 else None):
            named = next(iter(messages["sport"]), {}) | session
            _session(named, _offset(messages), kind.get("manufacturer") == "garmin", findings)
    return None
