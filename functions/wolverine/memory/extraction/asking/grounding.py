"""Checks that a model's quote is in the message, and that its fact says no more than the quote."""

import re

from wolverine.memory.extraction.lexicon import any_of, pattern
from wolverine.memory.extraction.reading.splitting import Span
from wolverine.memory.extraction.reconciling.claims import Claim
from wolverine.memory.extraction.reconciling.terms import Reducer
from wolverine.memory.models import MAX_QUOTE_CHARACTERS
from wolverine.memory.text import words

# Words that a model adds to turn speech into a line.
_SUPPLIED = "user live base old age work reply condition injury medicine distance unit language chat conversation"
_WEIGHTY = pattern(rf"{any_of('foods', 'conditions', 'medicines', 'diets', 'body parts')}|(?<=\w )(?-i:[A-Z])\w+")
_STEM = 4


def located(quote: str, message: str) -> Span | None:
    """Where the quote is. A model may change case, spacing and the kind of apostrophe; the span is the person's."""
    parts = quote.strip(' ."“”').split()
    if not parts or len(quote) > MAX_QUOTE_CHARACTERS:
        return None
    loosely = r"\s{1,9}".join(re.sub("['’]", "['’]", re.escape(part)) for part in parts)
    found = re.search(rf"(?<![a-z0-9]){loosely}(?![a-z0-9])", message, re.IGNORECASE)
    return Span(*found.span()) if found and len(found[0]) <= MAX_QUOTE_CHARACTERS else None


def follows_from(fact: Claim, said: Claim, reducer: Reducer) -> bool:
    """For English: the same stance, no new number, name, food or illness, and few new words of any kind."""
    if fact.frame in ("allergy", "intolerance") and said.frame != fact.frame:
        return False
    spoken = reducer.terms(said.text)
    known = spoken.topic | said.covers | set(reducer.stems(_SUPPLIED))
    unknown = fact.topic - known
    weighty = {stem for word in _WEIGHTY.findall(fact.text) for stem in reducer.stems(word)}
    values = {value.split()[0] for found in spoken.values.values() for value in found}
    return (
        all(value.split()[0] in values for found in fact.values.values() for value in found)
        and not unknown & weighty
        and len(unknown) <= len(fact.topic) // 3
        and bool(fact.topic & spoken.topic or fact.values)
    )


def shares_its_words(fact: str, quote: str) -> bool:
    """For other languages: the same numbers, and nearly all words alike in their first letters."""
    stems = {word[:_STEM] for word in words(quote)}
    longer = [word for word in words(fact) if len(word) >= _STEM or not word.isascii()] or words(fact)
    unknown = [word for word in longer if word[:_STEM] not in stems]
    # The first word is usually the verb, which changes with its person: "vivo", "vive".
    changed = [word for word in unknown if word != longer[0]]
    return (
        set(re.findall(r"\d+", fact)) <= set(re.findall(r"\d+", quote))
        and len(unknown) < len(longer)
        and len(changed) <= len(longer) // 5
    )
