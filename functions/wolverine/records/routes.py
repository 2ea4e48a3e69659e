from typing import Literal

from fastapi import APIRouter

from wolverine.auth.dependencies import CallerStore
from wolverine.http.dependencies import Now
from wolverine.records import activity_routes, rules, saving, spreadsheets
from wolverine.records.documents import MONTHS, PROFILE, TOTALS
from wolverine.records.holdings import holdings
from wolverine.records.models import FIRST_DATE, LAST_DATE, CheckIn, Date
from wolverine.records.reading import between, profile
from wolverine.records.schemas import (
    Answers,
    CheckInList,
    DayList,
    Holdings,
    OneCheckIn,
    OneProfile,
    ProfileEdit,
    Spreadsheet,
)
from wolverine.records.viewing import Viewed, months_for
from wolverine.stores.documents import Changes

router = APIRouter(tags=["records"])
router.include_router(activity_routes.router)


@router.get("/profile")
def read_profile(view: Viewed) -> OneProfile:
    return OneProfile(profile=profile(view.load(PROFILE)))


@router.patch("/profile")
def edit_profile(body: ProfileEdit, store: CallerStore, moment: Now) -> OneProfile:
    snapshot = store.load(PROFILE)
    edited = rules.edit_profile(profile(snapshot), body.fields(), profile(snapshot).today(moment.now, body.timezone))
    store.commit(snapshot, Changes().put(PROFILE, snapshot.get(PROFILE).but(profile=edited)))
    return OneProfile(profile=edited)


@router.get("/check-ins")
def list_check_ins(view: Viewed, first: Date | None = None, last: Date | None = None) -> CheckInList:
    """Latest first."""
    records = between(view.load(*months_for(first, last)), first or FIRST_DATE, last or LAST_DATE)
    return CheckInList(check_ins=records.check_ins[::-1])


@router.put("/check-ins/{day}")
def save_check_in(day: Date, body: Answers, store: CallerStore, moment: Now) -> OneCheckIn:
    entry = CheckIn(date=day, **dict(body))
    snapshot = store.load(*saving.needed_to_add(day))
    store.commit(snapshot, rules.check_in(snapshot, entry, moment))
    return OneCheckIn(check_in=entry)


@router.delete("/check-ins/{day}", status_code=204)
def remove_check_in(day: Date, store: CallerStore) -> None:
    snapshot = store.load(*saving.NEEDED_TO_REMOVE)
    store.commit(snapshot, rules.remove_check_in(snapshot, day))


@router.get("/days")
def list_days(view: Viewed, first: Date | None = None, last: Date | None = None) -> DayList:
    """Wearable days, latest first. A date without readings is absent."""
    records = between(view.load(*months_for(first, last)), first or FIRST_DATE, last or LAST_DATE)
    return DayList(days=records.days[::-1])


@router.delete("/days/{day}", status_code=204)
def remove_day(day: Date, store: CallerStore) -> None:
    snapshot = store.load(*saving.NEEDED_TO_REMOVE)
    store.commit(snapshot, rules.remove_day(snapshot, day))


@router.get("/records")
def count_records(view: Viewed) -> Holdings:
    return holdings(view.load(TOTALS))


@router.get("/records/csv")
def export_spreadsheet(store: CallerStore, kind: Literal["activities", "check-ins", "days"]) -> Spreadsheet:
    """The file's text comes inside JSON, so that it can travel in an envelope."""
    snapshot = store.load(PROFILE, MONTHS)
    text = spreadsheets.as_csv(between(snapshot), kind, profile(snapshot).units)
    return Spreadsheet(filename=f"wolverine-{kind}.csv", text=text)
