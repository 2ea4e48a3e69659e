"""Times one person's requests with 100 accounts in the tables and with 10,000, in the same run.

Run: .venv/bin/python -m bench.accounts
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

import psycopg
from starlette.testclient import TestClient

from bench.surroundings import sign_up
from wolverine.accounts.local.stack import running_project
from wolverine.app import create_app
from wolverine.services import build_services
from wolverine.settings import Settings

FEW, MANY = 100, 10_000
FACTS, ACTIVITIES, LONG_HISTORY = 30, 60, 10_000
ROUNDS, WARM_UP = 100, 15
TARGET = 1.2


def runs(count: int) -> list[dict[str, Any]]:
    """Two a day, up to today."""
    return [
        {
            "date": str(datetime.now(UTC).date() - timedelta(number // 2)),
            "start": "18:00" if number % 2 else "07:00",
            "sport": "run",
            "duration_s": 1_800 + number % 900,
            "distance_m": 5_000 + number % 7_000,
            "source": "garmin",
            "source_id": str(number),
        }
        for number in range(count)
    ]


class Site:
    """The app, a project of its own, and one signed-in person."""

    def __init__(self, stack: ExitStack, accounts: int) -> None:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        project = stack.enter_context(running_project(folder, "http://localhost", durable=False))
        self.database = stack.enter_context(psycopg.connect(project.database_url, autocommit=True))
        settings = Settings().model_copy(
            update={"supabase_url": project.url, "supabase_publishable_key": project.publishable_key}
        )
        self.http = stack.enter_context(TestClient(create_app(build_services(settings))))
        session = sign_up(project)
        self.http.headers["Authorization"] = f"Bearer {session['access_token']}"
        for number in range(FACTS):
            self.call("POST", "/memory/facts", {"content": f"Likes route number {number}", "category": "preference"})
        self.call("POST", "/imports", {"activities": runs(ACTIVITIES)})
        self._copy(session["user"]["id"], accounts - 1)
        self.fact = self.call("GET", "/memory/facts")["facts"][0]["id"]
        self.edits = 0

    def call(self, method: str, path: str, body: Any = None) -> Any:
        return self.http.request(method, f"/api/v1{path}", json=body).raise_for_status().json()

    def _copy(self, owner: str, copies: int) -> None:
        """Gives so many other accounts the same rows."""
        run = self.database.execute
        run("insert into auth.users (id) select gen_random_uuid() from generate_series(1, %s)", [copies])
        children = run("select conrelid::regclass::text from pg_constraint where confrelid = 'documents'::regclass")
        for table in ["documents", *(name for (name,) in children)]:
            [(columns,)] = run(
                "select string_agg('t.' || quote_ident(attname), ', ' order by attnum) from pg_attribute"
                " where attrelid = %s::regclass and attnum > 2 and not attisdropped",
                [table],
            )
            run(
                f"insert into {table} select u.id, u.id, {columns} from auth.users u, {table} t"
                " where t.owner_id = %(owner)s and u.id <> %(owner)s",
                {"owner": owner},
            )
        run("vacuum analyze")
        run("checkpoint")

    def edit(self) -> None:
        self.edits += 1
        self.call("PATCH", f"/memory/facts/{self.fact}", {"category": ("goal", "routine")[self.edits % 2]})

    def check_in(self) -> None:
        self.edits += 1
        self.call("PUT", f"/check-ins/{runs(1)[0]['date']}", {"energy": self.edits % 5 + 1})


REQUESTS: dict[str, Callable[[Site], object]] = {
    "list facts": lambda site: site.call("GET", "/memory/facts"),
    "edit a fact": Site.edit,
    "read the brief": lambda site: site.call("GET", "/brief"),
    "save a check-in": Site.check_in,
}


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def medians(request: Callable[[Site], object], sites: list[Site], rounds: int) -> list[float]:
    """The sites take turns, and turns at going first, so that whatever else the machine does falls on both."""
    times: dict[Site, list[float]] = {site: [] for site in sites}
    for number in range(WARM_UP + rounds):
        for site in sites[:: 1 if number % 2 else -1]:
            times[site].append(milliseconds(partial(request, site)))
    return [statistics.median(times[site][WARM_UP:]) for site in sites]


def main() -> None:
    with ExitStack() as stack:
        few, many = Site(stack, FEW), Site(stack, MANY)
        [(facts, activities)] = many.database.execute("select count(*), (select count(*) from activities) from facts")
        print(f"The larger project holds {facts:,} facts and {activities:,} activities. Medians of {ROUNDS}, in ms.")
        print(f"{'':18}{FEW:>8,}{MANY:>8,}   ratio")
        worst = 0.0
        for name, request in REQUESTS.items():
            small, large = medians(request, [few, many], ROUNDS)
            worst = max(worst, large / small)
            print(f"{name:18}{small:8.1f}{large:8.1f}{large / small:8.2f}", flush=True)

        took = milliseconds(lambda: many.call("POST", "/imports", {"activities": runs(LONG_HISTORY)}))
        print(f"\nThe same person with {LONG_HISTORY:,} activities, which took {took:,.0f} ms to import:")
        for name in ("read the brief", "save a check-in"):
            print(f"{name:18}{medians(REQUESTS[name], [many], 30)[0]:16.1f}")
        for name, path in (("list activities", "/activities?limit=50"), ("export", "/export")):
            print(
                f"{name:18}{statistics.median(milliseconds(partial(many.call, 'GET', path)) for _ in range(5)):16.1f}"
            )
    if worst > TARGET:
        sys.exit(f"The worst ratio, {worst:.2f}, is above {TARGET}.")


if __name__ == "__main__":
    main()
