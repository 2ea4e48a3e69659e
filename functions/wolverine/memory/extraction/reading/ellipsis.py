"""Completes a statement about the person's health that leaves its point to the clause before."""

import re

from wolverine.memory.extraction.lexicon import any_of, pattern
from wolverine.memory.extraction.reading import grammar

_LIKEWISE = pattern(
    r"^(?:so (?:am|do|have) I|(?:am|do|have) I|I (?:am|do|have) (?:too|as well)|me too|same (?:here|for me))$"
)
_PREDICATE_OF_OTHER = pattern(r"\b(?:(?P<be>is|are)|(?P<have>has|have)|(?P<cannot>cannot)) (?P<rest>.+)")
_UNNAMED_ALLERGEN = pattern(
    rf"^I (?:am )?{grammar.ADVERBS}(?P<verb>allergic|(?:cannot|do not) (?:eat|have|take|drink)(?= \w))"
    r"(?: to)?(?: (?P<pronoun>it|them|that|those))?$"
)
_IT_AFFECTS_ME = pattern(r"(?:it|they|that) \w+ (?:me|my)\b")
_IT_IS = pattern(rf"it (?:is|was) (?:actually |just )?({any_of('foods', 'medicines')}|\w+s)$")


def completed(before: str, text: str, *, after_somebody_else: bool) -> str | None:
    """The clause in full, or None when it needs nothing."""
    # "My sister is vegan and so am I."
    if after_somebody_else and _LIKEWISE.match(text) and (said := _PREDICATE_OF_OTHER.search(before)):
        return f"I {'am' if said['be'] else 'have' if said['have'] else 'cannot'} {said['rest']}"
    # "He loves prawns but I'm allergic to them."
    if (vague := _UNNAMED_ALLERGEN.search(text)) and (thing := _last_thing(before, vague["pronoun"])):
        return f"{text[: vague.end('verb')]}{' to' * vague['verb'].endswith('allergic')} {thing}"
    # "My son is fine with milk but it gives me cramps."
    if after_somebody_else and _IT_AFFECTS_ME.match(text) and (thing := _last_thing(before, None)):
        return f"{thing} {text.split(maxsplit=1)[1]}"
    # "I'm not allergic to peanuts, it's cashews."
    if before.startswith("I am not allergic") and (instead := _IT_IS.match(text)):
        return f"I am allergic to {instead[1]}"
    return None


def _last_thing(text: str, pronoun: str | None) -> str | None:
    """What "I'm allergic" or "I can't eat them" refers to in the clause before."""
    known = re.findall(rf"(?i){any_of('foods', 'medicines')}", text)
    last = re.search(r"(?i)(\w+)(?: too| as well| though)?$" if pronoun else r"(?i)\b(?:no|without) (\w+)$", text)
    return " and ".join(dict.fromkeys(known)).lower() if known else last[1].lower() if last else None
