"""What can be said of a message before it is read: its language, and whether it says anything."""

import re

from wolverine.memory.extraction.lexicon import listed
from wolverine.memory.text import words

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_LAST_LATIN_LETTER = "\u024f"


def looks_english(message: str) -> bool:
    """False only on evidence of another language, so that "vegan, 42" counts as English."""
    found = _WORD.findall(message.lower().replace("’", "'"))
    letters = "".join(found)
    if sum(letter > _LAST_LATIN_LETTER for letter in letters) > len(letters) / 3:
        return False
    english = sum(word in listed("english") for word in found)
    foreign = sum(word in listed("foreign") or not word.isascii() for word in found)
    return foreign <= english or foreign < min(2, len(found) / 3)


def is_small_talk(message: str) -> bool:
    return all(word in listed("small talk") for word in words(message))
