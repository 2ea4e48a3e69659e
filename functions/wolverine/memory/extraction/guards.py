"""What may never become a fact, whichever extractor found it."""

from wolverine.memory.extraction.lexicon import any_of, pattern
from wolverine.memory.extraction.reading.clauses import Clause

_HEALTH = pattern(
    rf"allerg|intoleran|injur|surgery|\bcannot\b|{any_of('conditions', 'medical states', 'diets', 'medicines')}"
)
_HAS_SOMEBODY = pattern(
    rf"^(?:I|we) (?:have|know|have got|am \w+ing(?: \w+){{0,2}} (?:for|with)) (?:an? |my |two |some )?(?:\w+ ){{0,2}}{any_of('people')}"
    r"(?! and\b)"
)


def may_be(clause: Clause, category: str) -> bool:
    """Whether the clause can state a fact of this category about the person."""
    if not clause.asserted:
        return False
    if clause.subject == "other" or _HAS_SOMEBODY.match(clause.text):
        # Who is in the person's life may be kept. Their health is neither the person's trait nor ours to hold.
        return category == "entity" and not _HEALTH.search(clause.text)
    return True
