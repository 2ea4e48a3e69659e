"""Decides what a new claim means for one known claim.

Closeness in meaning cannot tell a repeat from a change ("three times a week", "five times a week"), so the rules
look at what two claims are about and at where they differ.
"""

import re

from wolverine.memory.extraction.lexicon import pattern
from wolverine.memory.extraction.reconciling import special
from wolverine.memory.extraction.reconciling.claims import Claim
from wolverine.memory.extraction.reconciling.differences import DISTANCES, Verdict, differing, has_new_value
from wolverine.memory.extraction.reconciling.terms import with_kinds

# A difference on these only tells two things apart: a left and a right knee, surgery in 2019 and in 2022.
_TELLING_APART = ("side", "year", "span")
# One can do a thing on several days, or own two pairs of shoes.
_SEVERAL = ("day", "shoes", "month")
_ONCE_A_WEEK = frozenset(("longrun", "restday"))
_WEEKLY_RUNNING = pattern(r"\brun(?:s|ning)?\b.{0,30}\b(?:a|per|each) week\b")
_PART_OF_THE_WEEK = pattern(r"\b(?:trail|hill|tempo|long|easy|track|treadmill|club|group|runs? with|runs? to)s?\b")
_FIRST_CHOICE = pattern(r"\b(?:prefer\w*|favou?rite)\b")


def compare(new: Claim, old: Claim, closeness: float) -> Verdict:
    """`closeness` is the cosine of the two texts, or 0 without an embedder."""
    if new.frame in ("allergy", "intolerance") and new.against and (old.against or old.category == "entity"):
        return "same" if _repeats(new, old) else "apart"
    if not new.about_the_same_person(old) and not new.slots.keys() & old.slots.keys():
        return "apart"
    for rule in special.RULES:
        if verdict := rule(new, old):
            return verdict
    if _repeats(new, old):
        return "same"
    verdict = _by_stance(new, old) or _by_value(new, old) or _by_sole_measure(new, old) or _by_limit(new, old)
    return verdict or _by_closeness(new, old, closeness)


def _repeats(new: Claim, old: Claim) -> bool:
    if new.against != old.against or has_new_value(new, old) or not (new.topic or new.values):
        return False
    # An allergy implies "cannot eat", and a liking for mornings is the habit of them. The reverse adds something.
    implied = new.frame == "plain" and (old.frame in ("allergy", "intolerance") or bool(new.values))
    if new.frame != old.frame and not implied and not (new.values and {new.frame, old.frame} == {"taste", "plain"}):
        return False
    if new.category == "constraint":
        # "Allergic to nuts" says more than "allergic to peanuts", and "no running" more than "no downhill running".
        narrower = new.against and new.frame == "plain" and new.topic < old.topic and old.frame == "plain"
        return old.category == "constraint" and new.topic - {"medicin", "injuri"} <= old.topic and not narrower
    brand = bool(new.values.keys() & {"shoes", "watch"})
    spare = {"run", "train"} if new.specific or (new.values and not old.specific) else set()
    return new.topic - spare <= old.covers and (
        bool(new.specific) or not old.specific or new.topic == old.topic or brand
    )


def _by_stance(new: Claim, old: Claim) -> Verdict | None:
    """For and against the same thing."""
    if new.against == old.against or differing(new, old) or "aim" in (new.frame, old.frame):
        return None
    same_thing = (new.specific == old.specific and (new.specific or new.topic == old.topic)) and (
        bool(new.topic) or bool(new.values.keys() & old.values.keys())
    )
    if new.values.keys() - old.values.keys() - {"span"}:  # "Never runs on Mondays" leaves "Runs" standing.
        return None
    if new.frame == old.frame or (new.category == "constraint" and old.frame == "plain"):
        if same_thing and (new.specific or new.values.keys() == old.values.keys()):
            return "replaces"
        within = new.specific and new.specific < old.specific
        return ("replaces" if new.against and new.frame == "plain" else "unsure") if within else None
    eats_it = old.category == "constraint" and new.frame == "plain" and re.search(r"(?i)\b(?:eat|drink)s?\b", new.text)
    return "unsure" if same_thing and eats_it else None


