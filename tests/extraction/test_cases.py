"""The batches in cases/ were each scored unseen once, then tuned on. They now keep what was reached."""

import json
import re
from datetime import datetime
from pathlib import Path

import pytest

from scripts.train_extractor import corpus
from wolverine.memory.extraction import builtin
from wolverine.memory.text import identity

FOLDER = Path(__file__).parent / "cases"
CASES = [json.loads(line) for file in sorted(FOLDER.glob("*.jsonl")) for line in file.read_text("utf-8").splitlines()]


def is_right(case, turn, embedder):
    """Scores findings as automatic mode applies them. bench/learning.py does the same through the routes."""
    known = [(fact["content"], fact["category"]) for fact in case["facts"]]
    when = {"said_at": datetime.fromisoformat(case["said_at"])} if "said_at" in case else {}
    findings = builtin.extract(turn(case["say"], *known, **when), embedder)
    assert all(each.evidence and each.evidence in case["say"] for each in findings)
    protected = {content for content, category in known if category == "constraint"}
    applied = [
        each
        for each in findings
        if each.sure and not protected & set(each.ends) and not (each.fact and each.fact.category == "lesson")
    ]
    new = [each.fact for each in applied if each.fact]
    fitting = [
        fact.content
        for fact in new
        if fact.category == case.get("category", fact.category)
        and fact.session_scoped == case.get("session_scoped", False)
        and (fact.expires_at and str(fact.expires_at)) == case.get("expires")
    ]
    own = [fact.content for fact in new if fact.category != "entity"]
    return (
        {ended for each in applied for ended in each.ends} == {known[at][0] for at in case.get("ends", [])}
        and all(re.search(f"(?i){pattern}", "\n".join(fitting)) for pattern in case.get("saves", []))
        and not (case.get("nothing") and new)
        and not (case.get("asks") and applied == findings)
        and not ("never_constraint" in case and re.search(f"(?i){case['never_constraint']}", "\n".join(own)))
    )


def wrong(kind, turn, embedder):
    cases = [case for case in CASES if kind in (None, case["kind"])]
    return [case["say"] for case in cases if not is_right(case, turn, embedder)], len(cases)


@pytest.mark.parametrize("kind", ["constraint", "other person"])
def test_no_constraint_is_missed_and_none_is_taken_from_somebody_else(kind, turn, embedder):
    assert wrong(kind, turn, embedder)[0] == []


@pytest.mark.parametrize("kind", sorted({case["kind"] for case in CASES} - {"constraint", "other person"}))
def test_each_kind_of_message_has_its_right_outcome(kind, turn, embedder):
    missed, count = wrong(kind, turn, embedder)
    assert len(missed) <= count * (0.03 if kind == "nothing" else 0.1), missed


def test_without_an_embedder_most_outcomes_are_still_right(turn):
    missed, count = wrong(None, turn, None)
    assert len(missed) <= count * 0.15, missed


def test_the_given_cases_are_not_in_the_training_data():
    given = {identity(json.loads(line)["say"]) for line in (FOLDER / "given.jsonl").read_text("utf-8").splitlines()}
    assert given & {identity(text) for text, _, _ in corpus()} == set()
