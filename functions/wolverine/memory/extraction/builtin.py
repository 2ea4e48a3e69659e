"""The extractor that needs no language model."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from wolverine.inference.embedder import Embedder
from wolverine.memory.extraction.candidates import MAX_CANDIDATES, Candidate, statement
from wolverine.memory.extraction.guidance import Guidance
from wolverine.memory.extraction.judging import Judgement, judge
from wolverine.memory.extraction.language import is_small_talk, looks_english
from wolverine.memory.extraction.reading.clauses import MAX_CLAUSE_CHARACTERS, Clause, read
from wolverine.memory.extraction.reading.splitting import Span
from wolverine.memory.extraction.reconciling.findings import merged, reconcile
from wolverine.memory.extraction.reconciling.shortlist import KnownFacts
from wolverine.memory.extraction.wording import as_fact
from wolverine.memory.learning.turn import Turn
from wolverine.memory.models import MAX_QUOTE_CHARACTERS, Finding

LIKELY = 0.5
# A clause this likely is still kept when it changes a known fact, or is on a topic that the person asked for.
POSSIBLE = 0.2


def extract(turn: Turn, embedder: Embedder | None) -> list[Finding]:
    if is_small_talk(turn.message):
        return []
    known = KnownFacts(turn.known, embedder, turn.settings.similarity_threshold)
    found = list(_candidates(turn, embedder))
    # Past the limit, constraints are the last to go.
    kept = set(
        islice(
            sorted(found, key=lambda each: (each.statement.category != "constraint", -each.confidence)), MAX_CANDIDATES
        )
    )
    return merged(finding for candidate in found if candidate in kept for finding in reconcile(candidate, known))


def _candidates(turn: Turn, embedder: Embedder | None) -> Iterator[Candidate]:
    guidance = Guidance(turn.settings, embedder)
    for clause, judgement in _judged(turn.message, embedder):
        content = as_fact(clause)
        if judgement.confidence < POSSIBLE or not content:
            continue
        if not judgement.ending and guidance.leaves_out(content, judgement.category):
            continue
        likely = judgement.confidence >= LIKELY or guidance.looks_for(content)
        if likely or not judgement.ending:
            category = guidance.category(content, judgement.category)
            yield Candidate(
                statement(content, category, clause.text, turn, this_conversation=clause.this_conversation),
                quote=turn.message[clause.span.start : clause.span.end][:MAX_QUOTE_CHARACTERS],
                said=turn.message[max(clause.sentence.start, clause.span.start - 20) : clause.span.end][
                    :MAX_QUOTE_CHARACTERS
                ],
                confidence=min(max(judgement.confidence, LIKELY), 1),
                ending=judgement.ending,
                stands_alone=likely and judgement.stands_alone,
            )


def _judged(message: str, embedder: Embedder | None) -> list[tuple[Clause, Judgement]]:
    """Each clause with its judgement. One that leans on the clause before is joined to it."""
    judged: list[tuple[Clause, Judgement]] = []
    for clause in read(message):
        if not clause.asserted or is_small_talk(clause.text) or not looks_english(clause.text):
            continue
        judgement = judge(clause, embedder)
        if judged and (joined := _joined(*judged[-1], clause, judgement, message, embedder)):
            judged[-1] = joined
        else:
            judged.append((clause, judgement))
    return judged


def _joined(
    before: Clause, earlier: Judgement, clause: Clause, judgement: Judgement, message: str, embedder: Embedder | None
) -> tuple[Clause, Judgement] | None:
    """ "I tried gels" and "they upset my stomach" mean something only together."""
    gap = message[before.span.end : clause.span.start]
    text = f"{before.text}{gap if gap.strip(' .!') and len(gap) < 12 else ', '}{clause.text[:1].lower() if not clause.text.startswith('I ') else 'I'}{clause.text[1:]}"
    if not clause.points_back or len(gap) > 20 or len(text) > MAX_CLAUSE_CHARACTERS or before.mood != "statement":
        return None
    both = replace(before, text=" ".join(text.split()), span=Span(before.span.start, clause.span.end))
    if judgement.confidence >= LIKELY:
        if before.subject == "other" and not judgement.ending:
            return None
        keeps_kind = earlier.confidence >= LIKELY and not judgement.ending and judgement.category != "constraint"
        return both, earlier if keeps_kind else judgement
    if (
        earlier.confidence < LIKELY
        and clause.subject != "other"
        and (together := judge(both, embedder)).confidence > 0.8
    ):
        return both, together
    return None