def _by_value(new: Claim, old: Claim) -> Verdict | None:
    """The same thing on another day, at another dose."""
    scales = differing(new, old)
    if not scales or scales & set(_TELLING_APART) or new.added or new.against != old.against:
        return None
    one_is_a_limit = (new.category == "constraint") != (old.category == "constraint") and "dose" not in scales
    if "aim" in (new.frame, old.frame) or one_is_a_limit:
        return None
    if new.specific != old.specific:
        shared = new.specific & old.specific - {"medicin"}
        nested = new.specific <= old.specific or old.specific <= new.specific
        if "dose" in scales and (shared or (not new.specific - {"medicin"} and new.changed)):
            return "replaces"
        if scales & {"shoes", "watch"} and new.changed:
            return "replaces"
        if not shared or not (nested or new.changed) or new.specific & DISTANCES != old.specific & DISTANCES:
            return None
        if not nested and not shared & _ONCE_A_WEEK:
            return "unsure"
        return "replaces" if new.changed or not scales <= set(_SEVERAL) else "unsure" if nested else None
    # "Runs on Mondays" and "Runs three times a week on Fridays and weekends" may be two habits.
    if (
        not new.specific
        and new.topic
        and old.topic
        and not (new.topic & old.topic or new.topic | old.topic == {"run", "train"})
    ):
        return None
    if not new.changed and scales <= set(_SEVERAL):
        sole = new.specific & _ONCE_A_WEEK or re.search(r"(?i)\b(?:is|are|only)\b", new.text)
        return "replaces" if sole and not new.against else None
    return "replaces" if new.changed or not new.against else None


def _by_sole_measure(new: Claim, old: Claim) -> Verdict | None:
    """One has a single weekly total of running and a single watch, whatever else the sentence goes on about."""
    scales = differing(new, old)
    if new.added or new.against or old.against or not new.about_the_same_person(old):
        return None
    weekly = all(_WEEKLY_RUNNING.search(each.text) and each.category == "routine" for each in (new, old))
    if weekly and new.changed and scales & {"frequency", "distance"} and not old.specific:
        return "unsure" if _PART_OF_THE_WEEK.search(new.text) else "replaces"
    return "unsure" if "watch" in scales else None


def _by_limit(new: Claim, old: Claim) -> Verdict | None:
    """A marked change near a constraint. Ending one always waits for the person, so asking costs little."""
    if old.category != "constraint" or not new.changed or new.added:
        return None
    if old.against and not new.against and new.frame == "plain" and with_kinds(new.specific) & old.specific:
        return "replaces"
    new_limit = (
        new.category == "constraint" and not new.specific and differing(new, old) & {"number", "distance", "mass"}
    )
    return "replaces" if new_limit else None


def _by_closeness(new: Claim, old: Claim, closeness: float) -> Verdict:
    """A marked change, close in meaning to a fact of its own kind, that no other rule accounts for."""
    alike = new.category == old.category != "constraint" and new.frame == old.frame and new.against == old.against
    swapped = new.specific - old.covers and old.specific - new.covers and not differing(new, old)
    if not alike or not swapped or new.added:
        return "apart"
    rivals = (with_kinds(new.topic) - new.topic) & (with_kinds(old.topic) - old.topic)
    if (
        _FIRST_CHOICE.search(new.text)
        and _FIRST_CHOICE.search(old.text)
        and (rivals or (new.changed and closeness > 0.55))
    ):
        return "replaces"
    if not new.changed:
        return "apart"
    if (
        rivals
        and new.values == old.values
        and new.topic - new.specific == old.topic - old.specific
        and new.category == "routine"
    ):
        return "replaces"
    if new.topic & old.topic and (
        re.search(r"(?i)\b(?:is|are) ", new.text) and re.search(r"(?i)\b(?:is|are) |:", old.text)
    ):
        return "replaces"
    # "Eats toast before long runs", "Eats porridge before long runs".
    one_word_apart = len(new.topic ^ old.topic) == 2 and new.topic & old.topic and new.values == old.values
    if (
        one_word_apart
        and new.category == "routine"
        and new.text.split()[0].lower() in ("eats", "drinks", "has", "takes")
    ):
        return "replaces"
    return "unsure" if closeness > 0.6 else "apart"
