"""Turns candidates into findings: dropped as a repeat, added, replacing a fact, or ending one."""

from collections.abc import Iterable, Sequence

from wolverine.memory.extraction.candidates import Candidate
from wolverine.memory.extraction.lexicon import pattern
from wolverine.memory.extraction.reconciling.claims import Claim, claim
from wolverine.memory.extraction.reconciling.comparing import compare
from wolverine.memory.extraction.reconciling.differences import DISTANCES
from wolverine.memory.extraction.reconciling.endings import ended_by
from wolverine.memory.extraction.reconciling.shortlist import KnownFacts, Neighbour
from wolverine.memory.extraction.reconciling.terms import stemmed
from wolverine.memory.models import MAX_FACT_CHARACTERS, Fact, Finding, Statement
from wolverine.memory.text import identity

_MOST_ENDED = 3
_BARE_TARGET_WORDS = 8
_TARGET_TIME = pattern(r"\b\d{1,2}:\d\d(?::\d\d)?\b|\b\d{1,3}(?:\.5)? (?:hours?|minutes)\b|(?<=sub[ -])\d{1,3}\b(?!:)")
_WITH_ITS_BOUND = pattern(rf"(?:\b(?:sub|under)[ -])?(?:{_TARGET_TIME.pattern})")


def claim_of(candidate: Candidate, known: KnownFacts) -> Claim:
    return claim(candidate.statement.content, candidate.statement.category, known.reducer, candidate.said)


def reconcile(candidate: Candidate, known: KnownFacts) -> list[Finding]:
    new = claim_of(candidate, known)
    neighbours = known.near(new)
    endable = [each for each in neighbours if may_end(candidate.statement, each.fact)]
    if candidate.ending and (ended := ended_by(new, endable)):
        return [finding(candidate, None, [each.fact], sure=sure) for each, sure in ended]
    if candidate.ending and not candidate.stands_alone:
        # It names nothing known, but may still go against a constraint: "I eat fish again".
        neighbours = [each for each in neighbours if each.fact.category == "constraint"]
    verdicts = [(each.fact, _verdict(candidate.statement, new, each)) for each in neighbours]
    if any(verdict == "same" for _, verdict in verdicts):
        return []
    if replaced := [fact for fact, verdict in verdicts if verdict == "replaces"]:
        return _replacing(candidate, new, replaced[:_MOST_ENDED])
    if candidate.may_end and not new.added and (named := _named_alone(candidate, new, endable)):
        return [finding(candidate, None, named, sure=False)]
    if not candidate.stands_alone:
        return []
    doubtful = [fact for fact, verdict in verdicts if verdict == "unsure"][:1]
    if doubtful and new.category == "constraint":  # A new constraint does not wait for the doubt to be settled.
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


def _replacing(candidate: Candidate, new: Claim, old: Sequence[Fact]) -> list[Finding]:
    # "I don't have a dog" only takes a fact away.
    denial = new.against and new.frame == "plain" and new.category != "constraint" and not new.values
    fact = None if denial else _retargeted(candidate.statement, new, old)
    sure = candidate.stands_alone or candidate.ending or new.changed
    constraints = [each for each in old if each.category == "constraint"]
    ordinary = [each for each in old if each.category != "constraint"]
    if constraints and ordinary:  # Ending a constraint waits for the person, and must not hold up the rest.
        return [finding(candidate, fact, constraints), finding(candidate, None, ordinary, sure=sure)]
    return [finding(candidate, fact, old, sure=sure)]


def _retargeted(statement: Statement, new: Claim, old: Sequence[Fact]) -> Statement:
    """A new time that names no race keeps the rest of the goal: "3:30 now" is still London, on the same day."""
    if new.category != "goal" or len(old) > 1 or new.names or new.topic & DISTANCES or len(new.values) > 1:
        return statement
    times, before = _TARGET_TIME.findall(statement.content), _TARGET_TIME.findall(old[0].content)
    if not len(times) == len(before) == 1 or len(statement.content.split()) > _BARE_TARGET_WORDS:
        return statement
    # The 4 of "sub 4" is no time without its "sub".
    place, time = (_WITH_ITS_BOUND, f"sub {times[0]}") if times[0].isdigit() else (_TARGET_TIME, times[0])
    content = place.sub(time, old[0].content)
    return (
        statement.but(content=content, relation=old[0].relation) if len(content) <= MAX_FACT_CHARACTERS else statement
    )


def _named_alone(candidate: Candidate, new: Claim, endable: Sequence[Neighbour]) -> list[Fact]:
    """The fact that a possible ending is about, unless the clause has news of its own."""
    for each, sure in ended_by(new, [each for each in endable if each.claim.is_race or not new.is_race])[:1]:
        if sure and not (candidate.stands_alone and new.specific - each.claim.covers - stemmed("ending")):
            return [each.fact]
    return []
