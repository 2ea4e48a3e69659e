"""Says what kind of thing a clause is. scripts/train_extractor.py makes the weights."""

import re
from functools import cache
from itertools import pairwise

import numpy as np

from wolverine.inference.embedder import Embedder, Vectors
from wolverine.memory.extraction.lexicon import DATA, any_of, pattern
from wolverine.memory.extraction.reading import dates, grammar
from wolverine.memory.extraction.reading.clauses import Clause
from wolverine.memory.text import words
from wolverine.memory_settings import CATEGORIES

WEIGHTS = DATA / "classifier.npz"
# After the categories: no longer true; a one-off; talk that states nothing; about somebody else.
LABELS = (*CATEGORIES, "ended", "passing", "chat", "others")
MEANING = 3 * Embedder.dimensions

_DAYS = "|".join(dates.WEEKDAYS)
# Each cue stands for many words, so that what was learned from some carries over to the rest.
_CUES = {
    name: pattern(source)
    for name, source in {
        **{
            name: any_of(name) for name in ("conditions", "medical states", "diets", "medicines", "foods", "body parts")
        },
        **{name: any_of(name) for name in ("people", "advisers", "occupations", "languages")},
        "once": r"\b(?:today|tonight|tomorrow|yesterday|last night|earlier|later|right now|that one|this time"
        rf"|this (?:morning|afternoon|evening|weekend|{_DAYS}))\b",
        "lately": r"\b(?:lately|this week|last week|all day|all week|a bit|a little|slight\w*)\b",
        "one day": rf"(?<!every )\b(?:{_DAYS})\b",
        "habit": rf"\b(?:every|each|always|usually|normally|never|most|daily|weekly|(?:{_DAYS}|morning|evening|weekend"
        r"|weekday|night)s|(?:a|per) (?:week|day|night|month)|whenever|tends? to)\b",
        "long": r"\b(?:years?|since (?:19|20)\d\d|in (?:19|20)\d\d|chronic|lifelong|all my life|childhood)\b",
        "standing": r"\b(?:from now on|going forward|in future|these days|nowadays|now)\b",
        "over": r"\b(?:no longer|any ?more|any longer|no more|used to|after all|stopped|quit|gave up|given up)\b",
        "own": r"\b(?:I|me|my|we|our)\b",
        "has past": rf"{any_of('past verbs')}|\b\w{{3,}}(?<!e)ed\b",
        "short": r"^\S+(?: \S+)?$",
        "negative": r"\b(?:not|no|never|cannot)\b",
        "pointer": r"\b(?:that|this|it|those|these)(?: one| idea| plan)?$|^(?:that|this|it)\b",
        "name": r"(?<=\w )(?-i:[A-Z][a-z]+)",
        "dose": r"\d ?(?:mg|mcg|units|iu)\b",
    }.items()
}


def word_features(clause: Clause) -> set[str]:
    """The clause's words, pairs of words, cues and pairs of cues."""
    found = [re.sub(r"\d+", "0", word) for word in words(clause.text)]
    main_verb = next((word for word in found if word not in ("i", "we", "have", "just", "also", "really")), "")
    cues = [name for name, cue in _CUES.items() if cue.search(clause.text)]
    cues += ["past"] * grammar.is_past(main_verb) + ["ends"] * dates.names_an_end(clause.text)
    cues += ["request"] * (clause.mood == "request") + ["other"] * (clause.subject == "other")
    return {
        *found,
        *(f"{word[:5]}~" for word in found if len(word) > 5),
        *(f"{first} {second}" for first, second in pairwise(["^", *found, "$"])),
        *(f"<{cue}>{copy}" for cue in cues for copy in range(2)),
        *(f"<{cue}> {main_verb}" for cue in cues),
        *(f"<{first}><{second}>" for at, first in enumerate(cues) for second in cues[:at]),
    }


def meaning_features(clause: Clause, embedder: Embedder) -> Vectors:
    """The mean of the token vectors holds the topic. The opening and closing markers add some person and tense."""
    tokens = embedder.tokens(clause.text)[1]
    parts = (tokens.mean(axis=0), tokens[0], tokens[-1])
    return np.concatenate([part / np.linalg.norm(part) for part in parts]).astype(np.float32)


def classify(clause: Clause, embedder: Embedder | None) -> dict[str, float]:
    """Each label's probability. The network is also trained with its words alone, for when there is no embedder."""
    vocabulary, weights = _network()
    rows = sorted(vocabulary[feature] for feature in word_features(clause) if feature in vocabulary)
    hidden = weights["words"][rows].sum(axis=0) + weights["hidden_bias"]
    if embedder is not None:
        hidden += meaning_features(clause, embedder) @ weights["meaning"]
    scores = np.maximum(hidden, 0) @ weights["output"] + weights["output_bias"]
    odds = np.exp(scores - scores.max())
    return dict(zip(LABELS, (odds / odds.sum()).tolist(), strict=True))


@cache
def _network() -> tuple[dict[str, int], dict[str, Vectors]]:
    with np.load(WEIGHTS) as stored:
        vocabulary = {feature: row for row, feature in enumerate(stored["vocabulary"].tolist())}
        return vocabulary, {name: stored[name].astype(np.float32) for name in stored.files if name != "vocabulary"}
