"""The extractor that asks a language model. Nothing that it answers is used unchecked."""

from typing import NamedTuple

from anyio import to_thread

from wolverine.inference.embedder import Embedder
from wolverine.memory.extraction.asking import conflicts, prompts
from wolverine.memory.extraction.asking.prompts import Ask
from wolverine.memory.extraction.asking.verifying import Verifier, worth_asking
from wolverine.memory.extraction.candidates import MAX_CANDIDATES, Candidate
from wolverine.memory.extraction.reconciling.claims import Claim
from wolverine.memory.extraction.reconciling.findings import claim_of, finding, merged, reconcile
from wolverine.memory.extraction.reconciling.shortlist import KnownFacts, Neighbour
from wolverine.memory.learning.turn import Turn
from wolverine.memory.models import Finding
from wolverine.memory.text import identity

__all__ = ["Ask", "extract"]

# With the extraction itself, these must fit in one request's time. Any further conflict goes to the person.
MAX_CONFLICT_CHECKS = 3


class _Open(NamedTuple):
    """A candidate that the rules left beside facts that it may conflict with."""

    candidate: Candidate
    claim: Claim
    known: list[Neighbour]


async def extract(turn: Turn, embedder: Embedder | None, ask: Ask) -> list[Finding]:
    if not await to_thread.run_sync(worth_asking, turn.message):
        return []
    items = prompts.items(await ask(*prompts.extraction(turn)))[:MAX_CANDIDATES]
    if not items:
        return []
    findings, unplaced = await to_thread.run_sync(_by_rule, items, turn, embedder)
    for each in unplaced[:MAX_CONFLICT_CHECKS]:
        findings += await conflicts.settle(*each, ask)
    for each in unplaced[MAX_CONFLICT_CHECKS:]:
        findings += conflicts.unsettled(each.candidate, each.known)
    return merged(findings)


def _by_rule(items: list[prompts.Item], turn: Turn, embedder: Embedder | None) -> tuple[list[Finding], list[_Open]]:
    known = KnownFacts(turn.known, embedder, turn.settings.similarity_threshold)
    verifier = Verifier(turn, embedder, known.reducer)
    findings: list[Finding] = []
    unplaced: list[_Open] = []
    for candidate in dict.fromkeys(each for item in items for each in verifier.candidates(item)):
        added = [finding(candidate, candidate.statement, [])] if candidate.stands_alone else []
        new = claim_of(candidate, known)
        neighbours = known.near(new)
        if candidate.english:
            ruled = reconcile(candidate, known)
        else:  # The rules know English only.
            repeated = any(identity(old.fact.content) == identity(new.text) for old in neighbours)
            ruled = [] if repeated else added
        close = conflicts.shortlist(candidate, new, neighbours, turn.settings.similarity_threshold)
        if ruled == added and close:
            unplaced.append(_Open(candidate, new, close))
        else:
            findings += ruled
    return findings, unplaced
