from fastapi import APIRouter

from wolverine.records.documents import LATEST
from wolverine.records.viewing import Viewed
from wolverine.today.overview import DAYS_BACK, Today, overview
from wolverine.training.models import TRAINING

router = APIRouter(tags=["records"])


@router.get("/today")
def read_today(view: Viewed) -> Today:
    """The check-in, last night, this week, and a suggestion made by rules, with its reasons."""
    snapshot, day = view.load_recent(DAYS_BACK, LATEST, TRAINING)
    return overview(snapshot, day)
