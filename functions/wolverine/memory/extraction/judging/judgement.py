"""Judges one clause. The classifier proposes, and cues overrule it in the clear cases."""

import re
from typing import NamedTuple

from wolverine.inference.embedder import Embedder
from wolverine.memory.extraction import guards
from wolverine.memory.extraction.judging import cues
from wolverine.memory.extraction.judging.classifier import classify
from wolverine.memory.extraction.reading import dates, grammar
from wolverine.memory.extraction.reading.clauses import Clause
from wolverine.memory.extraction.reading.scope import ABOUT_REPLIES
from wolverine.memory_settings import CATEGORIES

LIKELY = 0.5
# A clause this likely still counts when it changes a known fact, or is on a topic that the person asked for.
POSSIBLE = 0.2
_CLEAR = 0.9
# Doubt is applied as a power, which barely touches a confident score and sinks a middling one.
_USUAL_DOUBT = 1.5
STRONG_DOUBT = 5


class Judgement(NamedTuple):
    category: str
    # That the clause is worth acting on.
    confidence: float
    # These three are as on a Candidate.
    ending: bool = False
    stands_alone: bool = True
    may_end: bool = False


def judge(clause: Clause, embedder: Embedder | None) -> Judgement:
    allowed = [name for name in CATEGORIES if guards.may_be(clause, name)]
    if not allowed or cues.COURTESY.match(clause.text):
        return Judgement("entity", 0)
    odds = classify(clause, embedder)
    # Lessons and goals have telltale words. Without them, the classifier has usually gone by the topic alone.
    lesson = bool(cues.WHAT_WORKS.search(clause.text))
    odds["lesson"] *= 1 if lesson else 0.8
    odds["goal"] *= 1 if cues.AIMING.search(clause.text) else 0.6
    category = max(allowed, key=lambda name: odds[name] / (4 if name == "lesson" and not lesson else 1))
    # A clause unlike any in training spreads its odds thinly over all categories, which must not add up to a fact.
    lasting = sum(sorted((odds[name] for name in allowed), reverse=True)[:2]) ** _USUAL_DOUBT
    guess = Judgement(category, lasting)
    return _as_wish(clause, guess, odds) or _as_ending(clause, guess, odds) or _as_statement(clause, guess, odds)


def _as_wish(clause: Clause, guess: Judgement, odds: dict[str, float]) -> Judgement | None:
    if not clause.this_conversation and clause.mood != "request":
        return None
    category = "constraint" if odds["constraint"] > LIKELY else "preference"
    for_this_chat = clause.mood == "request" or ABOUT_REPLIES.search(clause.text) or guess.confidence > 0.2
    clear = for_this_chat if clause.this_conversation else cues.STANDING_WISH.search(clause.text)
    # In "explain why I always cramp", the "always" is not part of the request.
    clear = clear and not (
        cues.TASK.match(clause.text) and re.search(r"(?i)\b(?:why|how|what|about|who)\b", clause.text)
    )
    if clear:
        return Judgement(category, _CLEAR)
    return Judgement(category, 0 if cues.TASK.match(clause.text) else odds["preference"] + odds["constraint"])


def _as_ending(clause: Clause, guess: Judgement, odds: dict[str, float]) -> Judgement | None:
    if cues.NOT_AN_ENDING.search(clause.text):
        return guess._replace(confidence=guess.confidence**STRONG_DOUBT)
    either = odds["ended"] + guess.confidence
    abstains = clause.subject != "other" and bool(cues.ABSTAINING.search(clause.text))
    if cues.NEW_DISLIKE.search(clause.text) and not abstains and clause.subject != "other":
        return Judgement("preference", either)
    if cues.NEW_STATE.match(clause.text):  # "I retired" ends a job and is also how things now stand.
        return Judgement("identity", _CLEAR, may_end=True)
    clear = bool(cues.ENDING.search(clause.text))
    if not clear and (odds["ended"] < 0.8 * odds[guess.category] or either < LIKELY):
        return None
    stands = abstains or (not clear and guess.confidence > 0.3)
    category = "constraint" if abstains else guess.category
    return Judgement(category, max(either, _CLEAR * clear), ending=True, stands_alone=stands)


def _as_statement(clause: Clause, guess: Judgement, odds: dict[str, float]) -> Judgement:
    text, own = clause.text, clause.subject != "other"
    if own and cues.CONSTRAINT.search(text):
        return Judgement("constraint", max(guess.confidence, _CLEAR))
    if own and dates.names_an_end(text):
        category = "routine" if guess.category == "goal" and " to " not in text else guess.category
        return Judgement(category, max(guess.confidence, 1 - odds["chat"] - odds["others"] - odds["passing"] / 2))
    if cues.HOME.match(text) and odds["identity"] > 0.2:
        return Judgement("identity", max(guess.confidence, _CLEAR))
    if cues.NEW_HABIT.match(text):
        return Judgement("routine", max(guess.confidence, LIKELY))
    if cues.RACED.match(text) and guess.confidence < LIKELY:  # A race that has been run is no longer a goal.
        return Judgement("goal", POSSIBLE, may_end=True)
    confidence = guess.confidence
    for cue, category in ((cues.NAMES_SOMEBODY, "entity"), (cues.TASTE, "preference")):
        if cue.match(text) and odds[category] > 0.25 and not dates.ONE_DAY.search(text):
            confidence = max(confidence, 0.6)
    if grammar.is_episode(text):
        confidence **= STRONG_DOUBT
    if odds["ended"] > POSSIBLE:
        confidence = max(confidence, POSSIBLE)
    return Judgement(guess.category, confidence, may_end=odds["ended"] > 0.15)
