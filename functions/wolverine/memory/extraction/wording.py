"""Rewrites a clause as a line of memory: "I live in Oslo" becomes "Lives in Oslo"."""

import re

from wolverine.memory.extraction.lexicon import any_of, listed, pattern
from wolverine.memory.extraction.reading import grammar, moods
from wolverine.memory.extraction.reading.clauses import Clause
from wolverine.memory.models import MAX_FACT_CHARACTERS

_ADVERBS = grammar.ADVERBS
_AGO = r"(?:(?:a |about )?(?:\w+ ){1,3}ago|last \w+|this \w+|recently|yesterday|in (?:the )?\w+|for \w+|now)"
# Said once, these would go stale or add nothing.
_PASSING = pattern(
    r"^now (?=I )|,? ?\b(?:from now on|from here on(?: out)?|going forward|in (?:the )?future|these days|nowadays"
    r"|after all|^new (?=(?:goal|target)\b)"
    r"|any ?more"
    r"|(?<=I )(?:also|actually|really|just|honestly|still)|(?<=I am )(?:also|actually|still)|as well$|too$|instead$"
    r"|(?<!right )(?<!for )now$)\b,?"
)
_STATEMENTS = [
    (pattern(source), result)
    for source, result in (
        (
            rf"^(?:I )?(?:have )?{_ADVERBS}(?:started|got|landed|taken|took) a (?:new )?(?:job|role) (?:at|with) "
            rf"(.+?)(?: {_AGO})?$",
            r"I work at \1",
        ),
        (
            rf"^(?:I )?(?:have )?{_ADVERBS}(?:switched|moved|changed|shifted) ((?:my|the) [\w ]{{1,30}}?)"
            r"(?: from \w+)? to "
            r"(\w+days?\b.*)",
            r"\1 is on \2",
        ),
        (
            rf"^(?:I am|I (?:have )?{_ADVERBS}turned|{_ADVERBS}turned|age:?|aged)? ?(\d\d)(?: ?yo| y/o| years old)?"
            rf"(?: {_AGO}| today)?$",
            r"\1 years old",
        ),
        (
            r"^(?:I )?(?:have )?(?:switched|changed|got a new) (?:my )?(coach|physio|trainer|doctor|gym|club)"
            r"(?:e?s)?\b.*? ((?-i:[A-Z])\w.*)",
            r"my \1 is \2",
        ),
        (r"^(?:I )?(?:have )?(?:switched|changed|got a new) (?:my )?jobs?\b.*? (?:at|with|for) (.+)", r"I work at \1"),
        (r"^(?:I )?have got\b(?! (?:to|into)\b)", "I have"),
        (rf"^(?:I )?would {_ADVERBS}(?:like|love) to\b", "I want to"),
        (r"^I would (?:rather|prefer to)\b", "I prefer to"),
        (r"^I would (prefer|like)(?: it)? if you\b", "I prefer that you"),
        (r"^I would prefer\b", "I prefer"),
        (r"^am\b", "I am"),
        (r"^we are\b(?: both| all)?", "I am"),
        (r"^we\b", "I"),
        (r"^(.{3,40}) here$", r"\1"),
    )
]
_MOVED = pattern(
    rf"^(?:I |we )?(?:have )?{_ADVERBS}(?:moved|relocated)(?: house| back| over| out| up| down)?"
    rf"(?: from [\w ]{{1,30}}?)? to "
    rf"(?!\w+days?\b)(.+?)(?: {_AGO}){{0,2}}$"
)
_AND_I = pattern(rf"^(?:both )?my (?:\w+ )?{any_of('people')} and I ")
_REQUESTS = [
    (pattern(source), result)
    for source, result in (
        (r"^(?:just |always )?(?:call me|address me as|refer to me as) ", "Likes to be called "),
        (
            r"^(?:just |always |only )?(?:talk|speak|answer|reply|respond|write)(?: to| with)?(?: me)? (in|with) ",
            r"Prefers replies \1 ",
        ),
        (r"^(?:just |always )?keep (?:it|things) ", "Prefers replies kept "),
        (r"^(?:just |always )?keep (?:your |the )?(answers|replies|responses) ", r"Prefers \1 kept "),
        (r"^(?:just |always |only )?(?:give(?! it)|show|use|stick to|stick with|switch to)(?: me)? ", "Prefers "),
        (r"^(?:do not|never) (?:ever )?", "Asks the agent not to "),
        (r"^(?=no )", "Prefers "),
        (r"^", "Asks the agent to "),
    )
]
_OWN_VERB = pattern(rf"(?P<lead>^|.*?\b)I (?P<adverbs>{_ADVERBS})(?P<verb>[a-z]+)\b")
_SECOND_VERB = pattern(rf"^((?: \w+)? (?:and|or) {_ADVERBS})({any_of('verbs')})")
_OPENING = pattern(
    r"(?:on|in|at|every|each|most|since|from|for|during|until|through|after|before|twice|once|\w+days|weekends)\b"
)
_IRREGULAR = {"am": "is", "are": "is", "have": "has", "do": "does", "go": "goes"}
_PRONOUNS = {"I am": "they are", "I was": "they were", "I": "they", "my": "their", "me": "them", "myself": "themselves",
             "mine": "theirs", "we": "they", "our": "their", "us": "them"}  # fmt: skip
