"""Says whom a clause is about."""

import re
from typing import Literal

from wolverine.memory.extraction.lexicon import any_of, listed, pattern
from wolverine.memory.extraction.reading.grammar import ADVERBS

# `adviser` is a doctor or coach speaking about the person; `unnamed` is a thing, or a dropped subject.
Subject = Literal["self", "adviser", "other", "unnamed"]

_PERSON = any_of("people", "advisers")
_OWNER = (
    r"(?:(?:one|two|both|some|most|all|a few|a lot|lots|none|neither) of |both |all |even )?"
    r"(?:my|our|a|an|the|his|her|their|this|that|some)"
)
_SELF = pattern(rf"^(?:I|we|me and|both of us|{_OWNER} (?:\w+ ){{1,3}}and I|\w+ and I)\b")
_SOMEBODY = pattern(
    rf"^(?:{_OWNER} (?:(?!(?:is|are|was|and|with|for|of|to|at|in|on)\b)[\w'-]+ ){{0,2}}?|(?:many|most|other|some) )?"
    rf"(?P<role>{_PERSON})(?!-| (?:of (?:\d|two|three|four|twins)|here|day|runs? (?:is|are)|time)\b)"
)
_THIRD_PERSON = pattern(r"^(?:he|she|his|her|hers|their)\b")
# Only a person can be any of these, so whatever stands before them is somebody's name.
_PERSONAL_PREDICATE = pattern(
    rf"^(?P<who>(?:[\w'-]+ ){{1,4}}?){ADVERBS}(?:(?:is|are|was|went|has gone|has been) {ADVERBS}(?:an? )?(?:\w+ )?"
    rf"(?:{any_of('medical states', 'diets')}|training for|on {any_of('medicines')}|diagnosed|injured|recovering)"
    rf"|(?:has|has got|got) (?:[\w-]+ ){{0,3}}(?:{any_of('conditions')}|allerg|intoleran|injur|surgery|bad )"
    r"|(?:cannot|does not) (?:eat|drink|have|run)|(?:lives|moved) (?:in|to) (?-i:[A-Z])(?!\w+days?\b)|works (?:at|as)"
    rf"|(?:hates|loves|likes|prefers|eats|wants|avoids|suffers)\b|takes (?:\w+ ){{0,3}}{any_of('medicines')}"
    r"|(?:tore|broke|sprained) (?:his|her))"
)
_NAMED_DOER = re.compile(
    r"^(?!Long|Easy|Trail|Tempo|Road|Hill|Group|Club|Night|Morning|Evening|Lunch|Week|Most|All|Recovery|Training|\w+day"
    r"|Two|Three|Four|Five|Six)(?P<who>[A-Z][a-z]+ (?:[A-Z][a-z]+ )?)(?:always |never |usually )?"
    r"(?:runs|swims|trains|lifts|cycles|drinks|sleeps|weighs|swears|thinks|reckons) (?!are |is |.*\b(?:me|my|I)\b)"
)
_OWN_THING = pattern(
    rf"\b(?:I|me|we|diet|food|meals?|body|house|home|household|kitchen|plan|{any_of('body parts')})\b|^{ADVERBS}$"
    rf"|^(?:{any_of('verbs', 'past verbs')}|have|has)\b"
)
_ADVISING = pattern(
    r"\b(?:me|I|my|says?|said|orders?|advised|advises|recommends|recommended|prescribed|diagnosed|confirmed|banned"
    r"|wants|ruled|cleared|found|insists|upped|raised|lowered|changed|increased|reduced|doubled|halved|stopped)\b"
)
_ABOUT_SOMEBODY_ELSE = pattern(
    r"\b(?:says?|said|told|diagnosed|put|wants|thinks) (?:me )?(?:that )?"
    rf"(?:he|she|him|her|his|my (?:\w+ )?{any_of('people')})\b"
    r"(?! (?:wants|does not want|would like) me)"
)


def subject_of(text: str) -> Subject:
    if _SELF.match(text) or re.match(r"(?i)(?:just )?(?:un)?like (?:\w+ ){1,3}I\b", text):
        return "self"
    if somebody := _SOMEBODY.match(text):
        advising = somebody["role"].lower() in listed("advisers") and _ADVISING.search(text, somebody.end())
        return "adviser" if advising and not _ABOUT_SOMEBODY_ELSE.search(text) else "other"
    named = _PERSONAL_PREDICATE.match(text) or _NAMED_DOER.match(text)
    if _THIRD_PERSON.match(text) or (named and not _OWN_THING.search(named["who"])):
        return "other"
    if re.search(r"\bI\b", text):
        return "self"
    return (
        "other"
        if re.search(r"(?i)\b(?:his|her|their)\b", text) and not re.search(r"(?i)\bm[ey]\b", text)
        else "unnamed"
    )
