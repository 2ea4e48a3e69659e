"""Says in plain words what people often put another way, so that later rules need to know one wording."""

from wolverine.memory.extraction.lexicon import pattern
from wolverine.memory.extraction.reading.grammar import ADVERBS

_I = rf"^(?:(?:I|we) )?(?:(?:am|are|have) )?{ADVERBS}(?:finally |all )?"
_HOME = r"(?:my|our|a|the) (?:new )?(?:place|home|flat|house|apartment)"
_PLACE = r"(?=(?-i:[A-Z]))"
_IDIOMS = [
    (pattern(source), plain)
    for source, plain in (
        (rf"{_I}(?:made the (?:big )?move|upped sticks|moved house|emigrated) to {_PLACE}", "I moved to "),
        (rf"{_I}(?:settl(?:ed|ing)|moved) in(?: ?to)? {_HOME} in {_PLACE}", "I moved to "),
        (rf"^(?:my |our )?new (?:place|home|flat|house|apartment) is in {_PLACE}", "I moved to "),
        (rf"{_I}(?:had|celebrated) my (\d\d)(?:st|nd|rd|th)(?: birthday\b|$)", r"I turned \1"),
        (r"^(?:my |the |a )?new \w+ means (?:that )?I ", "I now "),
        (r"^let us (?:aim|go|shoot|try) for (?=(?:an? )?(?:sub|under|\d:\d\d(?! pace|/| per)))", "I am aiming for "),
        (r"^(?:the |my )?scales? (?:says?|reads?) (?=\d.*\b(?:now|days|lately)$)", "I weigh "),
        (rf"{_I}(?:built|worked) (?:my way )?up to (?=\d+ ?(?:km?|miles) (?:a|per) week)", "I now run "),
    )
]


def plainly(text: str) -> str:
    for idiom, plain in _IDIOMS:
        text = idiom.sub(plain, text, count=1)
    return text
