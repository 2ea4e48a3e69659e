"""Writes typed English out in full, so that every later rule needs to know one spelling only."""

import re
from functools import cache

from wolverine.memory.extraction.lexicon import any_of, listed, pattern
from wolverine.values import one_line

_SHORT_FORMS = {
    "i": "I", "im": "I am", "i'm": "I am", "iam": "I am", "ive": "I have", "i've": "I have", "i'd": "I would",
    "i'll": "I will", "we're": "we are", "we've": "we have", "we'll": "we will", "you're": "you are",
    "they've": "they have", "you've": "you have", "you'll": "you will", "it'll": "it will",
    "they're": "they are", "it's": "it is", "that's": "that is", "thats": "that is", "he's": "he is", "hes": "he is",
    "she's": "she is", "shes": "she is", "there's": "there is", "what's": "what is", "whats": "what is",
    "how's": "how is", "who's": "who is", "name's": "name is", "let's": "let us", "lets": "let us",
    "can't": "cannot", "cant": "cannot", "won't": "will not", "wont": "will not", "wanna": "want to",
    "gonna": "going to", "gotta": "have to", "u": "you", "ur": "your", "pls": "please", "plz": "please",
    "yrs": "years", "yr": "year", "wk": "week", "wks": "weeks", "tmrw": "tomorrow", "tmr": "tomorrow",
    "thru": "through", "til": "until", "till": "until", "'til": "until", "bc": "because", "cuz": "because",
    "convo": "conversation", "fav": "favourite", "fave": "favourite", "luv": "love", "hav": "have", "teh": "the",
    "abt": "about", "rn": "right now", "atm": "at the moment", "w/": "with", "w/o": "without", "&": "and",
}  # fmt: skip
_WORD = re.compile(r"(?<![\w/.-])(?:w/o?|'til|[^\W\d_]+(?:'[^\W\d_]+)?)(?![\w/-])|(?<= )&(?= )", re.IGNORECASE)
_NEGATED = re.compile(r"(do|does|did|is|are|was|were|have|has|had|would|could|should|must)n'?t")
_NOUN_IS = pattern(
    r"(?<=\w)'s(?= (?:an?|the|not|no|back to|been|got|gone|all|fine|fully|healed|better|called|named|over|off|to|on|in"
    r"|allergic|vegan|vegetarian|diabetic|pregnant|coeliac|\d)\b)"
)
_FILLERS = pattern(
    rf"^(?:(?:{any_of('fillers')})(?!(?<=sorry|hanks|pdate|.wait) (?:for|about|to|my|the)\b)[\s,:;!.-]*)+"
)
_PREFACE = pattern(
    r"^(?:please |just |also )?(?:"
    r"(?:one|another|the (?:other|only|main)) thing (?:[\w']+ ){0,5}?is|(?:i think )?you "
    r"(?:should|need to|ought to) know"
    r"|(?:can|could) you (?:please )?(?:remember|note)|remember|note|keep in mind|bear in mind|be aware|do not forget"
    r"|never forget|(?:i )?(?:should (?:probably )?(?:have )?|(?:almost |nearly )?forgot to |wanted to |meant to )"
    r"(?:mention|mentioned|say|said|add|tell you|let you know)|(?:did|have) i (?:mention|mentioned|tell you|told you)"
    r"|(?:i )?(?:have )?(?:just )?(?:found out|learned|learnt|realised|realized|noticed|discovered)|letting you know"
    r"|(?:(?:quick|some|a bit of) )?(?:background|context)(?=:)|before you \w+(?: \w+)?(?=[,:])"
    r"|given|considering|seeing as|since(?= i\b)|as(?= i\b)|now that"
    r")[,:]?(?: that)? (?=\S)(?!to )"
)
_AFTERTHOUGHT = pattern(
    r"[ ,]+(?:but|and|btw|by the way|fyi|lol|haha|tbh|though|tho|please|thanks|thank you|sadly|unfortunately|remember"
    r"|thank (?:god|goodness|heavens)|thankfully|at last|finally"
    r"|if that (?:helps|matters)|just so you know|you know|to be honest|honestly|actually|ok|okay|anyway)$"
)
_EDGES = re.compile(r"^[^\w\"“$£€]+|(?<=[\w\"”%)+])[^\w\"”%)+]+$")


def spelled_out(text: str) -> str:
    """Keeps the person's capitals, so that names can still be told from words."""
    text = one_line(text).replace("’", "'").replace("‘", "'").replace("`", "'").replace("´", "'")
    text = _NOUN_IS.sub(" is", _WORD.sub(_in_full, text))
    return text.replace("can not", "cannot").replace(" is been", " has been").replace(" is got", " has got")


def without_padding(text: str) -> str:
    """Drops "oh, by the way" and "you should know that" from around a statement."""
    for _ in range(2):
        text = _PREFACE.sub("", _FILLERS.sub("", _EDGES.sub("", text)))
        text = _AFTERTHOUGHT.sub("", text)
    return text


def _in_full(match: re.Match[str]) -> str:
    word = match[0].lower()
    if word in _SHORT_FORMS:
        return _SHORT_FORMS[word]
    if negated := _NEGATED.fullmatch(word):
        return f"{negated[1]} not"
    return _corrected(word) or match[0]


def _corrected(word: str) -> str | None:
    if not 5 <= len(word) <= 14 or "'" in word or word in listed("spellings", "not misspelt"):
        return None
    near = {meant for key in _one_letter_less(word) for meant in _spellings().get(key, ())}
    near = {meant for meant in near if meant[0] == word[0] and not word.startswith(meant + "s")}
    # Leaving out a different letter from each can join two unlike words, which only a long word makes unlikely.
    near = {meant for meant in near if len(word) > 6 or len(meant) != len(word) or sorted(meant) == sorted(word)}
    return min(near, key=lambda meant: (meant[-1] != word[-1], meant), default=None)


def _one_letter_less(word: str) -> set[str]:
    return {word} | {word[:at] + word[at + 1 :] for at in range(len(word))}


@cache
def _spellings() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for word in listed("spellings"):
        for key in _one_letter_less(word):
            index.setdefault(key, []).append(word)
    return index
