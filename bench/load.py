"""Many accounts at once, without a pause, on one `wolverine serve` with the local Supabase and a scripted model.

    .venv/bin/python -m bench.load [--accounts 50] [--seconds 120]

It fails on any error, on a write that is lost or turns up in another account, and on memory that keeps growing.
It reads the server's memory from /proc, so it needs Linux.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import httpx

from bench.accounts import runs
from bench.surroundings import backup_of, scripted_model, sign_up
from wolverine.accounts.local.stack import LocalProject, running_project

FACTS, ACTIVITIES = 30, 2_000
ROUNDS_ALONE = 15
MOST_GROWTH = 1.1
TODAY = datetime.now(UTC).date()
TAG = re.compile(r"runner\d+x", re.IGNORECASE)


class Runner:
    """Puts its own tag in all that it writes, and keeps what the server acknowledged."""

    def __init__(self, url: str, project: LocalProject, number: int) -> None:
        self.tag = f"runner{number}x"
        token = sign_up(project, self.tag)["access_token"]
        headers = {"Authorization": f"Bearer {token}"}
        self._http = httpx.Client(base_url=f"{url}/api/v1", headers=headers, trust_env=False, timeout=60)
        self.faults: list[str] = []
        self._written: list[str] = []
        self._count = 0

    def call(self, method: str, path: str, body: Any = None) -> Any:
        response = self._http.request(method, path, json=body)
        if response.is_error:
            self.faults.append(f"{method} {path}: {response.text[:150]}")
            return None
        if {tag.lower() for tag in TAG.findall(response.text)} - {self.tag}:
            self.faults.append(f"{method} {path}: another account's text")
        return response.json()

    def write(self, method: str, path: str, body: Callable[[str], Any]) -> None:
        self._count += 1
        text = f"{self.tag} note {self._count}."
        if self.call(method, path, body(text)) is not None:
            self._written.append(text)

    def day(self) -> str:
        return str(TODAY - timedelta(self._count))

    def settle_in(self) -> None:
        backup = backup_of((f"Likes route {n}" for n in range(FACTS)), "preference")
        self.call("POST", "/restore", backup)
        self.call("PATCH", "/memory/settings", {"mode": "automatic"})
        self.call("POST", "/imports", {"activities": runs(ACTIVITIES)})
        race = {"distance_m": 42_195, "date": str(TODAY + timedelta(weeks=16))}
        baseline = {"weekly_km": 48, "longest_km": 18, "days_per_week": 4}
        plan = {"race": race, "start": str(TODAY), "days": [2, 4, 6, 7], "long_run_day": 7, "baseline": baseline}
        self.call("POST", "/training/plan", plan)

    def chat(self) -> None:
        # A conversation keeps only its latest messages, so they are spread over several.
        chat = {"consent": True, "conversation_id": f"c{self._count // 50}"}
        self.write("POST", "/chat", lambda text: {"message": f"What should I eat? {text}", **chat})

    def learn(self) -> None:
        said = {"message": f"My club is called {self.tag} {self._count}", "conversation_id": "c0"}
        outcome = self.call("POST", "/memory/learn", said)
        self._written += [fact["id"] for fact in (outcome or {}).get("saved", ())]

    def check_all_is_stored(self) -> int:
        stored = self._http.get("/export").raise_for_status().text
        self.faults += [f"lost: {text}" for text in self._written if text not in stored]
        self.call("GET", "/export")
        return len(self._written)


STEPS: dict[str, Callable[[Runner], object]] = {
    "list facts": lambda r: r.call("GET", "/memory/facts"),
    "today": lambda r: r.call("GET", "/today"),
    "today's session": lambda r: r.call("GET", "/training/today"),
    "check in": lambda r: r.write("PUT", f"/check-ins/{r.day()}", lambda text: {"energy": 3, "note": text}),
    "chat": Runner.chat,
    "learn": Runner.learn,
    "add a fact": lambda r: r.write("POST", "/memory/facts", lambda text: {"content": text, "category": "routine"}),
    "log a run": lambda r: r.write(
        "POST", "/activities", lambda text: {"date": r.day(), "sport": "run", "duration_s": 1_800, "name": text}
    ),
    "list activities": lambda r: r.call("GET", "/activities?limit=30"),
    "the plan": lambda r: r.call("GET", "/training"),
}


@contextmanager
def serving(project: LocalProject, folder: str) -> Iterator[tuple[str, Path]]:
    """The server's address, and its folder in /proc."""
    environment = os.environ | {
        "SUPABASE_URL": project.url,
        "SUPABASE_PUBLISHABLE_KEY": project.publishable_key,
        "OPENAI_BASE_URL": scripted_model(),
        "OPENAI_API_KEY": "unused",
        "WOLVERINE_MODEL": "scripted",
        "WOLVERINE_DATA_DIR": folder,
        "WOLVERINE_CONFIG": os.devnull,
    }
    command = [str(Path(sys.executable).with_name("wolverine")), "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split()[3], Path(f"/proc/{server.pid}")
        finally:
            server.terminate()


def megabytes(process: Path) -> float:
    return int((process / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def timed(step: Callable[[Runner], object], runner: Runner) -> float:
    began = time.perf_counter()
    step(runner)
    return (time.perf_counter() - began) * 1000


def keep_busy(runner: Runner, first: int, until: float, times: dict[str, list[float]]) -> None:
    while time.monotonic() < until:
        name = list(STEPS)[(first := first + 1) % len(STEPS)]
        times[name].append(timed(STEPS[name], runner))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--accounts", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=120)
    options = parser.parse_args()
    times: dict[str, list[float]] = defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as folder,
        running_project(Path(folder), "http://localhost") as project,
        serving(project, folder) as (url, process),
        ThreadPoolExecutor(options.accounts) as threads,
    ):
        runners = [Runner(url, project, number) for number in range(options.accounts)]
        for runner in runners:
            runner.settle_in()
        rounds = [{name: timed(step, runners[0]) for name, step in STEPS.items()} for _ in range(ROUNDS_ALONE)]
        until, memory = time.monotonic() + options.seconds, []
        busy = [threads.submit(keep_busy, each, place, until, times) for place, each in enumerate(runners)]
        while wait(busy, timeout=options.seconds / 60).not_done:
            memory.append(megabytes(process))
        for each in busy:
            each.result()
        writes = sum(runner.check_all_is_stored() for runner in runners)

    alone = {name: statistics.median(each[name] for each in rounds) for name in STEPS}
    print(f"{'':16}{'alone, ms':>10}{'ratio':>7}{'requests':>10}{'median ms':>11}{'95% ms':>8}")
    for name, taken in sorted(times.items(), key=lambda pair: alone[pair[0]]):
        middle, high = statistics.median(taken), statistics.quantiles(taken, n=20)[-1]
        ratio = alone[name] / alone["list facts"]
        print(f"{name:16}{alone[name]:10.0f}{ratio:7.1f}{len(taken):10}{middle:11.0f}{high:8.0f}")
    quarters = [statistics.median(memory[len(memory) * n // 4 : len(memory) * (n + 1) // 4]) for n in range(4)]
    faults = [fault for runner in runners for fault in runner.faults]
    print(f"{sum(map(len, times.values())):,} requests, {writes:,} acknowledged writes, {len(faults)} faults")
    print("Server memory in each quarter of the run, MB:", *(f"{each:.0f}" for each in quarters))
    if faults or quarters[3] > quarters[1] * MOST_GROWTH:
        sys.exit("\n".join(faults[:10]) or "Memory kept growing.")


if __name__ == "__main__":
    main()
