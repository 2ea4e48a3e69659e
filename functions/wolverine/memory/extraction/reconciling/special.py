"""Rules for kinds of fact that compare in a way of their own. Each gives None when it does not apply."""

import re

from wolverine.memory.extraction.lexicon import any_of, pattern
from wolverine.memory.extraction.reconciling.claims import Claim
from wolverine.memory.extraction.reconciling.differences import DISTANCES, Verdict, differing, has_new_value
from wolverine.memory.extraction.reconciling.terms import stemmed, with_kinds

_ABOUT_REPLIES = ("units", "weights", "language", "length")
_COUNTRY = pattern(rf"\bin (?:the )?{any_of('countries')}")
_DWELLING = pattern(r"\bin an? ")
_GOAL_RACE = pattern(r"\b(?:goal|target|main|next|A) race\b")
_LEFT_OUT_BY = {
    "vegan": {"meat", "fish", "egg", "dairi", "chees", "anim"},
    "vegetarian": {"meat", "fish"},
    "pescatarian": {"meat"},
}


def _by_slot(new: Claim, old: Claim) -> Verdict | None:
    """Things that a person has one of: a home, an employer, an age."""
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
    """A vegetarian who does not eat meat says nothing new; one who does has changed."""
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
    """Replies come in one language, one length and one set of units."""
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
            (new.names - DISTANCES, old.names - DISTANCES),
            (new.topic & DISTANCES, old.topic & DISTANCES),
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


RULES = (_by_slot, _by_diet, _by_former, _by_reply_style, _by_goal)
