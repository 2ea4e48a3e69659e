"""Decides whether a clause states something lasting. The classifier proposes; rules for the clear cases overrule it."""

import re
from dataclasses import replace
from typing import NamedTuple

from wolverine.inference.embedder import Embedder
from wolverine.memory.extraction import guards
from wolverine.memory.extraction.classifier import classify
from wolverine.memory.extraction.language import is_small_talk, looks_english
from wolverine.memory.extraction.lexicon import any_of, pattern
from wolverine.memory.extraction.reading import dates, grammar
from wolverine.memory.extraction.reading.clauses import MAX_CLAUSE_CHARACTERS, Clause, read
from wolverine.memory.extraction.reading.splitting import Span
from wolverine.memory.settings import CATEGORIES

LIKELY = 0.5
# Junk costs more than a missed taste, so the classifier's odds are raised to this power.
_CAUTION = 1.5

_I = rf"^(?:(?:I|we) )?{grammar.ADVERBS}"
# Missing one of these is the worst fault, so they do not depend on the classifier.
_CLEAR_CONSTRAINT = pattern(
    rf"{_I}(?:(?:am|are|have been) {grammar.ADVERBS}(?:an? )?)?(?:(?!not )\w+ )?"
    rf"(?:allergic to (?!mondays|mornings|exercise|hard work)|(?:{any_of('medical states')}|vegan|vegetarian|pescatarian)$)"
    rf"|{_I}(?:have|have got|was diagnosed with) (?:an? )?(?:(?!no |not |\w+ (?:who|with) )[\w-]+ ){{0,2}}"
    rf"(?:allerg(?:y|ies)|intolerance|{any_of('conditions')})(?! (?:today|question|test|appointment))"
)
_CLEAR_ENDING = pattern(
    r"\bno longer\b(?! than)|\b(?:not|never)\b.{1,80}\bany ?(?:more|longer)\b|\bnot\b.{1,60}\bafter all\b"
    rf"|{_I}(?:have )?{grammar.ADVERBS}(?:stopped|quit|given up|gave up) \w+ing\b(?!.*\b(?:at|after|halfway|today|yesterday)\b)"
    rf"|{_I}can (?:\w+ ){{1,4}}again\b|{_I}(?:am )?{grammar.ADVERBS}not {grammar.ADVERBS}(?:allergic|\w+ intolerant)"
)
# Endings that are worth keeping even when they end nothing known.
_ABSTAINING = pattern(
    r"\b(?:stopped|quit|gave up|given up|cut out|off|no more|(?:no longer|not) (?:eat|drink|have|tolerate|do))"
    rf" (?:eating |drinking )?(?:all )?(?:{any_of('foods')}|smoking|drinking(?! \w))"
    rf"|\b(?:cannot|can no longer) (?:eat|drink|have|tolerate|take|digest|jump|kneel)\b"
)
_NEW_DISLIKE = pattern(r"\bcannot (?:stand|bear|abide)\b.{1,80}\bany ?more\b")
_NEW_STATE = pattern(rf"{_I}(?:have |got )?(?:retired(?! from)|divorced)\b")
_WHAT_WORKS = pattern(
    r"\b(?:work\w*|help\w*|suit\w*|better|best|worse|badly|learn\w*|lesson|trick|key|secret|stops?|prevents?|keeps?|fix\w*"
    r"|cure\w*|settles?|sits?|sweet spot|just right|difference|found|find|noticed|note to self|rule|fails?|blow up|bonk|regret)\b"
)
_ANNOUNCES_A_CHANGE = pattern(rf"{_I}(?:have )?(?:switched|changed|got a new) (?:my )?\w+$")
_STANDING = pattern(
    r"\b(?:from now on|from here on|going forward|in (?:the )?future|always|never|every time|by default)\b"
)
_HEALTH_WORD = pattern(rf"allerg|intoleran|{any_of('conditions', 'medical states', 'diets')}")


class Judgement(NamedTuple):
    category: str
    # That the clause is worth acting on.
    confidence: float
    ending: bool = False
    stands_alone: bool = True


