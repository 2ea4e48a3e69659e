"""Where an account's plans lie in Supabase."""

from wolverine.stores.supabase.layout import Layout, Table
from wolverine.training.models import ARCHIVES, TRAINING


def _plans(prefix: str) -> Table:
    sessions = Table(f"{prefix}plan_sessions", parent="plan_id", spread={"reflection": "reflection_", "link": "link_"})
    adjustments = Table(f"{prefix}plan_adjustments", parent="plan_id")
    return Table(
        f"{prefix}plans",
        rename={"start": "first_date", "end": "last_date"},
        tables={"sessions": sessions, "adjustments": adjustments},
    )


LAYOUTS = (
    Layout(TRAINING, Table("training", tables={"plan": _plans("")})),
    Layout(ARCHIVES, Table("", tables={"plans": _plans("archived_")})),
)
