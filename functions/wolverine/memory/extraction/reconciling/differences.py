"""Where two claims differ, and the verdicts that can follow."""

from typing import Literal

from wolverine.memory.extraction.reconciling.claims import Claim

# `unsure` may replace, and is left to the person. `apart` means that both can be true.
Verdict = Literal["same", "replaces", "unsure", "apart"]
DISTANCES = frozenset(("marathon", "half", "ultra", "5k", "10k", "triathlon"))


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
