"""Runs as FIT workout files, which a watch steps through with pace alerts."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from typing import Any

from garmin_fit_sdk import Encoder, Profile

from wolverine.errors import InvalidError
from wolverine.records.models import Units
from wolverine.training import wording
from wolverine.training.models import Plan, Session
from wolverine.training.wording import Block, Step

NAME_BYTES = 31
_FIRST_FIT_DATE = date(2000, 1, 1)
_INTENSITY = {"warmup": "warmup", "work": "active", "recovery": "recovery", "cooldown": "cooldown"}
Message = dict[str, Any]


def _step(step: Step) -> Message:
    """FIT counts centimetres, milliseconds and millimetres a second."""
    message: Message = {
        "wkt_step_name": step.zone.capitalize(),
        "notes": wording.EFFORT[step.zone].capitalize(),
        "intensity": _INTENSITY[step.role],
        "duration_type": "open",
        "target_type": "open",
        "target_value": 0,
    }
    if step.distance_m:
        message |= {"duration_type": "distance", "duration_value": step.distance_m * 100}
    elif step.duration_s:
        message |= {"duration_type": "time", "duration_value": step.duration_s * 1_000}
    if step.pace and step.role == "work":
        low, high = (round(1_000_000 / pace) for pace in (step.pace.slow, step.pace.fast))
        message |= {"target_type": "speed", "custom_target_value_low": low, "custom_target_value_high": high}
    return message


def _repeat(first: int, times: int) -> Message:
    return {"duration_type": "repeat_until_steps_cmplt", "duration_value": first, "target_value": times}


def _steps(blocks: tuple[Block, ...]) -> list[Message]:
    messages: list[Message] = []
    for block in blocks:
        if block.times > 1:
            first = len(messages)
            messages += [_step(step) for step in block.steps]
            if block.times > 2:
                messages.append(_repeat(first, block.times - 1))
        messages.append(_step(block.steps[0]))  # The last effort has no recovery, so the distances add up.
    return messages


def _name(plan: Plan, session: Session, units: Units) -> str:
    title = wording.title(session, plan).split(",")[0].removesuffix(" with strides")
    name = f"{session.date:%d %b} {title} {wording.length(session.distance_m, session.duration_s, units)}"
    return name.encode()[:NAME_BYTES].decode(errors="ignore").strip()


def workout(plan: Plan, session: Session, units: Units) -> bytes:
    if not session.is_run:
        raise InvalidError("not_a_run", "Only runs can be sent to a watch.")
    steps = _steps(wording.blocks(session, plan, units))
    numbers, encoder = Profile["mesg_num"], Encoder()
    # A watch takes two files with the same serial number and time for one workout.
    identity = {
        "type": "workout",
        "manufacturer": "development",
        "product": 0,
        "serial_number": zlib.crc32(f"{plan.id} {session.id}".encode()) % 0xFFFFFFFE + 1,
        "time_created": datetime.combine(max(session.date, _FIRST_FIT_DATE), time(), UTC),
    }
    encoder.on_mesg(numbers["FILE_ID"], identity)
    encoder.on_mesg(
        numbers["WORKOUT"], {"wkt_name": _name(plan, session, units), "sport": "running", "num_valid_steps": len(steps)}
    )
    for index, step in enumerate(steps):
        encoder.on_mesg(numbers["WORKOUT_STEP"], {"message_index": index, **step})
    return bytes(encoder.close())


def filename(session: Session, number: int = 1) -> str:
    what = session.workout if session.kind == "quality" else session.kind
    return f"{session.date}-{what.replace('_', '-')}{f'-{number}' if number > 1 else ''}.fit"


def _named(sessions: list[Session]) -> Iterator[tuple[str, Session]]:
    for index, session in enumerate(sessions):
        yield filename(session, 1 + sum(each.date == session.date for each in sessions[:index])), session


def workouts(plan: Plan, first: date, last: date, units: Units) -> bytes:
    pending = [
        each for each in plan.sessions if each.is_run and each.status == "planned" and first <= each.date <= last
    ]
    if not pending:
        raise InvalidError("nothing_to_export", "There are no runs still to do on those dates.")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, session in _named(pending):
            archive.writestr(name, workout(plan, session, units))
    return packed.getvalue()
