"""What a fact claims, in a form in which two wordings of one thing come out alike."""

import re
from dataclasses import dataclass
from typing import Literal

from wolverine.memory.extraction.lexicon import any_of, pattern
from wolverine.memory.extraction.reading.spelling import spelled_out
from wolverine.memory.extraction.reconciling.terms import Reducer, Terms, Values, stemmed, with_kinds
from wolverine.memory.extraction.relations import PREDICATES

Frame = Literal["allergy", "intolerance", "taste", "aim", "plain"]

_DISLIKE = (
    r"\b(?:hates?|dislikes?|loathes?|detests?|dreads?|despises?|cannot (?:stand|bear)|bores?|boring|bored|the worst"
    r"|torture|sick of|tired of|fed up|gone (?:right )?off|awful|disgusting|miserable|sucks?|least favou?rite"
    r"|tedious|nemesis)\b"
)
_LIKE = (
    r"\b(?:likes?|loves?|enjoy\w*|adores?|prefer\w*|favou?rite|fan|keen|fond|rather|best|suits?|(?:my|their) thing)\b"
    r"|(?<=not )for (?:me|them)\b"
)
_FRAMES: dict[Frame, re.Pattern[str]] = {
    "allergy": pattern(r"\ballerg|anaphyla"),
    "intolerance": pattern(r"intoleran"),
    "taste": pattern(rf"{_DISLIKE}|(?<!would )(?<!personal ){_LIKE}"),
}
_AGAINST = pattern(
    rf"{_DISLIKE}|\ballerg|intoleran|\bavoid|[ -]free\b|teetotal|sober|off.limits|no-go|\b(?:is|are) (?:out|banned)\b"
    r"|steers? clear"
)
_NEGATION = pattern(r"\b(?:not|no|never|cannot(?! stand| bear| get enough))\b")
# What the statement turns away from: "tea instead of coffee", "from Sunday to Saturday", "trails over roads".
_FORMER = pattern(
    r"(?:\b(?:instead of|rather than|in place of|replacing)|(?:,|\band|\bbut) not) (?P<a>[^,]+)"
    r"|\b(?:switch|chang|mov|shift|went|gone|upgrad|dropp|down|up|increas|reduc)\w* (?:\w+ ){0,4}?"
    r"(?P<b>from [^,]+?) to\b"
    r"|\b(?:swapp|trad|left|quit|ditch|replac)\w* (?P<c>[^,]+?) (?:for|with)\b"
    r"|\b(?:prefers?|rather) (?!to\b)(?:\w+ ){1,4}?(?P<d>(?:over|than|to(?! be| the point)) [^,]+)"
)
_CHANGE = pattern(
    r"\b(?:now|nowadays|these days|instead|switch\w*|chang\w+|moved?|relocated|shifted|swapp\w+|new"
    r"|from now on|going forward"
    r"|actually|correction|update|no longer|any ?more|(?:up|down|back|cut|dropped|bumped|raised|increased|reduced) to"
    r"|upped|lowered|doubled|halved|turned|upgraded|replaced|revised|again|reintroduced|back on|taken over|lately"
    r"|rather than"
    r"|became|went|gone over to|revis(?:e|ing)|scrap|scratch|different|started)\b"
)
_ADDITION = pattern(r"\b(?:also|too(?! \w)|as well|another|second|in addition|on top|added|extra|plus)\b")
# In "Also, I moved to York", what is added is a subject of conversation and not a second home.
_ANOTHER_SUBJECT = pattern(
    r"^\W*(?:(?:oh|ok|and|but|so)\W+)*(?:also|plus)\b|\b(?:another|second|other) (?:thing|note|thoughts?|update)\b"
    r"|\balso (?=(?:just )?(?:moved|relocated|switched|changed|swapped))"
)
_IN_PLACE_OF = pattern(r"\b(?:instead|switch\w*|chang\w+|moved|relocated|swapp\w+|replaced|new job|(?:up|down) to)\b")
_FROM_NOW = pattern(r"\b(?:now|nowadays|these days|going forward)\b")

