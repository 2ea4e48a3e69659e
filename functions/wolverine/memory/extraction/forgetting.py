"""Recognises a request to forget. It deletes nothing: the page offers Forget for the matching fact."""

import re

from wolverine.memory.extraction.lexicon import pattern

_SENTENCE = re.compile(r"[^.!?;\n]+")
# What may stand before an imperative. "I always forget" and "don't forget" have something else there.
_ASKING = (
    r"(?:^|[,:] |\b(?:and|but|so|please|pls|plz|kindly|ok|okay|actually|also) "
    r"|\b(?:can|could|would|will) (?:you|u) |\byou (?:can|should|may|must|to|need to) )(?:just |now |please )?"
)
_REQUEST = pattern(
    _ASKING + r"(?P<verb>forget|unlearn|erase|delete|remove|wipe|scrub|clear|drop|scrap|get rid of"
    r"|stop (?:remembering|storing)|(?:do not|don'?t|never) (?:remember|store|save|record|keep))\b(?P<rest>.*)"
)
_UNWANTED = pattern(r"\bi (?:do not|don'?t) want you (?:to (?:remember|know|store|keep)|remembering|storing)\b(.*)")
_ALWAYS_ABOUT_MEMORY = pattern(r"forget|unlearn|erase|remember|stor")
# "Remove the long run from my plan" is about the plan, so the other verbs need a sign that memory is meant.
_ABOUT_MEMORY = pattern(
    r"\b(?:memory|memories|fact|facts|notes?|records?|info|information|(?:bit|part|thing|stuff) about"
    r"|(?:what|everything|anything) (?:i|you))\b|^ that (?:i|my)\b"
)
_NARRATING = pattern(r"\b(?:i|we|he|she|they) (?!want you|would like you|need you)[^,]{0,60}\b(?:and|but|so|also) $")
_LEAD = pattern(
    r"^(?:(?:about|that|all|the (?:fact|memory|note|bit|part|thing|stuff|info|information)s?|of|on"
    r"|(?:what|everything|anything) (?:i|you) (?:said|told you|mentioned|know|have|stored|saved)) )+"
)
_TAIL = pattern(
    r"(?:,? (?:please|pls|thanks|thank you|for me|(?:from|in) (?:your |my |the )?(?:memory|records|notes)))$"
)
_NEVER_MIND = pattern(r"(?:about )?it(?:$|,)")


def forget_request(message: str) -> str | None:
    """The words that name what to forget, or None when the message asks for no such thing."""
    for sentence in _SENTENCE.findall(message):
        rest = _asked(" ".join(sentence.replace("’", "'").split()))
        if rest and not _NEVER_MIND.match(rest):
            return _TAIL.sub("", _TAIL.sub("", _LEAD.sub("", rest))).strip(" ,:") or rest
    return None


def _asked(sentence: str) -> str | None:
    if unwanted := _UNWANTED.search(sentence):
        return unwanted[1].strip()
    request = _REQUEST.search(sentence)
    if request is None or _NARRATING.search(sentence[: request.start("verb")][-100:]):
        return None
    if _ALWAYS_ABOUT_MEMORY.search(request["verb"]) or _ABOUT_MEMORY.search(request["rest"]):
        rest = request["rest"].strip(" ,:")
        # "Forget to stretch and I'm sore all day" has only dropped its "I".
        return None if rest.lower().startswith("to ") else rest
    return None
