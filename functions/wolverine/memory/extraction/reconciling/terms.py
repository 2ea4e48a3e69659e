"""Reduces a text to terms that can be compared: its topic, and its values on scales such as day or dose."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import Stemmer

from wolverine.memory.extraction.lexicon import DATA, listed, pattern, sections
from wolverine.memory.extraction.reading.dates import MONTHS, NUMBERS
from wolverine.memory.text import STOP_WORDS, words

Values = dict[str, frozenset[str]]

_LONGEST_PHRASE = 3
_COUNTS = {word: str(value) for word, value in NUMBERS.items()} | {
    "once": "1 times",
    "twice": "2 times",
    "midnight": "12",
}
_COUNT = pattern(rf"\b(?:{'|'.join(_COUNTS)})\b")
_NUMBER = r"(?<![\w.:])(\d{1,6}(?:[.:]\d{1,3}){0,2})"
# Tried in order; each takes its numbers out of the text. The second group, if any, is part of the value.
_MEASURES = {
    scale: pattern(source)
    for scale, source in {
        "frequency": rf"{_NUMBER} ?(?:x|times|days|sessions|(?=runs|mornings|evenings)(?=\w+ (?:a|per|each) week))"
        r"(?:(?: a| per| each| every|/| ) ?(?:week(?:ly)?|(day|month)))?(?<!days)",
        "dose": rf"{_NUMBER} ?(mg|mcg|units|iu|ml|g)\b",
        "clock": (
            rf"(?:\b(?:at|by) (?:around |about )?|(?=[\d:.]+ ?[ap]m\b)){_NUMBER}(?: ?[ap]m\b"
            r"|(?![\w:.]| ?(?:kg|km|m\b|miles)))"
        ),
        "distance": rf"(?!(?:5|10)k\b(?! (?:a|per|every|each)\b)){_NUMBER} ?(?:(k)(?:m|ilomet\w+)?|(mi)(?:les?)?)\b",
        "mass": rf"{_NUMBER} ?(?:(k)(?:g|ilo\w*)|(lb)s?|pounds|stone)\b",
        "year": r"\b((?:19|20)\d\d)\b",
        "span": rf"\bfor (?:about |over )?{_NUMBER} (year|month|week|day)s?\b|\b(\d+) (year|month|week|day)s? ago",
        "number": (
            rf"{_NUMBER}(?!k\b)(?::00)?(?:st|nd|rd|th)? ?(?:hours?|hrs?|h|minutes?|mins?|bpm|cm|years? old|cups? of)?\b"
        ),
    }.items()
}
_EVERY_DAY = pattern(r"\b(?:every (?:single )?day|daily)\b")


class Terms(NamedTuple):
    topic: frozenset[str]
    values: Values


class Reducer:
    """Made for one turn, because a stemmer keeps the words that it has seen."""

    def __init__(self) -> None:
        self._stem = Stemmer.Stemmer("english").stemWords

    def stems(self, text: str) -> list[str]:
        """Stems, with one for all the ways to say a thing, and `scale=value` for a value."""
        found: list[str] = self._stem(words(text))
        phrases = _phrases()
        stems: list[str] = []
        at = 0
        while at < len(found):
            size = next((size for size in range(_LONGEST_PHRASE, 1, -1) if tuple(found[at : at + size]) in phrases), 1)
            stems += phrases.get(tuple(found[at : at + size]), (found[at],))
            at += size
        return [stem for stem in stems if stem not in stemmed("framing", "adverbs", "modals")]

    def terms(self, text: str) -> Terms:
        values: dict[str, set[str]] = defaultdict(set)
        text = re.sub(r"(?i)\b(half )?an hour\b", lambda found: "30 minutes" if found[1] else "1 hour", text)
        text = _EVERY_DAY.sub("7 times", _COUNT.sub(lambda count: _COUNTS[count[0].lower()], text))
        text = re.sub(r"(?i)\b1 (?=day\b|thing|of\b)|(?<=long )1\b", "", text.replace(":00", ""))
        for scale, measure in _MEASURES.items():
            for found in measure.finditer(text):
                values[scale].add(" ".join(part.lower() for part in found.groups() if part))
            text = measure.sub(" ", text)
        topic: set[str] = set()
        for stem in self.stems(text):
            scale, _, value = stem.rpartition("=")
            (values[scale] if scale else topic).add(value)
        return Terms(frozenset(topic), {scale: frozenset(found) for scale, found in values.items()})


@cache
def stemmed(*lists: str) -> frozenset[str]:
    single = [word for word in listed(*lists) | STOP_WORDS if " " not in word]
    return frozenset(Stemmer.Stemmer("english").stemWords(single))


def with_kinds(topic: frozenset[str]) -> frozenset[str]:
    """The topic and the kinds that it belongs to: a labrador is also a dog."""
    return topic.union(*(_kinds().get(term, ()) for term in topic))


def _stems(phrase: str) -> tuple[str, ...]:
    return tuple(Stemmer.Stemmer("english").stemWords(words(phrase)))


@cache
def _phrases() -> dict[tuple[str, ...], tuple[str, ...]]:
    concepts = sections(DATA / "concepts.txt")
    phrases: dict[tuple[str, ...], tuple[str, ...]] = {
        _stems(phrase): () for phrase in listed("framing") if " " in phrase
    }
    for first, *others in (line.split(",") for line in concepts["same"]):
        phrases |= {_stems(other): _stems(first) for other in others}
    languages, months = ",".join(listed("languages")), ",".join(month for month in MONTHS if month != "may")
    for scale, values in (
        line.split(":") for line in [*concepts["scales"], f"language:{languages}", f"month:{months}"]
    ):
        for spellings in (value.strip().split("|") for value in values.split(",")):
            for stems in map(_stems, spellings):
                # "Right knee" and "long answer" are each a value and a topic.
                about = phrases.get(stems[1:], stems[1:]) if stems[0] in ("right", "long", "longer") else ()
                phrases[stems] = (f"{scale}={spellings[0].split()[-1 if scale == 'company' else 0]}", *about)
    return phrases


@cache
def _kinds() -> dict[str, set[str]]:
    kinds: dict[str, set[str]] = defaultdict(set)
    for kind, *members in (line.split(",") for line in sections(DATA / "concepts.txt")["kinds"]):
        for member in members:
            kinds[_stems(member)[0]].add(_stems(kind)[0])
    return dict(kinds)
