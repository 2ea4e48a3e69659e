"""What either extractor hands on to be reconciled, and the step that gives it scope, expiry and relationship."""

from dataclasses import dataclass

from wolverine.memory.extraction.reading.dates import last_day, names_an_end
from wolverine.memory.extraction.relations import relation_in
from wolverine.memory.learning.turn import Turn
from wolverine.memory.models import Statement

# One message rarely holds more. The limit bounds the work that a pasted document can cause.
MAX_CANDIDATES = 24


@dataclass(frozen=True)
class Candidate:
    statement: Statement
    # The exact span of the message, and the same words spelled out.
    quote: str
    said: str
    confidence: float
    # It says that something stopped being true.
    ending: bool = False
    # Whether it deserves storing when it changes no known fact. "I sold my bike" does not; "I quit smoking" does.
    stands_alone: bool = True
    # It reads a little like an ending, so a known fact that it names is worth asking about.
    may_end: bool = False
    sure: bool = True
    english: bool = True


def statement(content: str, category: str, said: str, turn: Turn, *, this_conversation: bool) -> Statement:
    # A goal's date is its deadline, and "I joined a club this week" does not stop being true on Sunday.
    passing = category == "routine" or (category != "goal" and names_an_end(said))
    until = last_day(said, turn.today) if passing else None
    return Statement(
        content=content,
        category=category,
        expires_at=until,
        timezone=turn.timezone if until else None,
        conversation_id=turn.conversation_id if this_conversation else None,
        relation=relation_in(content, category) if turn.settings.graph_enabled else None,
    )
