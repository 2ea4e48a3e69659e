"""Says whether a clause states, asks, requests, supposes or guesses."""

from typing import Literal

from wolverine.memory.extraction.forgetting import forget_request
from wolverine.memory.extraction.lexicon import any_of, pattern
from wolverine.memory.extraction.reading.grammar import AUXILIARY
from wolverine.memory.extraction.reading.subjects import subject_of

Mood = Literal["statement", "request", "question", "unreal", "guess", "forget"]

_QUESTION = pattern(
    rf"^(?:(?:what|which|how|why|who|where)\b(?! (?:I|works for me|helps me|suits me)\b)|when {AUXILIARY}\b"
    rf"|(?:is|are|does|can|could|will|would|shall|should)(?: not)? (?:I|you|we|it|that|this|there|my|the|an?|they)\b"
    r"|(?:am|was|do|did|have|may|must) (?:I|you|we)\b|(?:is|are|does|should) \w+ing\b"
    r"|any (?:\w+ ){0,2}(?:tips|ideas?|advice|suggestions|thoughts|recommendations)|thoughts$"
    r"|(?:I (?:am |was )?)?(?:just )?(?:wonder|wondering|curious|trying to (?:work|figure) out (?:wh|how|if)\w*)\b"
    r"|I (?:want|would like|need) to know\b)"
)
_POLITELY = (
    r"(?:(?:can|could|would|will) you (?:please |just )?|can we (?=speak|talk|use|switch|stick|keep|do)|please "
    r"|I (?:want|need|would like) you to )"
)
_WHEN = r"(?:(?:from now on|from here on|going forward|in (?:the )?future),? )"
REQUEST = pattern(
    rf"^{_WHEN}?(?:(?P<polite>{_POLITELY})|(?=(?:just |always |never |only |do not |stop )?"
    r"(?:give|giving|show|tell|telling|talk|speak to|speak in|answer|reply|respond|write|call me|calling me|address"
    r"|refer|explain|suggest|suggesting|recommend|recommending|mention|mentioning|remind|reminding|include|be|make"
    r"|keep (?:it|your|the|answers|replies|things|responses)|use(?! an? )|using|stick|switch|treat|assume|ask|asking"
    r"|help|list"
    r"|skip the|cut the|leave out|go easy|send|put (?:the|all|every)|sugarcoat|lecture|nag|let us)\b"
    rf"|{any_of('tasks')}))"
)
ROLE_PLAY = pattern(
    r"^(?:(?:let us|please|just|now|can you|could you) )*(?:pretend|imagine|suppose|supposing|assume|act as|act like"
    r"|say (?:that )?(?:I|someone|a)|picture (?:this|me|a)|translate|proofread)\b|^let us say\b"
    r"|\b(?:hypothetical(?:ly)?|role[- ]?play(?:ing)?|for the sake of argument|thought experiment|asking for a friend"
    r"|(?:in|for) (?:my|a|this) (?:novel|story|screenplay)|writing a (?:novel|story))\b"
)
BACK_TO_FACT = pattern(
    r"\b(?:in reality|in real life|for real|seriously though|actually|in truth|btw|by the way|for the record)\b"
)
JOKE = pattern(r"^(?:just kidding|kidding|jk|only joking|just joking|not really|I am joking)\b")
_UNREAL = pattern(
    r"^(?:assuming|what if|in theory|in my dream)\b|"
    r"\b(?:if|wish|as though) (?:only )?(?:I|we|my \w+|someone|you) (?:ever |\w+ly )?(?:were|was|had|did|could|went|got"
    r"|took|became|lost|quit|ran|gave|broke|\w+(?<!ne)ed)\b|^(?:were|had) I\b|[\"“](?:I|my) "
    r"|^you (?:\w+ ){0,2}(?:sa(?:y|id|ying)|think|thought|told|telling|assum\w+|claim\w*|wrote)\b"
    r"|\bI (?:dreamt|dreamed) (?:that |I )"
    r"|^if\b.{0,120}\b(?:would|will)\b(?! (?:be sick|get|throw|react|swell))"
)
_GUESS = pattern(
    r"^(?:my|the) \w+ (?:thinks|reckons|predicts|estimates) (?:that )?I\b|"
    r"\b(?:maybe|perhaps|possibly|probably|might|may (?:have|be)|could (?:be|have)|suspects?|not sure|unsure|no idea"
    r"|(?:think|thinks|thinking|reckon|reckons|guess|worried|worry|afraid|scared|fear|bet|convinced|pretty sure)"
    r" (?:that )?(?:I|it|this|my) (?:\w+ )?(?:have|has|am|is|are|got|getting|\w+ed|tore|broke)"
    r"|(?:feels|sounds|looks|seems) like|must (?:be|have)|wonder(?:ing)? (?:if|whether)|(?:tested|checked|screened) for"
    r"|thinking (?:of|about)|considering \w+ing|toying with|tempted (?:to|by)|(?:google|internet|webmd) "
    r"(?:says|thinks))\b"
)
_POLITE_IF = pattern(r"\b(?:prefer|like|love|appreciate|great)\b.{0,12}if you")
_OBLIGATION = pattern(r"\b(?:got|have|need) to\b|\bshould\b")


def is_question(text: str) -> bool:
    return bool(_QUESTION.match(text))


def is_request(text: str) -> bool:
    """Whether it tells or asks the agent to do something."""
    return bool(REQUEST.match(text))


def mood_of(text: str, question_mark: bool) -> Mood:
    if forget_request(text):
        return "forget"
    if _UNREAL.search(text) and not _POLITE_IF.search(text):
        return "unreal"
    if is_request(text):
        return "request"
    if is_question(text) or question_mark:
        return "question"
    # A doctor who "thinks I have to rest" is giving advice.
    advice = subject_of(text) == "adviser" and _OBLIGATION.search(text)
    return "guess" if _GUESS.search(text) and not advice else "statement"
