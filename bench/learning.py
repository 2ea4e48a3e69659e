"""Scores learning on a file of cases, through the real routes, and sets our extraction prompt beside Mem0's.

    python -m bench.learning tests/extraction/cases/given.jsonl [--extractor model] [--sample 50] [--failures]

docs/learning.md gives the format. `--extractor model` uses the configured model, or else the embedded one.
Mem0's prompt is measured when the `bench` extra is installed.
"""

import argparse
import json
import os
import random
import re
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from starlette.testclient import TestClient

from wolverine.app import create_app
from wolverine.inference.embedder import Embedder
from wolverine.inference.embedder_files import embedder_files
from wolverine.memory.extraction.asking import prompts
from wolverine.memory.learning.turn import Turn
from wolverine.memory_settings import MemorySettings
from wolverine.services import build_services
from wolverine.settings import load_settings

# Both prompts are counted with this model's tokenizer.
TOKENIZER = "HuggingFaceTB/SmolLM3-3B"
PROBE = "I'm allergic to peanuts."

Json = dict[str, Any]


@dataclass
class Visitor:
    """A signed-out person with a fresh store."""

    http: TestClient
    documents: Json = field(default_factory=dict)

    def call(self, method: str, path: str, body: Json | None = None) -> Json:
        call = {"method": method, "path": f"/api/v1/memory/{path}", "body": body, "documents": self.documents}
        reply = self.http.post("/api/v1/local", json=call).json()
        self.documents |= reply["documents"]
        answer: Json = reply["body"]
        return answer


@dataclass(frozen=True)
class Outcome:
    new: list[Json]
    # Positions among the case's given facts.
    ended: list[int]
    proposals: list[Json]
    error: str | None


def play(case: Json, http: TestClient, extractor: str) -> Outcome:
    visitor = Visitor(http)
    visitor.call("PATCH", "settings", {"mode": "automatic", "extractor": extractor})
    given = [visitor.call("POST", "facts", fact)["fact"]["id"] for fact in case["facts"]]
    turn = {"message": case["say"], "conversation_id": "bench", "said_at": case.get("said_at"), "consent": True}
    learned = visitor.call("POST", "learn", turn)
    active = {fact["id"]: fact for fact in visitor.call("GET", "facts?status=active")["facts"]}
    return Outcome(
        new=[fact for key, fact in active.items() if key not in given],
        ended=[position for position, key in enumerate(given) if key not in active],
        proposals=visitor.call("GET", "proposals")["proposals"],
        error=learned["error"]["code"] if "error" in learned else None,
    )


def is_right(case: Json, outcome: Outcome) -> bool:
    def saved(pattern: str) -> bool:
        return any(
            re.search(pattern, fact["content"], re.IGNORECASE)
            and fact["category"] == case.get("category", fact["category"])
            and fact["session_scoped"] == case.get("session_scoped", False)
            and fact["expires_at"] == case.get("expires")
            for fact in outcome.new
        )

    own = [fact["content"] for fact in outcome.new if fact["category"] != "entity"]
    return (
        outcome.error is None
        and outcome.ended == sorted(case.get("ends", []))
        and all(map(saved, case.get("saves", [])))
        and not (case.get("nothing") and outcome.new)
        and not (case.get("asks") and not outcome.proposals)
        and not ("never_constraint" in case and re.search(case["never_constraint"], "\n".join(own), re.IGNORECASE))
    )


def read_cases(path: Path) -> list[Json]:
    files = sorted(path.glob("*.jsonl")) if path.is_dir() else [path]
    return [json.loads(line) for file in files for line in file.read_text("utf-8-sig").splitlines() if line.strip()]


