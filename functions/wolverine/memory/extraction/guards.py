"""What may never become a fact, whichever extractor found it."""

from wolverine.memory.extraction.lexicon import any_of, pattern
from wolverine.memory.extraction.reading.clauses import Clause

_HEALTH = pattern(
    r"allerg|intoleran|injur|type [12]|surgery|\bcannot\b"
    rf"|{any_of('conditions', 'medical states', 'diets', 'medicines')}"
)
_HAS_SOMEBODY = pattern(
    r"^(?:(?:I|we) )?(?:have|know|have got|(?:am )?(?!caring|living)\w+ing(?: \w+){0,2} (?:for|with)) "
    r"(?:an? |my |two |some )"
    r"(?:\w+ ){0,2}"
    rf"{any_of('people')}(?! and\b)"
)
_FOR_SOMEBODY = pattern(
    rf"^(?:I|we) (?:\w+ )?(?:carry|buy|keep|need|get|pack|bring)\b.{{1,60}} for (?:my|our) (?:\w+ )?{any_of('people')}$"
    rf"|^(?:I|we) (?:\w+ ){{1,4}}(?:an?|my|our|this) (?:\w+ )?{any_of('people')} (?:with|who)\b"
)
_ABOUT_A_RELATIVE = pattern(rf"^\W*(?:\w+ )?{any_of('foreign my')} {any_of('foreign people')}")
_FOREIGN_UNREAL = pattern(any_of("foreign unreal"))
_ASKS = pattern(r"^[^,;，、¿]*[?？؟]")


def may_be(clause: Clause, category: str) -> bool:
    """Whether the clause can state a fact of this category about the person."""
    if not clause.asserted:
        return False
    if clause.subject == "other" or _HAS_SOMEBODY.match(clause.text):
        # Who is in the person's life may be kept. Their health is neither the person's trait nor ours to hold.
        return category == "entity" and not _HEALTH.search(clause.text)
    return category != "constraint" or not _FOR_SOMEBODY.match(clause.text)


def may_be_in_any_language(up_to_quote_end: str, rest_of_sentence: str, category: str) -> bool:
    """The little that can be checked without a grammar: question marks, and a few words of the nearest languages."""
    if "¿" in up_to_quote_end or _ASKS.match(up_to_quote_end[-1:] + rest_of_sentence):
        return False
    return not _FOREIGN_UNREAL.search(up_to_quote_end) and (
        category == "entity" or not _ABOUT_A_RELATIVE.match(up_to_quote_end)
    )
