"""Reading text without a model: identity, keywords and length, in any script."""

import math
import re
import unicodedata

import Stemmer

# Scripts written without spaces (Thai, Lao, Myanmar, Khmer, kana, Han) and Hangul, whose words carry particles.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# Python's \w leaves out the vowel signs of Indic scripts and the points of Hebrew and Arabic.
_LETTER = r"\w\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_WORD = re.compile(rf"[{_UNSPACED}]+|(?:(?![{_UNSPACED}])[{_LETTER}])+")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Punctuation between digits is part of a number: 2.5 mg is not 25 mg.
_IDENTITY = re.compile(rf"\d+(?:[.,:/-]\d+)+|[{_LETTER}{_UNSPACED}<>]")

_STOP_WORDS = """
a about after again all also am an and any are as at be been before being but by can could d did do does doing for
from had has have he her here hers him his how i if in into is it its just ll m me more most my of on once or our out
own re s she should so some such t than that the their them then there these they this those to too up ve very was we
were what when where which while who whom why will with would you your
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())


def identity(text: str) -> str:
    """Equal for two texts that differ only in case, spacing and punctuation."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(_IDENTITY.findall(folded)) or folded


def words(text: str) -> list[str]:
    """Lower-case words without accents. Unspaced scripts give overlapping pairs of characters."""
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    plain = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())))
    found: list[str] = []
    for word in _WORD.findall(plain):
        if len(word) > 1 and _IS_UNSPACED.match(word):
            found.extend(word[start : start + 2] for start in range(len(word) - 1))
        else:
            found.append(word)
    return found


def keywords_of_each(texts: list[str]) -> list[list[str]]:
    """Each text's stemmed words, without stop words."""
    # A stemmer keeps the words it has seen, so none outlives the call.
    stem = Stemmer.Stemmer("english").stemWords
    return [stem([word for word in words(text) if word not in STOP_WORDS]) for text in texts]


def keywords(text: str) -> list[str]:
    return keywords_of_each([text])[0]


_PIECE = re.compile(r"[A-Za-z]+|[^A-Za-z ]")


def estimate_tokens(text: str) -> int:
    """A count that errs high for today's tokenizers, so that a budget holds whichever model answers."""
    return sum(
        math.ceil(len(piece) / 6) if piece.isascii() else len(piece.encode()) // 2 + (piece > "\uffff")
        for piece in _PIECE.findall(text)
    )