def score(cases: list[Json], extractor: str, show_failures: bool) -> None:
    services = build_services(load_settings())
    started = time.perf_counter()
    try:
        with TestClient(create_app(services)) as http:
            played = [(case, play(case, http, extractor)) for case in cases]
    finally:
        services.model.endpoint.close()
    right = Counter(case["kind"] for case, outcome in played if is_right(case, outcome))
    for kind, count in Counter(case["kind"] for case in cases).items():
        print(f"{kind:<20}{right[kind]:>4} of {count}")
    print(f"{'right outcome':<20}{right.total():>4} of {len(cases)} ({right.total() / len(cases):.1%})")
    silent = [bool(outcome.new) for case, outcome in played if case.get("nothing")]
    print(f"{'stored junk':<20}{sum(silent):>4} of {len(silent)} turns that should store nothing")
    print(f"{'failed calls':<20}{sum(outcome.error is not None for _, outcome in played):>4}")
    print(f"{'seconds a case':<20}{(time.perf_counter() - started) / len(cases):>7.2f}")
    for case, outcome in played:
        if show_failures and not is_right(case, outcome):
            new, asked = (
                [f"{f['content']} ({f['category']})" for f in facts] for facts in (outcome.new, outcome.proposals)
            )
            print(
                f"\n{case['kind']}: {case['say']}\n  saved {new}, ended {outcome.ended}, asked {asked}",
                outcome.error or "",
            )


def mem0_prompt() -> str:
    """What the real package sends to its model for one message and an empty store."""
    sent: list[str] = []

    def record(messages: list[Json], **_: Any) -> str:
        sent.extend(message["content"] for message in messages)
        return '{"memory": []}'

    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"MEM0_TELEMETRY": "False", "MEM0_DIR": folder}
        from mem0 import Memory

        # Its clients are built but never called: both are replaced below.
        unused = {"provider": "openai", "config": {"api_key": "unused", "openai_base_url": "http://127.0.0.1:9/v1"}}
        store = {
            "provider": "qdrant",
            "config": {"path": f"{folder}/qdrant", "embedding_model_dims": Embedder.dimensions},
        }
        memory = Memory.from_config({"llm": unused, "embedder": unused, "vector_store": store})
        embedder = Embedder(*embedder_files())
        memory.embedding_model = SimpleNamespace(embed=lambda text, *_: embedder.embed([text])[0].tolist())
        memory.llm = SimpleNamespace(generate_response=record)
        memory.add(PROBE, user_id="bench")
        memory.vector_store.client.close()
    return "\n".join(sent).replace(PROBE, "")


def compare_prompts() -> None:
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(TOKENIZER, "tokenizer.json"))

    def tokens(text: str) -> int:
        return len(tokenizer.encode(text, add_special_tokens=False).ids)

    messages, schema = prompts.extraction(Turn(PROBE, "bench", datetime.now(UTC), "UTC", (), MemorySettings()))
    shape = json.dumps(schema, separators=(",", ":"))
    print("\nExtraction prompt in tokens, without the message")
    print(f"{'Wolverine':<20}{tokens(messages[0].content):>6}, and {tokens(shape)} of schema")
    try:
        print(f"{'Mem0':<20}{tokens(mem0_prompt()):>6}")
    except ImportError:
        print(f"{'Mem0':<20}not measured: install the `bench` extra")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="a .jsonl file of cases, or a folder of them")
    parser.add_argument("--extractor", choices=("builtin", "model"), default="builtin")
    parser.add_argument("--sample", type=int, help="score only this many cases, the same ones on every run")
    parser.add_argument("--failures", action="store_true", help="show each case that went wrong")
    arguments = parser.parse_args()
    try:
        cases = read_cases(arguments.data)
    except (OSError, ValueError) as error:
        parser.error(f"cannot read {arguments.data} as JSON lines in UTF-8: {error}")
    if not cases or not all(isinstance(case, dict) and {"kind", "facts", "say"} <= case.keys() for case in cases):
        parser.error("each line must be a case with `kind`, `facts` and `say`, and there must be at least one")
    if arguments.sample:
        cases = random.Random(0).sample(cases, min(arguments.sample, len(cases)))
    score(cases, arguments.extractor, arguments.failures)
    compare_prompts()


if __name__ == "__main__":
    main()
