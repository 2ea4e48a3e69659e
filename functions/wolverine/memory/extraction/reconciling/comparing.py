"""Decides what a new claim means for one known claim.

Closeness in meaning cannot tell a repeat from a change ("three times a week", "five times a week"), so the rules
look at what two claims are about and at where they differ.
"""

import re
from typing import Literal

from wolverine.memory.extraction.lexicon import any_of, pattern
from wolverine.memory.extraction.reconciling.claims import Claim
from wolverine.memory.extraction.reconciling.terms import stemmed, with_kinds

# `unsure` may replace, and is left to the person. `apart` means that both can be true.
Verdict = Literal["same", "replaces", "unsure", "apart"]

# A difference on these only tells two things apart: a left and a right knee, surgery in 2019 and in 2022.
_TELLING_APART = ("side", "year", "span")
# One can do a thing on several days, or own two pairs of shoes.
_SEVERAL = ("day", "shoes", "month")
_ONCE_A_WEEK = frozenset(("longrun", "restday"))
_ABOUT_REPLIES = ("units", "weights", "language", "length")
_COUNTRY = pattern(rf"\bin (?:the )?{any_of('countries')}")
_DWELLING = pattern(r"\bin an? ")
_GOAL_RACE = pattern(r"\b(?:goal|target|main|next|A) race\b")
_FIRST_CHOICE = pattern(r"\b(?:prefer\w*|favou?rite)\b")
_DISTANCES = frozenset(("marathon", "half", "ultra", "5k", "10k", "triathlon"))
_LEFT_OUT_BY = {
    "vegan": {"meat", "fish", "egg", "dairi", "chees", "anim"},
    "vegetarian": {"meat", "fish"},
    "pescatarian": {"meat"},
}


def compare(new: Claim, old: Claim, closeness: float) -> Verdict:
    """`closeness` is the cosine of the two texts, or 0 without an embedder."""
    if new.frame in ("allergy", "intolerance") and new.against and (old.against or old.category == "entity"):
        return "same" if _repeats(new, old) else "apart"
    if not new.about_the_same_person(old) and not new.slots.keys() & old.slots.keys():
        return "apart"
    for rule in (_by_slot, _by_diet, _by_former, _by_reply_style, _by_goal):
        if verdict := rule(new, old):
            return verdict
    if _repeats(new, old):
        return "same"
    return _by_stance(new, old) or _by_value(new, old) or _by_limit(new, old) or _by_closeness(new, old, closeness)


def differing(new: Claim, old: Claim) -> set[str]:
    """The scales on which both have a value, and the new one is not among the old."""
    scales = {scale for scale, value in new.values.items() if scale in old.values and not value <= old.values[scale]}
    # "Raised to 75" leaves out the unit that the known fact has.
    for scale in {"dose", "mass", "distance"} & old.values.keys() - new.values.keys():
        if "number" not in old.values and new.values.get("number", frozenset()) - {
            v.split()[0] for v in old.values[scale]
        }:
            scales.add(scale)
    return scales


def has_new_value(new: Claim, old: Claim) -> bool:
    return any(not value <= old.values.get(scale, frozenset()) for scale, value in new.values.items())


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


def _by_slot(new: Claim, old: Claim) -> Verdict | None:
    for slot in new.slots.keys() & old.slots.keys():
        if new.against or old.against:
            return None
        value, held = new.slots[slot], old.slots[slot]
        if value <= held:
            detail = new.topic - old.covers - {"live", "base", "work", "coach", "home", "weight", "age", "old"} - value
            return "apart" if detail or (slot not in ("age", "weight") and has_new_value(new, old)) else "same"
        if new.added or (held <= value and not new.changed):
            return "apart"
        # A flat, in Leeds, in England.
        if slot == "lives in" and any(
            bool(kind.search(new.text)) != bool(kind.search(old.text)) for kind in (_COUNTRY, _DWELLING)
        ):
            moved = new.changed and not _DWELLING.search(new.text + old.text)
            return "replaces" if moved else "unsure" if new.changed else "apart"
        return "replaces"
    return None


def _by_diet(new: Claim, old: Claim) -> Verdict | None:
    left_out = {food for diet in old.slots.get("diet", ()) for food in _LEFT_OUT_BY.get(diet, ())}
    if not with_kinds(new.topic) & left_out or not re.search(r"(?i)\b(?:eat|eats|eating|added|back on)\b", new.text):
        return None
    if new.against:
        return "same" if new.frame == "plain" and new.topic - {"product"} <= left_out else None
    return "replaces" if new.changed or new.topic & left_out & {"meat"} else "unsure"


def _by_former(new: Claim, old: Claim) -> Verdict | None:
    """The person named what gives way."""
    named = new.former.topic - stemmed("broad") - new.topic
    if old.against or (new.frame == "taste" and not new.changed and old.frame != "taste"):
        return None
    if named and named <= old.covers and not new.specific & old.former.topic & old.topic:
        return "replaces"
    valued = any(value & old.values.get(scale, frozenset()) for scale, value in new.former.values.items())
    return "replaces" if valued and (new.topic & old.topic or not new.topic or not old.topic) else None


def _by_reply_style(new: Claim, old: Claim) -> Verdict | None:
    if not new.category == old.category == "preference" or not new.topic | old.topic <= stemmed("about replies"):
        return None
    for scale in _ABOUT_REPLIES:
        if scale in new.values and scale in old.values:
            agree = (new.values[scale] == old.values[scale]) == (new.against == old.against)
            return "replaces" if not agree else "apart" if new.values.keys() - old.values.keys() else "same"
    return None


def _by_goal(new: Claim, old: Claim) -> Verdict | None:
    """A new target for the same event, or a new event in place of the old. People do hold several goals."""
    if not new.frame == old.frame == "aim" or new.added or new.former.topic - old.covers:
        return None
    names, distances = (
        bool(mine and theirs and not mine & theirs)
        for mine, theirs in (
            (new.names - _DISTANCES, old.names - _DISTANCES),
            (new.topic & _DISTANCES, old.topic & _DISTANCES),
        )
    )
    if not (names or distances) and any(_near(new, old, scale) for scale in differing(new, old) & {"number", "mass"}):
        return "replaces" if new.changed or new.specific <= old.specific else "unsure"
    another_race = old.is_race and (names or (distances and not new.values))
    if another_race and (new.changed or _GOAL_RACE.search(new.text)):
        return "replaces" if new.changed or _GOAL_RACE.search(old.text) else "unsure"
    return None


def _near(new: Claim, old: Claim, scale: str) -> bool:
    """Whether two targets are of one size: 3:45 may replace 4 hours, where 1:45 is for another distance."""
    if scale == "mass":
        return scale in new.values
    mine, theirs = ([_hours(value) for value in claim.values.get(scale, ())] for claim in (new, old))
    return any(0.7 * other < one < 1.4 * other for one in mine for other in theirs)


def _hours(value: str) -> float:
    whole, minutes = [*re.findall(r"\d+", value), "0"][:2]
    return int(whole) + int(minutes) / 60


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
        if not shared or not (nested or new.changed) or new.specific & _DISTANCES != old.specific & _DISTANCES:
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
