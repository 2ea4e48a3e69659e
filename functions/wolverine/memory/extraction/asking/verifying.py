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
from wolverine.memory.extraction.judging import judged
from wolverine.memory.extraction.language import is_small_talk, looks_english
from wolverine.memory.extraction.reading.clauses import read
from wolverine.memory.extraction.reading.splitting import Span, sentences
from wolverine.memory.extraction.reconciling.claims import claim
from wolverine.memory.extraction.reconciling.terms import Reducer
from wolverine.memory.extraction.wording import as_fact
from wolverine.memory.learning.turn import Turn
from wolverine.memory.models import MAX_FACT_CHARACTERS
from wolverine.memory.settings import CATEGORIES

# A model's own estimate means little, so every fact that passes the guards gets this one.
CONFIDENCE = 0.8
# Below this, the classifier's "a one-off" or "just talk" outweighs the model.
_IMPLAUSIBLE = 0.1
_LONGEST_SPELL = timedelta(days=731)
_CHAT = re.compile(
    r"(?i)chat|convers|ses+[iã]|discussion|gespr|unterhaltung|samtal|чат|разговор|对话|聊天|会話|チャット|대화"
)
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

    def candidate(self, item: Item) -> Candidate | None:
        message = self._turn.message
        span = located(item.quote, message)
        fits = 0 < len(item.fact) <= MAX_FACT_CHARACTERS and item.kind in (*self._turn.settings.categories, ENDED)
        if span is None or not fits or is_small_talk(item.quote):
            return None
        sentence = next(each for each in [*sentences(message), span] if each.end > span.start)
        if looks_english(message[sentence.start : max(sentence.end, span.end)]):
            return self._in_english(item, span)
        return self._in_another_language(item, span, sentence)

    def _in_english(self, item: Item, span: Span) -> Candidate | None:
        """The fact must follow from whole clauses, so that a quote cannot leave out a "not" or a "my sister"."""
        content = _THE_USER.sub("", item.fact).rstrip(".") or item.fact
        fact = claim(content, item.kind, self._reducer)
        sources = [
            (len(shared), clause, judgement)
            for clause, judgement in self._clauses
            if clause.span.start < span.end and span.start < clause.span.end
            if (
                shared := set(self._reducer.stems(content))
                & set(self._reducer.stems(as_fact(clause, judgement.category)))
                | fact.values.keys() & self._reducer.terms(clause.text).values.keys()
            )
        ]
        if not sources:
            return None
        _, clause, judgement = max(sources, key=lambda source: (source[0], source[2].confidence))
        ending = judgement.ending or item.kind == ENDED and judgement.confidence < 0.5
        category = self._category(item.kind, judgement.category, judgement.confidence)
        allowed = " and ".join(each.text for _, each, _ in sources if guards.may_be(each, category))
        plausible = judgement.confidence >= _IMPLAUSIBLE or self._guidance.looks_for(content)
        if not (
            plausible
            and guards.may_be(clause, category)
            and follows_from(fact, claim(allowed, category, self._reducer), self._reducer)
        ):
            return None
        # Where the model turned the stance round or only copied the speech, the person's words are used.
        if (
            ending
            or fact.against != claim(clause.text, category, self._reducer).against
            or re.search(r"\b(?:I|[Mm]y|me)\b", content)
        ):
            content = as_fact(clause, judgement.category)
        return Candidate(
            statement(
                content[0].upper() + content[1:],
                category,
                clause.text,
                self._turn,
                this_conversation=clause.this_conversation,
            ),
            quote=self._turn.message[span.start : span.end],
            said=self._turn.message[clause.span.start : clause.span.end],
            confidence=CONFIDENCE,
            ending=ending,
            stands_alone=judgement.stands_alone and (judgement.ending or not ending),
        )

    def _category(self, offered: str, judged_as: str, confidence: float) -> str:
        """The classifier has the last word on constraints and lessons, whose category decides how they are treated."""
        protected = {offered, judged_as} & {"constraint", "lesson"}
        custom = offered not in CATEGORIES and judged_as != "constraint"
        return (
            judged_as
            if offered == ENDED or (protected and confidence > 0.7 and not custom) or judged_as == "entity"
            else offered
        )

    def _in_another_language(self, item: Item, span: Span, sentence: Span) -> Candidate | None:
        message = self._turn.message
        quote = message[span.start : span.end]
        category = "identity" if item.kind == ENDED else item.kind
        if not guards.may_be_in_any_language(
            message[sentence.start : span.end], message[span.end : sentence.end], category
        ):
            return None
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
        return replace(candidate, ending=True, stands_alone=False) if item.kind == ENDED else candidate
