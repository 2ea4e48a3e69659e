"""Rules for a clause's subject and mood. They take text that is already spelled out."""

import re
from typing import Literal

from wolverine.memory.extraction.lexicon import any_of, listed, pattern

# `adviser` is a doctor or coach speaking about the person; `unnamed` is a thing, or a dropped subject.
Subject = Literal["self", "adviser", "other", "unnamed"]

ADVERBS = rf"(?:{any_of('adverbs')} ){{0,3}}"
_AUXILIARY = r"(?:am|is|are|was|were|do|does|did|have|has|can|cannot|could|will|would|shall|should|may|might|must)"
_FINITE = (
    rf"(?:{_AUXILIARY}|{any_of('past verbs')}|{any_of('verbs')}e?s|\w{{3,}}ed|says|gives|makes|hurts|suits|helps)\b"
)
_PERSON = any_of("people", "advisers")
_OWNER = r"(?:(?:one|two|both|some|most|all|a few|a lot|lots) of )?(?:my|our|a|an|the|his|her|their|this|that|some)"

_QUESTION = pattern(
    rf"^(?:(?:what|which|how|why|who|where)\b(?! (?:I|works for me|helps me|suits me)\b)|when {_AUXILIARY}\b"
    rf"|(?:is|are|does|can|could|will|would|shall|should)(?: not)? (?:I|you|we|it|that|this|there|my|the|an?|they)\b"
    r"|(?:am|was|do|did|have|may|must) (?:I|you|we)\b|(?:is|are|does|should) \w+ing\b"
    r"|any (?:\w+ ){0,2}(?:tips|ideas?|advice|suggestions|thoughts|recommendations)|thoughts$"
    r"|(?:I (?:am |was )?)?(?:just )?(?:wonder|wondering|curious)\b|I (?:want|would like|need) to know\b)"
)
_POLITELY = r"(?:(?:can|could|would|will) you (?:please |just )?|can we (?=speak|talk|use|switch|stick|keep|do)|please |I (?:want|need|would like) you to )"
_WHEN = r"(?:(?:from now on|from here on|going forward|in (?:the )?future),? )"
REQUEST = pattern(
    rf"^{_WHEN}?(?:(?P<polite>{_POLITELY})|(?=(?:just |always |never |only |do not |stop )?"
    r"(?:give|giving|show|tell|telling|talk|speak to|speak in|answer|reply|respond|write|call me|calling me|address"
    r"|refer|explain|suggest|suggesting|recommend|recommending|mention|mentioning|remind|reminding|include|be|make"
    r"|keep (?:it|your|the|answers|replies|things|responses)|use|using|stick|switch|treat|assume|ask|asking|help|list"
    r"|skip the|cut the|leave out|go easy|send|put (?:the|all|every)|sugarcoat|lecture|nag|let us)\b))"
)
_NOUN_PHRASE = pattern(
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
    rf"|(?P<verb>{any_of('verbs')})e?s? (?P<next>\S+)|(?:{any_of('past verbs')}|\w{{3,}}ed) (?:to|a|an|the|my|up|off|in|at|with|it|\w+ing|(?-i:[A-Z])\w+)\b)"
)
_AFTER_A_VERB = pattern(
    r"(?:\d.*|an?|the|my|as|at|to|with|from|every|twice|once|two|three|four|five|six|nights|about)$"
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
    rf"|(?:hates|loves|likes|prefers|eats|wants|avoids|suffers)\b|takes (?:\w+ ){{0,3}}{any_of('medicines')}|(?:tore|broke|sprained) (?:his|her))"
)
_NAMED_DOER = re.compile(
    r"^(?!Long|Easy|Trail|Tempo|Road|Hill|Group|Club|Night|Morning|Evening|Lunch|Week|Most|All|Recovery|Training|\w+day"
    r"|Two|Three|Four|Five|Six)(?P<who>[A-Z][a-z]+ (?:[A-Z][a-z]+ )?)(?:always |never |usually )?"
    r"(?:runs|swims|trains|lifts|cycles|drinks|sleeps|weighs|swears|thinks|reckons) (?!are |is |.*\b(?:me|my|I)\b)"
)
_OWN_THING = pattern(
    rf"\b(?:I|me|we|diet|food|meals?|body|house|home|household|kitchen|plan|{any_of('body parts', 'adverbs')})\b"
    rf"|^(?:{any_of('verbs', 'past verbs')}|have|has)\b"
)
_ADVISING = pattern(
    r"\b(?:me|I|my|says?|said|orders?|advised|advises|recommends|recommended|prescribed|diagnosed|confirmed|banned"
    r"|wants|ruled|cleared|found|insists|upped|raised|lowered|changed|increased|reduced|doubled|halved|stopped)\b"
)
_ABOUT_SOMEBODY_ELSE = pattern(
    rf"\b(?:says?|said|told|diagnosed|put|wants|thinks) (?:me )?(?:that )?(?:he|she|him|her|his|my (?:\w+ )?{any_of('people')})\b"
    r"(?! (?:wants|does not want|would like) me)"
)

