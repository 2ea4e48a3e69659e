"""Rules for how a clause opens. Like all the rules here, they take text that is already spelled out."""

import re

from wolverine.memory.extraction.lexicon import any_of, listed, pattern

ADVERBS = rf"(?:{any_of('adverbs')} ){{0,3}}"
AUXILIARY = r"(?:am|is|are|was|were|do|does|did|have|has|can|cannot|could|will|would|shall|should|may|might|must)"
_FINITE = (
    rf"(?:{AUXILIARY}|{any_of('past verbs')}|\w{{3,}}ed|says|gives|makes|hurts|suits|helps|takes|eats|gets|goes|loves"
    r"|hates|needs)\b"
)
_NOUN_PHRASE = pattern(
    rf"^(?:my|our) (?:\w+ )?{any_of('people', 'advisers')}(?:'s \w+| (?-i:[A-Z])\w+)? {ADVERBS}(?:\w+s|do|eat|have"
    r"|love)\b|"
    rf"^(?:(?:my|our|the|his|her|their) (?:[\w'-]+ ){{1,4}}?|(?:[\w'-]+ ){{1,2}}?){ADVERBS}{_FINITE}(?= \S)"
    rf"|^(?:my|our) (?:[\w'-]+ ){{1,3}}{_FINITE}|^(?:[\w'-]+ ){{1,2}}\w+ (?:me|my|best)\b"
)
_PRONOUN = pattern(
    r"^(?:(?:now|these days|lately|today|then|maybe) )?(?:I|we|he|she|they|it|you|there|that is|this is)\b"
)
_NOT_A_SUBJECT = pattern(r"^(?:not|which|who|when|if|to|for|with|without|on|in|at|after|before|a|an|no|by|from|of)\b")
_PREDICATE = pattern(
    rf"^{ADVERBS}(?:(?:am|have|has|is|do not|does not|cannot|can|would|will|must|used to|based in|allergic"
    r"|(?:training|aiming|hoping|trying|living|working|recovering|taking|planning|looking|preparing|going) "
    r"(?:for|to|in|at|as|on|from|\w+ ?mg))\b"
    rf"|(?P<verb>{any_of('verbs')}) (?P<next>\S+)|(?:{any_of('past verbs')}|\w{{3,}}ed) "
    r"(?:to|a|an|the|my|up|off|in|at|with|it|\w+ing|(?-i:[A-Z])\w+)\b)"
)
_AFTER_A_VERB = pattern(
    r"(?:\d.*|an?|the|my|as|at|to|with|from|every|twice|once|two|three|four|five|six|nights|about)$"
)
_EPISODE = pattern(
    rf"^(?:I|we) (?:am|are|keep) {ADVERBS}(?<= )\w+ing\b"
    r"|^I (?:will|am (?:just )?about to)\b"
    rf"|^\w+ing (?:the|a|an|my|some) (?!.*\b(?:is|are|\w+s me|works|helps)\b)"
    rf"|^(?:(?:I|we) |(?:my|the) (?:\w+ ){{1,2}}?|(?-i:[A-Z])\w+ )?{ADVERBS}(?:{any_of('past verbs')}"
    rf"|\w{{3,}}(?<!e)ed)\b"
)
_LASTS = pattern(
    any_of("lasting", "conditions", "medical states", "advisers")
    + r"|\b(?:19|20)\d\d\b|\b(?:a|per) (?:week|day)\b|days\b|allerg"
    + rf"|\b(?:went|gone|go|going) {ADVERBS}{any_of('diets')}"
)


def starts_clause(text: str) -> bool:
    """Whether it opens with a subject of its own."""
    if _PRONOUN.match(text) or re.match(r"(?i)please |(?:from now on|just for|for now|so (?:am|do) I|me too)\b", text):
        return True
    first = re.split(r"[,;]| and | but ", text, maxsplit=1)[0]
    return bool(_NOUN_PHRASE.match(first)) and not _NOT_A_SUBJECT.match(first) and not starts_predicate(first)


def starts_predicate(text: str) -> bool:
    """Whether it opens with a verb, whose subject is left out or came earlier."""
    found = _PREDICATE.match(text)
    if found is None or found["verb"] is None:
        return found is not None
    if re.fullmatch(AUXILIARY, found["next"]) or found["next"] in ("and", "or"):
        return False
    return found["verb"].lower() not in listed("noun verbs") or bool(_AFTER_A_VERB.match(found["next"]))


def is_episode(text: str) -> bool:
    """Whether it tells of something that happened or is happening, with a verb that leaves nothing lasting behind."""
    return bool(_EPISODE.match(text)) and not _LASTS.search(text)


def is_past(word: str) -> bool:
    return word in listed("past verbs") or (word.endswith("ed") and not word.endswith("eed"))
