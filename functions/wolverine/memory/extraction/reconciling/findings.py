"""Turns candidates into findings: dropped as a repeat, added, replacing a fact, or ending one."""

from collections.abc import Iterable, Sequence

from wolverine.memory.extraction.candidates import Candidate
from wolverine.memory.extraction.reconciling.claims import Claim, claim
from wolverine.memory.extraction.reconciling.comparing import compare
from wolverine.memory.extraction.reconciling.endings import ended_by
from wolverine.memory.extraction.reconciling.shortlist import KnownFacts, Neighbour
from wolverine.memory.models import Fact, Finding, Statement
from wolverine.memory.text import identity

_MOST_ENDED = 3


def claim_of(candidate: Candidate, known: KnownFacts) -> Claim:
    return claim(candidate.statement.content, candidate.statement.category, known.reducer, candidate.said)


def reconcile(candidate: Candidate, known: KnownFacts) -> list[Finding]:
    new = claim_of(candidate, known)
    neighbours = known.near(new)
    if candidate.ending:
        ended = ended_by(new, [each for each in neighbours if may_end(candidate.statement, each.fact)])
        if ended:
            return [finding(candidate, None, [each.fact], sure=sure) for each, sure in ended]
    verdicts = [(each.fact, _verdict(candidate.statement, new, each)) for each in neighbours]
    replaced = [fact for fact, verdict in verdicts if verdict == "replaces"][:_MOST_ENDED]
    doubtful = [fact for fact, verdict in verdicts if verdict == "unsure"][:1]
    if any(verdict == "same" for _, verdict in verdicts):
        return []
    if replaced:
        # "I don't have a dog" only takes a fact away.
        denial = new.against and new.frame == "plain" and new.category != "constraint" and not new.values
        return _replacing(candidate, None if denial else candidate.statement, replaced)
    if not candidate.stands_alone:
        return []
    if doubtful and candidate.statement.category == "constraint":
        return [finding(candidate, candidate.statement, []), finding(candidate, None, doubtful, sure=False)]
    return [finding(candidate, candidate.statement, doubtful, sure=not doubtful)]


def may_end(new: Statement, old: Fact) -> bool:
    """What holds for one chat or a few days sits beside a lasting fact, which is true again afterwards."""
    if new.conversation_id is not None:
        return old.conversation_id is not None
    return new.expires_at is None or old.expires_at is not None


def finding(candidate: Candidate, fact: Statement | None, ends: Sequence[Fact], *, sure: bool = True) -> Finding:
    return Finding(
        fact=fact,
        ends=tuple(old.id for old in ends),
        evidence=candidate.quote,
        confidence=round(candidate.confidence, 2),
        sure=sure and candidate.sure,
    )


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """One finding for each change. "I left Acme and joined Globex" replaces once, and does not also retract."""
    findings = list(findings)
    replaced = {ended for each in findings if each.fact and each.sure for ended in each.ends}
    kept: dict[object, Finding] = {}
    taken: set[str] = set()
    for each in findings:
        ends = tuple(old for old in each.ends if old not in taken and (each.fact or old not in replaced))
        key = (identity(each.fact.content), each.fact.conversation_id) if each.fact else ends
        if (each.fact or ends) and key not in kept:
            kept[key] = each.but(ends=ends)
            taken.update(ends)
    return list(kept.values())


def _verdict(statement: Statement, new: Claim, neighbour: Neighbour) -> str:
    old = neighbour.fact
    same_text = identity(statement.content) == identity(old.content)
    verdict = "same" if same_text else compare(new, neighbour.claim, neighbour.closeness)
    if verdict == "same":
        # Said again for longer, or for good, it is news.
        if old.conversation_id and not statement.conversation_id:
            return "replaces"
        if old.expires_at and statement.expires_at and old.expires_at != statement.expires_at:
            return "replaces"
        return "same"
    if statement.expires_at and old.expires_at and new.topic and new.topic == neighbour.claim.topic:
        return "replaces" if new.changed or verdict == "replaces" else verdict
    return verdict if may_end(statement, old) else "apart"


def _replacing(candidate: Candidate, fact: Statement | None, old: Sequence[Fact]) -> list[Finding]:
    """Ending a constraint waits for the person, so it must not hold up the rest of the change."""
    constraints = [each for each in old if each.category == "constraint"]
    ordinary = [each for each in old if each.category != "constraint"]
    if constraints and ordinary:
        return [finding(candidate, fact, constraints), finding(candidate, None, ordinary)]
    return [finding(candidate, fact, old)]