_PRONOUN = re.compile(r"\b(?:I am|I was|I|[Mm]y|me|myself|mine|[Ww]e|[Oo]ur|us)\b(?!-)")


def as_fact(clause: Clause, category: str) -> str:
    text = " ".join(_PASSING.sub(" ", clause.text).split()) or clause.text
    if text.isupper():
        text = re.sub(r"\bi\b", "I", text.lower())
    if category == "constraint":  # What the two have in common is kept as the person's alone.
        text = re.sub(
            r"^I (?:are|both)(?: both)?\b", lambda verb: "I am" if "are" in verb[0] else "I", _AND_I.sub("I ", text)
        )
    if category == "identity":  # One also moves to mornings, or to Hokas.
        text = _MOVED.sub(r"I live in \1", text)
    text = _asked_for(text) if clause.mood == "request" else _stated(text)
    text = re.sub(r"^(?:[Mm]y|[Oo]ur) (?!\w+ and I\b)", "", text)
    text = _PRONOUN.sub(lambda found: _PRONOUNS.get(found[0]) or _PRONOUNS[found[0].lower()], text).strip(" ,")
    if text.count("(") > text.count(")"):
        text += ")"
    return (text[:1].upper() + text[1:])[:MAX_FACT_CHARACTERS]


def _asked_for(text: str) -> str:
    text = moods.REQUEST.sub("", text, count=1)
    source, result = next(rule for rule in _REQUESTS if rule[0].match(text))
    return source.sub(result, text[:1].lower() + text[1:], count=1)


def _stated(text: str) -> str:
    for source, result in _STATEMENTS:
        text = source.sub(result, text, count=1)
    if grammar.starts_predicate(text) and text.split()[0].lower() in listed("verbs", "adverbs"):
        text = f"I {text[0].lower()}{text[1:]}"
    own = _OWN_VERB.match(text)
    # Only the main clause loses its subject: "Gets cramp when they skip breakfast".
    if own is None or not _is_adverbial(own["lead"]):
        return text
    verb, rest = own["verb"].lower(), text[own.end() :]
    if verb == "am":
        main = ("is " if re.match(r" an? ", rest) else "") + own["adverbs"] + rest.lstrip()
    else:
        rest = (
            _SECOND_VERB.sub(lambda second: second[1] + _third_person(second[2]), rest)
            if verb in listed("noun verbs")
            else rest
        )
        main = own["adverbs"] + _third_person(verb) + rest
    lead = own["lead"].strip(" ,")
    if re.match(r"(?i)(?:\w+days|weekends)\b", lead):
        return f"{main} on {lead if lead.lower().endswith('days') and 'eek' not in lead else lead.lower()}"
    return f"{main} {lead[0].lower()}{lead[1:]}" if lead else main


def _is_adverbial(lead: str) -> bool:
    """Whether what stands before "I" only says when or where, and so can move to the end."""
    return not lead or (bool(_OPENING.match(lead)) and len(lead.split()) < 7 and not re.search(r" (?:is|are) ", lead))


def _third_person(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb in listed("modals") or grammar.is_past(verb) or (verb.endswith(("ing", "ly")) and len(verb) > 5):
        return verb
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z")) else "s")
