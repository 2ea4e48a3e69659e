"""Finds where a message's sentences and clauses begin and end. Every position refers to the message as typed."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from wolverine.memory.extraction.lexicon import any_of, pattern
from wolverine.memory.extraction.reading import grammar, moods
from wolverine.memory.extraction.reading.spelling import spelled_out, without_padding

# How much of the text on each side of a joint is looked at. It keeps splitting linear in the message's length.
_WINDOW = 140
# The longest message, typed as one sentence, has about half as many.
_MOST_JOINTS = 600

_QUOTED = re.compile(r'"[^"\n]{1,400}"|“[^”\n]{1,400}”|(?<!\w)[\'‘](?=I\b)[^\n]{1,300}?[\'’](?!\w)')
_STOP = re.compile(r"(?<![.!?…])[.!?…]+(?=\s|$|[A-Z][a-z' ])|[\n。！？؟]")
_ABBREVIATION = pattern(r"\b(?:dr|mr|mrs|ms|st|mt|vs|approx|e\.g|i\.e|p\.s|[ap]\.m(?=\. (?-i:[a-z])))\.")
_JOINT = pattern(
    r"(?P<hard>;|\s[-–—/|]{1,2}\s|[—•]|\.\.+)|(?P<comma>,(?!\d{3})|:\s|[()，])"
    r"|(?<=\s)(?P<word>and|but|so|because|bc|cos|cuz|though|although|plus|also|since|as|given|considering|while|&|\+)\s"
    r"|(?<=\w\s)(?P<bare>)(?=i\s|i['’]?(?:m|ve)\s|(?:what|how)(?:['’]?s)?\s|(?:can|could|should)\s(?:i|you|u)\s"
    r"|any\s(?:tips|ideas|advice|suggestions)|is\s(?:that|it)\s(?:ok|normal|bad|safe))"
)
_JOINING_WORD = pattern(r" (?:and|or|plus) |^ (?:but|so|also) ")
_LEADS_ON = pattern(
    r"^(?:(?:when|whenever|if|unless|after|before|once|until|every time|as long as)\b"
    r"|(?:on|in|at|every|each|most|since|from|for|during|through|just|only|this|next|these|going forward|starting"
    r"|nowadays|lately|today|tomorrow|yesterday|last|now|usually|normally|twice|weekdays|weekends|\w+days)\b(?!.* I )"
    r"(?! (?:do|does|are|is|were) not\b))"
)
_GOES_ON = pattern(
    r"^(?:[\d.]+ ?mc?g|\w+ (?:weeks|months|years)(?=,|$)|both|pretty|very|not|which|who|where|especially|mostly"
    r"|usually|except|even|like|with|without|at|on|in|for"
    r"|about)\b"
)
_TAKES_A_CLAUSE = pattern(
    r"\b(?:that|if|when|whenever|while|where|what|how|why|which|who|whether|until|unless|before|after|once|than|like|as"
    r"|and|but|so|or|because|since|time|thinks?|thought|says?|said|saying|telling me|thinking|told me|tell me|knows?"
    r"|means?|guess|hope|wish|feel"
    r"|reckons?|sure|suppose|pretend|imagine|can|could|should|do|did|am|would|will|have|was|about|me|of|on|out|now|then"
    r"|wonder|wondering|worried|find|found|noticed|mention|remember|forget|(?:the|any|every|all|only) \w+(?: \w+)?"
    r"|(?:every|any|some|no)thing|days?)$"
)
# A subject that is still waiting for its verb: "My physio, Hannah,".
_BARE_SUBJECT = pattern(rf"me|my (?:\w+ )?{any_of('people', 'advisers')}(?:,? (?-i:[A-Z])\w+)?")
# The end of "I'm vegan, protein ideas?", with no later place at which the question could start.
_LAST_QUESTION = pattern(r"(?:(?!\b(?:so|but|what|how|can|should|is|any)\b(?<!^any))[^,;:—])*\?")
_RETURN = pattern(r"^(?:I am |I will be )?(?:back|home|returning) (?:on|in|next|\w+day)\b|^until\b")
_OPEN_LIST = pattern(rf":|\b(?:I|we|to|of|on|in|at|for|with|no|is|are|has|{any_of('verbs', ending='s?')})\b")
_STANDS_ALONE = pattern(
    rf"^(?:\d{{2}}(?: ?(?:yo|[mf]|years old))?(?:,|$)|(?:type \w+ )?{any_of('medical states', 'diets')}"
    rf"|\w+ (?:allergy|intolerant|intolerance)|(?:\w+ )?(?:kids|children)\b|(?:mum|mom|dad|mother|father) of"
    rf"|no (?!more)|(?:bad|dodgy) {any_of('body parts')}|based in|married|retired|goal\b|new to)"
)


class Span(NamedTuple):
    start: int
    end: int


def sentences(message: str) -> Iterator[Span]:
    masked = _masked(message)
    start = 0
    for stop in _STOP.finditer(masked):
        if masked[start : stop.start()].strip():
            yield Span(start, stop.end())
        start = stop.end()
    if masked[start:].strip():
        yield Span(start, len(message))


def clause_spans(message: str, sentence: Span) -> Iterator[Span]:
    """A clause starts with the word that joins it on ("and", "but")."""
    text = message[sentence.start : sentence.end]
    start = 0
    for joint in islice(_JOINT.finditer(_masked(text)), _MOST_JOINTS):
        left = without_padding(spelled_out(text[start : joint.start()][:_WINDOW]))
        if left and _divides(joint, left, text):
            yield Span(sentence.start + start, sentence.start + joint.start())
            start = joint.start() if joint["word"] else joint.end()
    yield Span(sentence.start + start, sentence.end)


def _masked(text: str) -> str:
    """The same length of text, with nothing to split at inside quotation marks or abbreviations."""
    text = _QUOTED.sub(lambda quoted: "_" * (len(quoted[0]) - 2) + ("_." if quoted[0][-2] in ".!?" else "__"), text)
    return _ABBREVIATION.sub(lambda short: "_" * len(short[0]), text)


def _divides(joint: re.Match[str], left: str, sentence: str) -> bool:
    following = spelled_out(sentence[joint.end() : joint.end() + _WINDOW])
    right = without_padding(following)
    if joint["hard"]:
        return not _GOES_ON.match(right) or grammar.starts_clause(right)
    if joint["bare"] is not None:
        opened = grammar.starts_clause(left) or grammar.starts_predicate(left) or _STANDS_ALONE.match(left)
        asked = moods.is_question(right) or right.startswith("I ")
        return bool(opened and asked and " " in left and not _TAKES_A_CLAUSE.search(left) and not _leads_on(left))
    if _BARE_SUBJECT.fullmatch(left) or following.startswith("you know"):
        return False
    if moods.is_question(right):
        return True
    if _leads_on(left) or _RETURN.match(right):
        return False
    if joint["word"] == "and" and left.istitle() and " " not in left and right.startswith("I "):
        return bool(_STANDS_ALONE.match(left))  # "Priya and I" is one subject; "Vegan and I lift" is two statements.
    if joint["word"] in (None, "so", "but") and _LAST_QUESTION.fullmatch(following) and not moods.is_question(left):
        return True
    if joint["word"]:
        return _divides_at_word(joint["word"].lower(), left, right)
    if joint[0].startswith(":") and not grammar.starts_clause(right):
        return False
    if grammar.starts_clause(right) or grammar.starts_predicate(right) or _STANDS_ALONE.match(right):
        return True
    if _GOES_ON.match(right) or joint[0] in "()":
        return moods.is_question(left)
    # "allergic to nuts, eggs and soy" is one list, while "42, nurse, two kids" is three statements.
    item = right.split(",")[0]
    too_long_for_a_list = len(item.split()) > 4 and not _JOINING_WORD.search(f" {following.split(',')[0]}")
    return not _OPEN_LIST.search(left) or too_long_for_a_list


def _leads_on(left: str) -> bool:
    """Whether this is only the opening of a clause: "Every Sunday", "When it is hot"."""
    if not _LEADS_ON.match(left) or "," in left:
        return False
    return (
        left.count("I ") < 2 if re.match(r"(?i)when|if|unless|after|before|once|every time", left) else len(left) < 45
    )


def _divides_at_word(word: str, left: str, right: str) -> bool:
    if word in ("since", "as", "given", "considering", "while"):
        return moods.is_question(left) and bool(re.match(r"(?:that )?I ", right))
    if word == "also":
        return right.startswith("I ") or (" " in left and bool(_STANDS_ALONE.match(right)) and not left.endswith(" am"))
    if word == "so" and re.search(r"(?i)\b(?:am|is|are|was|feel|felt|not|and)$", left):
        return False
    if grammar.starts_clause(right) or (word in ("but", "so") and moods.is_request(right)):
        return True
    # "I swim and cycle on Mondays": a bare verb on the left shares what follows the right one.
    complete = len(left.split()) > 2 or not re.fullmatch(rf"(?i)(?:I |we )?{any_of('verbs')}", left)
    return complete and word != "because" and (grammar.starts_predicate(right) or bool(_STANDS_ALONE.match(right)))
