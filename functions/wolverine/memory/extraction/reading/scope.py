"""Reads whether a clause is meant for this conversation only."""

from wolverine.memory.extraction.lexicon import any_of, pattern
from wolverine.memory.extraction.reading.moods import is_request
from wolverine.memory.extraction.reading.spelling import without_padding

_THIS = r"(?:in|for|during|within) (?:the rest of |the duration of )?(?:this|today's|(?:the|our) current) (?:one )?"
_CHAT = r"(?:chat|conversation|thread|discussion|exchange)"
# The loose ones have other uses: to a runner, "this session" is more often a workout.
_SCOPE = pattern(
    rf"\b(?P<just>just |only )?(?:{_THIS}{_CHAT}|this {_CHAT}(?= only)|while we (?:chat|talk)(?: today)?"
    rf"|(?P<loose>{_THIS}session|this session(?= only)|for (?:right )?now|for today|(?:for )?this (?:once|time)"
    r"|for the moment|for the time being|today only|just today|temporarily|(?<=just )here))\b(?: only)?"
)
ABOUT_REPLIES = pattern(any_of("reply style", "languages") + r"|(?<!\d )\b(?:miles?|km|kilomet\w+|pounds|kilos|kg)\b")
_ASKS_FOR_A_THING = pattern(r"\b(?:an?|some) (?:[\w-]+ ){0,2}(?:workout|run|session|plan|recipe|idea|route|meal|snack)")


def confined(text: str) -> tuple[str, bool]:
    """The text without its "just for this chat", and whether it had one."""
    scope = _SCOPE.search(text)
    if scope is None:
        return text, False
    rest = without_padding(f"{text[: scope.start()].rstrip(' ,')} {text[scope.end() :].lstrip(' ,:')}".strip())
    if scope["loose"] and rest:
        # "For now I run twice a week" is how things stand, while "for now, use miles" is about this chat.
        wish = ABOUT_REPLIES.search(rest) or (scope["just"] and is_request(rest))
        told = rest.startswith("I ") and not rest.startswith(("I want", "I would", "I prefer", "I need"))
        if not wish or told or _ASKS_FOR_A_THING.search(rest):
            return text, False
    return rest, True
