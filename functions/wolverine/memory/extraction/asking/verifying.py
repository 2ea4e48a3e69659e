"""Puts each fact that a model offers through the guards, and makes a candidate of one that passes."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta

from wolverine.inference.embedder import Embedder
from wolverine.memory.extraction import guards
from wolverine.memory.extraction.asking.grounding import follows_from, located, shares_its_words
from wolverine.memory.extraction.asking.prompts import ENDED, Item
from wolverine.memory.extraction.candidates import Candidate, statement
from wolverine.memory.extraction.guidance import Guidance
from wolverine.memory.extraction.judging.context import Judged, judged
from wolverine.memory.extraction.judging.judgement import LIKELY
from wolverine.memory.extraction.language import is_small_talk, looks_english
from wolverine.memory.extraction.reading.clauses import read
from wolverine.memory.extraction.reading.splitting import Span, sentences
from wolverine.memory.extraction.reconciling.claims import claim
from wolverine.memory.extraction.reconciling.terms import Reducer
from wolverine.memory.extraction.wording import as_fact
from wolverine.memory.learning.turn import Turn
from wolverine.memory.models import MAX_FACT_CHARACTERS, MAX_QUOTE_CHARACTERS
from wolverine.memory.text import identity
from wolverine.memory_settings import CATEGORIES

# A model's own estimate means little, so every fact that passes the guards gets this one.
CONFIDENCE = 0.8
# Below this, the classifier's "a one-off" or "just talk" outweighs the model.
_IMPLAUSIBLE = 0.1
_LONGEST_SPELL = timedelta(days=731)
_CHAT = re.compile(
    r"(?i)chat|convers|ses+[iã]|discussion|gespr|unterhaltung|samtal|чат|разговор|对话|聊天|会話|チャット|대화"
)
_SPEECH = re.compile(r"\b(?:I|[Mm]y|me|[Ww]e|[Yy]ou)\b")
_THE_USER = re.compile(r"(?i)^(?:the )?user(?:'s| is)? ")


def worth_asking(message: str) -> bool:
    """False when the guards would refuse whatever a model found: small talk, or nothing but questions."""
    if is_small_talk(message):
        return False
    return not looks_english(message) or any(
        clause.asserted and not is_small_talk(clause.text) for clause in read(message)
    )


class Verifier:
    def __init__(self, turn: Turn, embedder: Embedder | None, reducer: Reducer) -> None:
        self._turn = turn
        self._reducer = reducer
        self._guidance = Guidance(turn.settings, embedder)
        self._clauses = judged(turn.message, embedder)

    def candidates(self, item: Item) -> list[Candidate]:
        message = self._turn.message
        span = located(item.quote, message)
        fits = 0 < len(item.fact) <= MAX_FACT_CHARACTERS and item.kind in (*self._turn.settings.categories, ENDED)
        if span is None or not fits or is_small_talk(item.quote):
            return []
        sentence = next(each for each in [*sentences(message), span] if each.end > span.start)
        if looks_english(message[sentence.start : max(sentence.end, span.end)]):
            return self._in_english(item, span)
        return self._in_another_language(item, span, sentence)

    def _in_english(self, item: Item, span: Span) -> list[Candidate]:
        """The fact is set against whole clauses, so that a quote cannot leave out a "not" or a "my sister"."""
        content = _THE_USER.sub("", item.fact).rstrip(".") or item.fact
        quoted = [
            each for each in self._clauses if each.clause.span.start < span.end and span.start < each.clause.span.end
        ]
        sources = [each for each in quoted if self._overlap(content, each) and self._passes(each, content)]
        if not sources:
            return []
        # Small models copy the speech, or a scrap of it, instead of wording a fact. It is then worded here.
        if identity(content) in identity(item.quote) and (
            len(quoted) > 1 or _SPEECH.search(content) or content.count(" ") < 2
        ):
            return [self._candidate(each, item, span, None) for each in sources]
        best = max(sources, key=lambda each: self._overlap(content, each))
        fact = claim(content, item.kind, self._reducer)
        said = claim(" and ".join(each.clause.text for each in sources), item.kind, self._reducer)
        if not follows_from(fact, said, self._reducer):
            return []
        same_stance = fact.against == claim(best.clause.text, item.kind, self._reducer).against
        usable = same_stance and not best.judgement.ending and not _SPEECH.search(content)
        return [self._candidate(best, item, span, content[0].upper() + content[1:] if usable else None)]

    def _overlap(self, content: str, source: Judged) -> int:
        fact, said = self._reducer.terms(content), self._reducer.terms(source.clause.text)
        return len(fact.topic & said.topic) + len(fact.values.keys() & said.values.keys())

    def _passes(self, source: Judged, content: str) -> bool:
        clause, judgement = source
        plausible = judgement.confidence >= _IMPLAUSIBLE or self._guidance.looks_for(content)
        return plausible and guards.may_be(clause, judgement.category)

    def _candidate(self, source: Judged, item: Item, span: Span, content: str | None) -> Candidate:
        clause, judgement = source
        category = _category(item.kind, source)
        content = content or as_fact(clause, judgement.category)
        said = self._turn.message[clause.span.start : clause.span.end][:MAX_QUOTE_CHARACTERS]
        ending = judgement.ending or (item.kind == ENDED and judgement.confidence < LIKELY)
        return Candidate(
            statement(content, category, clause.text, self._turn, this_conversation=clause.this_conversation),
            quote=self._turn.message[span.start : span.end],
            said=said,
            confidence=CONFIDENCE,
            ending=ending,
            stands_alone=judgement.stands_alone and ending == judgement.ending,
            may_end=judgement.may_end or item.kind == ENDED,
        )

    def _in_another_language(self, item: Item, span: Span, sentence: Span) -> list[Candidate]:
        message = self._turn.message
        quote = message[span.start : span.end]
        category = "identity" if item.kind == ENDED else item.kind
        if not guards.may_be_in_any_language(
            message[sentence.start : span.end], message[span.end : sentence.end], category
        ):
            return []
        # A translation cannot be checked, so the person is shown their own words instead.
        grounded = shares_its_words(item.fact, quote)
        content = item.fact if grounded else " ".join(quote.split())[:MAX_FACT_CHARACTERS]
        # Small models answer "chat" for everything, so the person must have used some such word.
        confined = item.until == "chat" and bool(_CHAT.search(message[sentence.start : sentence.end]))
        fact = statement(content, category, "", self._turn, this_conversation=confined)
        with suppress(ValueError):
            until = date.fromisoformat(item.until)
            # Small models copy today's date from the prompt, and a constraint must not lapse on their word alone.
            if self._turn.today < until < self._turn.today + _LONGEST_SPELL and category != "goal":
                fact = fact.but(expires_at=until, timezone=self._turn.timezone)
        lapses = category == "constraint" and (fact.expires_at is not None or fact.session_scoped)
        candidate = Candidate(fact, quote, quote, CONFIDENCE, sure=grounded and not lapses, english=False)
        return [replace(candidate, ending=True, stands_alone=False) if item.kind == ENDED else candidate]


def _category(offered: str, source: Judged) -> str:
    """The classifier has the last word on constraints and lessons, whose category decides how they are treated."""
    own = source.judgement.category
    if offered == ENDED or own == "constraint" or not guards.may_be(source.clause, offered):
        return own
    disputed = offered in ("constraint", "lesson") or (own == "lesson" and offered in CATEGORIES)
    return own if disputed and source.judgement.confidence > LIKELY else offered