def judged(message: str, embedder: Embedder | None) -> list[tuple[Clause, Judgement]]:
    """Each English clause that asserts something, with its judgement. One that leans on another is joined to it."""
    found: list[tuple[Clause, Judgement]] = []
    for clause in read(message):
        if not clause.asserted or is_small_talk(clause.text) or not looks_english(clause.text):
            continue
        judgement = judge(clause, embedder)
        if found and (both := _joined(found[-1][0], clause, message)):
            together = _together(found[-1][1], judgement, both, clause, embedder)
            if together:
                found[-1] = both, together
                continue
        around = message[
            max(clause.sentence.start, clause.span.start - 80) : min(clause.sentence.end, clause.span.end + 40)
        ]
        # In "I can't run tomorrow, I have the dentist", the day covers both halves.
        if (
            dates.ONE_DAY.search(around)
            and not dates.ONE_DAY.search(clause.text)
            and not _HEALTH_WORD.search(clause.text)
        ):
            judgement = judgement._replace(confidence=judgement.confidence**6)
        found.append((clause, judgement))
    return found


def judge(clause: Clause, embedder: Embedder | None) -> Judgement:
    odds = classify(clause, embedder)
    allowed = [name for name in CATEGORIES if guards.may_be(clause, name)]
    if not allowed:
        return Judgement("entity", 0)
    # A lesson waits for the person, so a habit or a limit that is taken for one would go unsaved.
    lesson = 1 if _WHAT_WORKS.search(clause.text) else 0.2
    category = max(allowed, key=lambda name: odds[name] * (lesson if name == "lesson" else 1))
    # A clause unlike any in training spreads its odds thinly over all categories, which should not add up to a fact.
    lasting = sum(sorted((odds[name] for name in allowed), reverse=True)[:2]) ** _CAUTION
    if clause.this_conversation:
        return Judgement("constraint" if odds["constraint"] > 0.8 else "preference", max(lasting, 0.9))
    if clause.mood == "request":
        wish = 0.9 if _STANDING.search(clause.text) else odds["preference"] + odds["constraint"]
        return Judgement("constraint" if category == "constraint" else "preference", wish)
    clear_ending = bool(_CLEAR_ENDING.search(clause.text))
    if _NEW_DISLIKE.search(clause.text):
        return Judgement("preference", lasting + odds["ended"])
    if clear_ending or (odds["ended"] > odds[category] * 0.8 and odds["ended"] + lasting > LIKELY):
        abstains = clause.subject != "other" and bool(_ABSTAINING.search(clause.text))
        confidence = max(odds["ended"] + lasting, 0.85 * clear_ending)
        # "I retired" ends a job and is also how things now stand.
        stands = abstains or (not clear_ending and lasting > 0.3) or bool(_NEW_STATE.match(clause.text))
        return Judgement("constraint" if abstains else category, confidence, ending=True, stands_alone=stands)
    if clause.subject != "other" and _CLEAR_CONSTRAINT.search(clause.text):
        return Judgement("constraint", max(lasting, 0.95))
    if dates.names_an_end(clause.text) and clause.subject != "other":
        return Judgement(category, max(lasting, 1 - odds["chat"] - odds["others"] - odds["passing"] / 2))
    return Judgement(category, lasting ** (4 if grammar.is_episode(clause.text) else 1))


def _joined(before: Clause, clause: Clause, message: str) -> Clause | None:
    """The two as one, when the second has a pronoun that needs the first."""
    gap = message[before.span.end : clause.span.start]
    leans = clause.points_back or _ANNOUNCES_A_CHANGE.match(before.text)
    if not leans or len(gap) > 20 or before.mood != "statement":
        return None
    joint = re.search(r"(?i)\b(?:and|but|so|because)\b", gap)
    second = clause.text if clause.text.startswith("I ") else clause.text[0].lower() + clause.text[1:]
    text = f"{before.text} {joint[0].lower()} {second}" if joint else f"{before.text}, {second}"
    return (
        replace(before, text=text, span=Span(before.span.start, clause.span.end))
        if len(text) <= MAX_CLAUSE_CHARACTERS
        else None
    )


def _together(
    first: Judgement, second: Judgement, both: Clause, clause: Clause, embedder: Embedder | None
) -> Judgement | None:
    """The judgement of "I tried gels and they upset my stomach", or None when the halves are better left apart."""
    if second.confidence >= LIKELY:
        if both.subject == "other" and not second.ending and second.category != "entity":
            return None
        elaborates = first.confidence >= LIKELY and not second.ending and second.category != "constraint"
        if elaborates or second.ending:
            return first if elaborates else second
        return second._replace(confidence=(second.confidence + judge(both, embedder).confidence) / 2)
    if first.confidence < LIKELY and clause.subject != "other":
        whole = judge(both, embedder)
        return whole if whole.confidence > 0.8 else None
    return None
