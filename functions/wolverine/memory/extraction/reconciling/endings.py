"""Finds the known facts that a "no longer true" is about."""

from collections.abc import Sequence
from dataclasses import replace

from wolverine.memory.extraction.lexicon import any_of, pattern
from wolverine.memory.extraction.reconciling.claims import Claim
from wolverine.memory.extraction.reconciling.shortlist import Neighbour
from wolverine.memory.extraction.reconciling.terms import stemmed, with_kinds

# Only these can lift a limit or a dislike. Giving up coffee does not end "Cannot drink coffee".
_LIFTING = pattern(
    r"allerg|intoleran|\b(?:can|again|reintroduced|back on|allowed|clear\w*|green light|lifted|fine|ok|okay|healed"
    r"|recovered"
    r"|hates?|mind|dislike"
    r"|avoid\w*|free|outgr\w+|negative|ruled out|sober|teetotal)\b"
)
_ABOUT_HEALTH = pattern(
    rf"{_LIFTING.pattern}|{any_of('conditions', 'medical states', 'medicines', 'diets')}"
    r"|\b(?:gone|better|hurt\w*|pain\w*|normal|resolved|off|tak\w+|injur\w+|bother\w*|sorted|100|need|finished"
    r"|carry\w*|wear\w*)\b"
)
_RECOVERY = pattern(r"\b(?:cleared|all.clear|allowed|green light|healed|recovered|can \w+(?: \w+)? again)\b")
# Losing a thing or leaving a group need not end the habit that went with it.
_PARTING = pattern(r"\b(?:sold|stolen|rid of|gave \w+ away|gave away|club|team|membership)\b")
_CLOSE_ENOUGH_TO_ASK = 0.55
_WHEN_IT_ENDED = ("span", "year", "month", "number", "side")


def ended_by(ending: Claim, neighbours: Sequence[Neighbour]) -> list[tuple[Neighbour, bool]]:
    """Each fact that ends, and whether that is sure. Only the best match ever is; the rest are left to the person."""
    topic = ending.topic - stemmed("ending")
    ending = replace(ending, topic=topic, values={k: v for k, v in ending.values.items() if k not in _WHEN_IT_ENDED})
    possible = [each for each in neighbours if _may_end(ending, each.claim)]
    fits = sorted(((_fit(ending, each.claim), each) for each in possible), key=lambda fit: _rank(ending, *fit))
    if not fits or fits[-1][0] == 0:
        closest = max(possible, key=lambda each: each.closeness, default=None)
        # Two named things that share no word are two things, however close: cats and dogs, eggs and peanuts.
        vague = (
            closest and closest.claim.frame not in ("allergy", "intolerance") and closest.claim.category == "constraint"
        )
        return [(closest, False)] if closest and vague and closest.closeness > _CLOSE_ENOUGH_TO_ASK else []
    best, chosen = fits.pop()
    # "I quit swimming and yoga" ends one fact for each part.
    rest = ending.specific - chosen.claim.covers
    others = [
        (each, bool(each.claim.specific) and each.claim.specific <= rest) for fit, each in reversed(fits) if fit >= 2
    ]
    habit = (
        chosen.claim.category == "routine" and _PARTING.search(ending.text) and not _PARTING.search(chosen.claim.text)
    )
    return [(chosen, best >= 2 and not habit), *others[:3]]


def _may_end(ending: Claim, old: Claim) -> bool:
    if not ending.about_the_same_person(old) or (old.against and not _LIFTING.search(ending.text)):
        return False
    if (ending.frame in ("allergy", "intolerance") or _RECOVERY.search(ending.text)) and old.category != "constraint":
        return False
    if ending.names and old.names and not ending.topic & old.names:  # Leaving Paris does not end "Lives in Leeds".
        return False
    sides = [side for side in ("left", "right") if f"{side} " in ending.text.lower()]
    if "side" in old.values and sides and not old.values["side"] & set(sides):
        return False
    return all(value & old.values[scale] for scale, value in ending.values.items() if scale in old.values)


def _fit(ending: Claim, old: Claim) -> int:
    """3: it names this and nothing else. 2: it names this among other words. 1: it may mean this. 0: it does not."""
    named = ending.specific - {"medicin", "injuri"} or ending.topic
    valued = ending.values.keys() & old.values.keys()
    # "I stopped running on Mondays" takes only a part from "Runs on Mondays and Fridays", and none from "Runs daily".
    partial = any(old.values[scale] - ending.values[scale] for scale in valued)
    elsewhere = ending.values.keys() - old.values.keys()
    if not ending.specific:
        if not (ending.topic or valued) or not ending.topic <= old.covers or elsewhere:
            return 0
        employment = "work" in ending.topic and any(slot.startswith("works") for slot in old.slots)
        whole = valued or not old.specific or "race" in ending.topic or employment or ending.topic <= {"medicin"}
        return 3 if whole and not partial else 1
    if named <= old.covers:
        return 1 if partial or (elsewhere & {"day", "daypart"} and old.values and not valued) else 3
    if old.specific and old.specific <= with_kinds(ending.topic):
        return 2
    shared = (named & old.covers) - {"medicin", "injuri", "race"}
    if shared and old.frame == "allergy" == ending.frame and not ending.topic & old.topic:
        return 0
    return 2 if len(shared) > 1 or valued & {"shoes", "watch"} else 1 if shared else 0


def _rank(ending: Claim, fit: int, neighbour: Neighbour) -> tuple[int, bool, bool, int, float]:
    old = neighbour.claim
    medical = (old.category == "constraint") == bool(_ABOUT_HEALTH.search(ending.text))
    return (
        fit,
        medical,
        (old.frame == "taste") == (ending.frame == "taste"),
        -len(old.specific - ending.topic),
        neighbour.closeness,
    )
