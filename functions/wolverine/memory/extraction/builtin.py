"""The extractor that needs no language model."""

import re

from wolverine.inference.embedder import Embedder
from wolverine.memory.extraction.lexicon import any_of
from wolverine.memory.extraction.reading.clauses import read
from wolverine.memory.extraction.reading.dates import last_day
from wolverine.memory.extraction.wording import as_fact
from wolverine.memory.learning.turn import Turn
from wolverine.memory.models import Finding, Statement

_CUES = {
    "constraint": rf"{any_of('conditions', 'medical states', 'diets')}|allergy|cannot eat",
    "goal": r"training for|goal|want to",
    "lesson": r"works for me|suits me",
    "preference": r"\b(?:prefer|like|love|hate)\b",
    "routine": r"\bevery\b|days\b|a week|through",
    "identity": r"\b(?:live in|work at|work as|moved to)\b",
    "entity": r"my coach|I have a (?:dog|cat)",
}


def extract(turn: Turn, embedder: Embedder | None) -> list[Finding]:
    findings = []
    for clause in read(turn.message):
        category = next((name for name, cue in _CUES.items() if re.search(cue, clause.text, re.IGNORECASE)), None)
        if category and clause.asserted and clause.subject != "other":
            until = last_day(clause.text, turn.today)
            content = as_fact(clause)
            fact = Statement(
                content=content, category=category, expires_at=until, timezone=turn.timezone if until else None
            )
            ends = tuple(
                old.id for old in turn.known if old.content[:8] == content[:8] == "Lives in" and old.content != content
            )
            evidence = turn.message[clause.span.start : clause.span.end][:600]
            findings.append(Finding(fact=fact, ends=ends, evidence=evidence, confidence=0.8))
    return findings
