"""Judges a whole message, in which one clause can change what its neighbour means."""

import re
from dataclasses import replace
from typing import NamedTuple

from wolverine.inference.embedder import Embedder
from wolverine.memory.extraction.judging import cues
from wolverine.memory.extraction.judging.judgement import LIKELY, STRONG_DOUBT, Judgement, judge
from wolverine.memory.extraction.language import is_small_talk, looks_english
from wolverine.memory.extraction.reading.clauses import MAX_CLAUSE_CHARACTERS, Clause, read
from wolverine.memory.extraction.reading.dates import ONE_DAY
from wolverine.memory.extraction.reading.splitting import Span

# More clauses than the longest real message has. Any beyond are judged by their words alone, which is quicker.
_MOST_EMBEDDED = 400


class Judged(NamedTuple):
    clause: Clause
    judgement: Judgement


def judged(message: str, embedder: Embedder | None) -> list[Judged]:
    """Each English clause that asserts something. One that leans on the clause before is joined to it."""
    found: list[Judged] = []
    said = [each for each in read(message) if each.asserted and not is_small_talk(each.text)]
    for number, clause in enumerate(each for each in said if looks_english(each.text)):
        alone = Judged(clause, judge(clause, embedder if number < _MOST_EMBEDDED else None))
        if found and (both := _together(found[-1], alone, message, embedder)):
            found[-1] = both
        elif _beside_a_one_off(clause, message):
            found.append(Judged(clause, alone.judgement._replace(confidence=alone.judgement.confidence**STRONG_DOUBT)))
        else:
            found.append(alone)
    return found


def _beside_a_one_off(clause: Clause, message: str) -> bool:
    """In "I can't run tomorrow, I have the dentist", the day covers both halves."""
    start, end = max(clause.sentence.start, clause.span.start - 80), min(clause.sentence.end, clause.span.end + 40)
    own_words = ONE_DAY.search(clause.text) or cues.HEALTH_WORD.search(clause.text) or clause.this_conversation
    around = message[start:end].replace(message[clause.span.start : clause.span.end], "")
    return bool(ONE_DAY.search(around) or cues.UNAVAILABLE.search(around)) and not own_words


def _together(first: Judged, second: Judged, message: str, embedder: Embedder | None) -> Judged | None:
    """The two as one, as in "I tried gels and they upset my stomach", or None when they are better left apart."""
    both = _joined(first.clause, second.clause, message)
    if both is None:
        return None
    earlier, later = first.judgement, second.judgement
    if later.confidence < LIKELY:
        if earlier.confidence >= LIKELY or second.clause.subject == "other":
            return None
        whole = judge(both, embedder)
        return Judged(both, whole) if whole.confidence > 0.8 else None
    if later.ending:
        return Judged(both, later)
    if both.subject == "other" and later.category != "entity":
        return None
    if earlier.confidence >= LIKELY and not earlier.ending and later.category != "constraint":
        return Judged(both, earlier)
    return Judged(both, later._replace(confidence=(later.confidence + judge(both, embedder).confidence) / 2))


def _joined(before: Clause, clause: Clause, message: str) -> Clause | None:
    gap = message[before.span.end : clause.span.start]
    leans = clause.points_back or cues.ANNOUNCES_A_CHANGE.match(before.text)
    if not leans or len(gap) > 20 or clause.span.start < before.span.end or before.mood != "statement":
        return None
    joint = re.search(r"(?i)\b(?:and|but|so|because)\b", gap)
    second = clause.text if clause.text.startswith("I ") else clause.text[0].lower() + clause.text[1:]
    text = f"{before.text} {joint[0].lower()} {second}" if joint else f"{before.text}, {second}"
    if len(text) > MAX_CLAUSE_CHARACTERS:
        return None
    return replace(before, text=text, span=Span(before.span.start, clause.span.end))
