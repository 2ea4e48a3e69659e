"""Decides whether a clause states something lasting. The classifier proposes; rules for the clear cases overrule it."""

from typing import NamedTuple

from wolverine.inference.embedder import Embedder
from wolverine.memory.extraction import guards
from wolverine.memory.extraction.classifier import classify
from wolverine.memory.extraction.lexicon import any_of, pattern
from wolverine.memory.extraction.reading import dates, grammar
from wolverine.memory.extraction.reading.clauses import Clause
from wolverine.memory.settings import CATEGORIES

_I = rf"^(?:(?:I|we) )?{grammar.ADVERBS}"
# Missing one of these is the worst fault, so they do not depend on the classifier.
_CLEAR_CONSTRAINT = pattern(
    rf"{_I}(?:(?:am|are|have been) {grammar.ADVERBS}(?:an? )?)?(?:(?!not )\w+ )?(?:allergic to (?!mondays|mornings|exercise|hard work)"
    rf"|{any_of('medical states')}$|(?:vegan|vegetarian|pescatarian)$)"
    rf"|{_I}(?:have|have got|was diagnosed with) (?:an? )?(?:(?!no |not |\w+ (?:who|with) )[\w-]+ ){{0,2}}"
    rf"(?:allerg(?:y|ies)|intolerance|{any_of('conditions')})(?! (?:today|question|test|appointment))"
)
_CLEAR_ENDING = pattern(
    r"\bno longer\b|\b(?:not|never)\b.{1,80}\bany ?(?:more|longer)\b|\bnot\b.{1,60}\bafter all\b"
    rf"|{_I}(?:have )?{grammar.ADVERBS}(?:stopped|quit|given up|gave up) \w+ing\b(?!.*\b(?:at|after|halfway|today|yesterday)\b)"
)
# Endings that are worth keeping even when they end nothing known.
_ABSTAINING = pattern(
    rf"\b(?:stopped|quit|gave up|given up|cut out|off|no more|(?:no longer|not|cannot) (?:eat|drink|have|tolerate|do))"
    rf" (?:eating |drinking )?(?:all )?(?:{any_of('foods')}|smoking|drinking(?! \w))|\bcannot\b"
)
_STANDING = pattern(
    r"\b(?:from now on|from here on|going forward|in (?:the )?future|always|never|every time|by default)\b"
)
_ONE_DAY = pattern(r"\b(?:today|tonight|tomorrow|yesterday|last night|this (?:morning|afternoon|evening))\b")


class Judgement(NamedTuple):
    category: str
    # That the clause is worth acting on.
    confidence: float
    ending: bool = False
    stands_alone: bool = True


def judge(clause: Clause, embedder: Embedder | None) -> Judgement:
    odds = classify(clause, embedder)
    allowed = [name for name in CATEGORIES if guards.may_be(clause, name)]
    if not allowed:
        return Judgement("entity", 0)
    category = max(allowed, key=odds.__getitem__)
    lasting = sum(odds[name] for name in allowed)
    if clause.this_conversation:
        return Judgement("constraint" if odds["constraint"] > 0.8 else "preference", max(lasting, 0.9))
    if clause.mood == "request":
        category = "constraint" if category == "constraint" else "preference"
        return Judgement(
            category, max(lasting, 0.9) if _STANDING.search(clause.text) else odds["preference"] + odds["constraint"]
        )
    if _CLEAR_ENDING.search(clause.text) or (odds["ended"] > odds[category] and odds["ended"] + lasting > 0.5):
        abstains = clause.subject != "other" and bool(_ABSTAINING.search(clause.text))
        confidence = max(odds["ended"] + lasting, 0.8 if _CLEAR_ENDING.search(clause.text) else 0)
        return Judgement("constraint" if abstains else category, confidence, ending=True, stands_alone=abstains)
    if clause.subject != "other" and _CLEAR_CONSTRAINT.search(clause.text):
        return Judgement("constraint", max(lasting, 0.95))
    if dates.names_an_end(clause.text) and clause.subject != "other" and not _ONE_DAY.search(clause.text):
        return Judgement(category, max(lasting, 1 - odds["chat"] - odds["others"] - odds["passing"] / 2))
    return Judgement(category, lasting)