_ADVISER = pattern(
    rf"^(?:my |the )?{any_of('advisers')} (?=(?:has |have )?(?:says|said|told|cleared|wants|gave|given|put|took"
    r"|signed|reckons))"
)
_SOMEBODY = pattern(
    rf"(?:(?:my|our|their) )?(?:running |training |best )?{any_of('people')}(?! of |-)"
    r"(?:(?:'s name)?(?: is)?(?: called| named)?,? (?-i:[A-Z])\w+)?"
    r"|(?-i:[A-Z])\w+(?= (?:no longer|does not|(?:has )?(?:stopped|quit|gave up|given up|sold|left)) )"
    r"(?<!\bI)(?<!\bwe)(?<!\bhas)(?<!\bhave)(?<!ly)(?<!\bjust)"
)
_RACE = pattern(r"\b(?:marathon|half|ultra|\d+k|triathlon|ironman|race|training for)\b")
# Things that a person has one of, beyond the single-valued relationships. Each pattern captures the value.
_SINGLES = {
    "age": pattern(r"^(?:(?:i am|is|age:?|aged|an?) )*(\d\d)(?:[ -]years?[ -]old\b|\.?$)"),
    "name": pattern(r"\b(?:^(?:my )?name(?: is|:)|be called|call me|goes by|go by) (\w+)"),
    "weight": pattern(
        r"^(?:i )?(?:\w+ )?(?:weighs?|weight(?: is|:)|am|down to|up to|^)(?: \w+){0,3}? ?(\d[\d.]*) ?"
        r"(?:kg|kilo|lb|pound|stone)"
    ),
    "marriage": pattern(
        r"^(?:(?:i|am|is|got|have|has|just|recently|newly) )*(single|engaged|married|divorced|widowed)\b(?! "
        r"(?:mum|mom|dad|parent|to))"
    ),
    "diet": pattern(r"(?<!not )(?<!not a )\b(vegan|vegetarian|pesc[ae]tarian|flexitarian|carnivore)\b"),
}
SLOTS = (*(predicate.name for predicate in PREDICATES if predicate.single), *_SINGLES)


@dataclass(frozen=True)
class Claim:
    text: str
    category: str
    topic: frozenset[str]
    values: Values
    frame: Frame
    # Whether it is against its topic: dislikes it, cannot have it, does not do it.
    against: bool
    slots: dict[str, frozenset[str]]
    former: Terms
    # The terms that were written with a capital, which among goals tell one event from another.
    names: frozenset[str]
    # The terms for whoever else it is about ("sister", "Ana"); empty when it is about the person.
    somebody: frozenset[str]
    # Whether the person marked it as a change ("now", "switched") or as one more ("also").
    changed: bool
    added: bool

    @property
    def specific(self) -> frozenset[str]:
        return self.topic - stemmed("broad")

    @property
    def covers(self) -> frozenset[str]:
        """Every term by which the person might refer to this."""
        implied = {
            "work": any(slot.startswith("works") for slot in self.slots),
            "race": self.is_race,
            "weight": "mass" in self.values,
            "shoe": "shoes" in self.values,
            "watch": "watch" in self.values,
        }
        return with_kinds(self.topic) | {term for term, holds in implied.items() if holds}

    @property
    def is_race(self) -> bool:
        return self.category == "goal" and bool(_RACE.search(self.text))

    def about_the_same_person(self, other: "Claim") -> bool:
        """False for "Sister does yoga" and "Does yoga", however alike the rest is."""
        pairs = ((self, other), (other, self))
        return all(not one.somebody or with_kinds(one.somebody) & another.covers for one, another in pairs)


def slot_value(slot: str, text: str) -> str | None:
    if slot in _SINGLES:
        found = _SINGLES[slot].search(text)
        return found[1] if found else None
    return next(predicate for predicate in PREDICATES if predicate.name == slot).object_in(text)


def _is_one_more(said: str, category: str) -> bool:
    # People hold several goals, so "Also I'm training for Valencia now" is an addition all the same.
    if _IN_PLACE_OF.search(said) or (category != "goal" and _FROM_NOW.search(said)):
        said = _ANOTHER_SUBJECT.sub("", said)
    return bool(_ADDITION.search(said))


def claim(content: str, category: str, reducer: Reducer, said: str = "") -> Claim:
    """`said` is the person's own wording, which may hold a "now" or an "also" that the content has lost."""
    text = re.sub(r"(?i)^(?:the )?user(?:'s)? ", "", spelled_out(content))
    text = _ADVISER.sub("", text)
    former = _FORMER.search(text)
    turned_from = former[former.lastgroup or 0] if former else ""
    current = text.replace(turned_from, "") if turned_from else text
    topic, values = reducer.terms(current)
    frame: Frame = next((name for name, cue in _FRAMES.items() if cue.search(current)), "plain")
    current = re.sub(r"(?i)(?:,|\band|\bbut) not\b", "", current)
    somebody = _SOMEBODY.match(text)
    slots = {slot: value for slot in SLOTS if (value := slot_value(slot, current))}
    if somebody:  # "Sister lives in Lyon" fills no slot of the person's, though "Wife is Ana" does.
        slots = {slot: value for slot, value in slots.items() if slot.endswith((" by", " to"))}
    return Claim(
        text=text,
        category=category,
        topic=topic,
        values=values,
        frame="aim" if category == "goal" else frame,
        against=bool(_AGAINST.search(current)) != bool(_NEGATION.search(current)),
        slots={slot: frozenset(reducer.stems(value)) or frozenset([value.lower()]) for slot, value in slots.items()},
        former=reducer.terms(turned_from),
        names=topic & frozenset(reducer.stems(" ".join(re.findall(r"(?<= )[A-Z]\w+", current)))),
        somebody=frozenset(reducer.stems(somebody[0])) if somebody else frozenset(),
        changed=bool(_CHANGE.search(said or text)),
        added=_is_one_more(said or text, category),
    )
