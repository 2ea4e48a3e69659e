"""Lets a model choose among the few known facts that the rules could not place, and checks its choice."""

from wolverine.errors import WolverineError
from wolverine.memory.extraction.asking import prompts
from wolverine.memory.extraction.candidates import Candidate
from wolverine.memory.extraction.reconciling.claims import Claim
from wolverine.memory.extraction.reconciling.differences import differing, has_new_value
from wolverine.memory.extraction.reconciling.findings import finding, may_end
from wolverine.memory.extraction.reconciling.shortlist import Neighbour
from wolverine.memory.models import Finding

SHORTLIST = 5
_RELATED = 0.55


def shortlist(candidate: Candidate, new: Claim, neighbours: list[Neighbour], threshold: float) -> list[Neighbour]:
    """A pair above the person's threshold is always examined, and one below it whenever it could conflict."""

    def could_conflict(old: Neighbour) -> bool:
        related = bool(new.specific & old.claim.specific) or old.closeness > _RELATED
        comparable = old.fact.category == new.category or new.changed or candidate.ending or not candidate.english
        return related and comparable and may_end(candidate.statement, old.fact) and _may_replace(candidate, new, old)

    return [old for old in neighbours if old.closeness >= threshold or could_conflict(old)][:SHORTLIST]


async def settle(candidate: Candidate, new: Claim, known: list[Neighbour], ask: prompts.Ask) -> list[Finding]:
    said = candidate.quote if candidate.ending else candidate.statement.content
    try:
        answer = await ask(*prompts.comparison(said, [old.fact.content for old in known]))
    except WolverineError:
        answer = None
    chosen = prompts.choice(answer, len(known))
    if chosen is None:
        return unsettled(candidate, known)
    relation, old = chosen[0], known[chosen[1]]
    fact = None if candidate.ending else candidate.statement
    if relation == "same" and fact and _may_repeat(new, old):
        return []
    if relation == "replaces" and may_end(candidate.statement, old.fact) and _may_replace(candidate, new, old):
        # The rules saw no conflict here, so the model's word counts only with a second sign.
        supported = bool(new.specific & old.claim.specific) and (
            new.changed or candidate.ending or not candidate.english
        )
        return [finding(candidate, fact, [old.fact], sure=supported)]
    return [finding(candidate, candidate.statement, [])] if candidate.stands_alone else []


def unsettled(candidate: Candidate, known: list[Neighbour]) -> list[Finding]:
    """What the person is asked when no model could say."""
    if candidate.stands_alone:
        return [finding(candidate, candidate.statement, [], sure=False)]
    ended = [old.fact for old in known if may_end(candidate.statement, old.fact)][:1]
    return [finding(candidate, None, ended, sure=False)] if ended else []


def _may_repeat(new: Claim, old: Neighbour) -> bool:
    if (
        has_new_value(new, old.claim)
        or new.against != old.claim.against
        or old.fact.expires_at
        or old.fact.conversation_id
    ):
        return False
    if new.category == "constraint":
        return old.fact.category == "constraint" and new.topic <= old.claim.topic
    return len(new.specific - old.claim.covers) <= 1 and (old.closeness > 0.7 or new.specific <= old.claim.covers)


def _may_replace(candidate: Candidate, new: Claim, old: Neighbour) -> bool:
    """One constraint takes another's place only as a new dose or limit of the same thing."""
    if candidate.ending:
        return True
    if new.category == old.fact.category == "constraint":
        one_thing = new.topic <= old.claim.topic or old.claim.topic <= new.topic
        return one_thing and bool(differing(new, old.claim) & {"dose", "number", "frequency"})
    return not new.added
