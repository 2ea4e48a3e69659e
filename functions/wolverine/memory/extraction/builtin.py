"""The extractor that needs no language model."""

from collections.abc import Iterator

from wolverine.inference.embedder import Embedder
from wolverine.memory.extraction.candidates import MAX_CANDIDATES, Candidate, statement
from wolverine.memory.extraction.guidance import Guidance
from wolverine.memory.extraction.judging.context import judged
from wolverine.memory.extraction.judging.judgement import LIKELY, POSSIBLE
from wolverine.memory.extraction.language import is_small_talk
from wolverine.memory.extraction.reconciling.findings import merged, reconcile
from wolverine.memory.extraction.reconciling.shortlist import KnownFacts
from wolverine.memory.extraction.wording import as_fact
from wolverine.memory.learning.turn import Turn
from wolverine.memory.models import MAX_QUOTE_CHARACTERS, Finding

# A constraint is too costly to miss, so one that falls a little short is proposed instead of dropped.
_CONSTRAINT_WORTH_ASKING = 0.35


def extract(turn: Turn, embedder: Embedder | None) -> list[Finding]:
    if is_small_talk(turn.message):
        return []
    known = KnownFacts(turn.known, embedder, turn.settings.similarity_threshold)
    found = list(dict.fromkeys(_candidates(turn, embedder)))
    # Past the limit, constraints are the last to go.
    kept = sorted(found, key=lambda each: (each.statement.category != "constraint", -each.confidence))[:MAX_CANDIDATES]
    return merged(finding for candidate in found if candidate in kept for finding in reconcile(candidate, known))


def _candidates(turn: Turn, embedder: Embedder | None) -> Iterator[Candidate]:
    guidance = Guidance(turn.settings, embedder)
    # Words that were not stored may still mark what follows as a change: "Changed my mind, it's Porto".
    unused_from = 0
    for clause, judgement in judged(turn.message, embedder):
        content = as_fact(clause, judgement.category)
        if judgement.confidence < POSSIBLE or not content:
            continue
        said = turn.message[max(unused_from, clause.sentence.start, clause.span.start - 40) : clause.span.end]
        unused_from = clause.span.end
        likely = judgement.confidence >= LIKELY or guidance.looks_for(content)
        worth_asking = judgement.category == "constraint" and judgement.confidence >= _CONSTRAINT_WORTH_ASKING
        left_out = guidance.leaves_out(content, judgement.category)
        # An instruction keeps a topic out of memory, but what is already there may still end.
        if (likely and judgement.ending) or not (left_out or judgement.ending):
            category = guidance.category(content, judgement.category)
            yield Candidate(
                statement(content, category, clause.text, turn, this_conversation=clause.this_conversation),
                quote=turn.message[clause.span.start : clause.span.end][:MAX_QUOTE_CHARACTERS],
                said=said[:MAX_QUOTE_CHARACTERS],
                confidence=min(max(judgement.confidence, LIKELY), 1),
                ending=judgement.ending,
                may_end=judgement.may_end,
                stands_alone=(likely or worth_asking) and judgement.stands_alone and not left_out,
                sure=likely or not worth_asking,
            )