ROLE_PLAY = pattern(
    r"^(?:(?:let us|please|just|now|can you|could you) )*(?:pretend|imagine|suppose|supposing|assume|assuming|act as|act like"
    r"|say (?:that )?(?:I|someone|a)|picture (?:this|me|a)|translate|proofread|what if)\b|^let us say\b"
    r"|\b(?:hypothetical(?:ly)?|role[- ]?play(?:ing)?|for the sake of argument|thought experiment|in theory"
    r"|(?:in|for) (?:my|a|this) (?:novel|story|screenplay|game|dream)|writing a (?:novel|story)|asking for a friend)\b"
)
BACK_TO_FACT = pattern(r"\b(?:in reality|in real life|for real|seriously though|actually|really though|in truth)\b")
UNREAL = pattern(
    r"\b(?:if|wish|as though) (?:only )?(?:I|we|my \w+|someone|you) (?:ever |\w+ly )?(?:were|was|had|did|could|went|got"
    r"|took|became|lost|quit|ran|gave|broke|\w+(?<!ne)ed)\b|^(?:were|had) I\b|^you (?:\w+ ){0,2}(?:sa(?:y|id|ying)|think|thought|told|telling|assum\w+|claim\w*|wrote)\b|\bI (?:dreamt|dreamed) (?:that |I )"
    r"|^if\b.{0,120}\b(?:would|will)\b(?! (?:be sick|get|throw|react|swell))"
)
GUESS = pattern(
    r"\b(?:maybe|perhaps|possibly|probably|might|may (?:have|be)|could (?:be|have)|suspects?|not sure|unsure|no idea"
    r"|(?:think|thinks|thinking|reckon|reckons|guess|worried|worry|afraid|scared|fear|bet|convinced|pretty sure)"
    r" (?:that )?(?:I|it|this|my) (?:\w+ )?(?:have|has|am|is|are|got|getting|\w+ed|tore|broke)"
    r"|(?:feels|sounds|looks|seems) like|must (?:be|have)|wonder(?:ing)? (?:if|whether)|(?:tested|checked|screened) for"
    r"|thinking (?:of|about)|considering \w+ing|toying with|tempted to|(?:google|internet|webmd) (?:says|thinks))\b"
)
_EPISODE = pattern(
    rf"^(?:(?:I|we) (?:am |are |keep )|(?=\w+ing (?:the|a|an|my|some) ))?{ADVERBS}(?<!\S)(?<!^)\w+ing\b"
    rf"|^\w+ing (?:the|a|an|my|some) (?!.*\b(?:is|are|\w+s me|works|helps)\b)"
    rf"|^(?:(?:I|we) |(?:my|the) (?:\w+ ){{1,2}}?|(?-i:[A-Z])\w+ )?{ADVERBS}(?P<past>{any_of('past verbs')}|\w{{3,}}ed)\b"
)
_LASTS = pattern(
    any_of("lasting", "conditions", "medical states", "diets", "medicines", "advisers")
    + r"|\b(?:19|20)\d\d\b|\b(?:a|per) (?:week|day)\b|days\b|allerg"
)
JOKE = pattern(r"^(?:just kidding|kidding|jk|only joking|just joking|not really|I am joking)\b")


def is_question(text: str) -> bool:
    return bool(_QUESTION.match(text))


def is_request(text: str) -> bool:
    """Whether it tells or asks the agent to do something."""
    return bool(REQUEST.match(text))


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
    if re.fullmatch(_AUXILIARY, found["next"]) or found["next"] in ("and", "or"):
        return False
    return found["verb"].lower() not in listed("noun verbs") or bool(_AFTER_A_VERB.match(found["next"]))


def subject(text: str) -> Subject:
    if _SELF.match(text):
        return "self"
    if somebody := _SOMEBODY.match(text):
        advising = somebody["role"].lower() in listed("advisers") and _ADVISING.search(text, somebody.end())
        return "adviser" if advising and not _ABOUT_SOMEBODY_ELSE.search(text) else "other"
    named = _PERSONAL_PREDICATE.match(text) or _NAMED_DOER.match(text)
    if _THIRD_PERSON.match(text) or (named and not _OWN_THING.search(named["who"])):
        return "other"
    return "self" if re.search(r"\bI\b", text) else "unnamed"


def is_episode(text: str) -> bool:
    """Whether it tells of something that happened or is happening, with a verb that leaves nothing lasting behind."""
    found = _EPISODE.match(text)
    return found is not None and not _LASTS.search(text) and (not found["past"] or is_past(found["past"].lower()))


def is_past(word: str) -> bool:
    return word in listed("past verbs") or (word.endswith("ed") and not word.endswith("eed"))
