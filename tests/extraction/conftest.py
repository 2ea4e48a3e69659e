from datetime import UTC, datetime

import pytest

from wolverine.memory.extraction import builtin
from wolverine.memory.learning.turn import Turn
from wolverine.memory.models import Fact
from wolverine.memory_settings import MemorySettings

TUESDAY = datetime(2026, 3, 3, 9, tzinfo=UTC)


@pytest.fixture(scope="session")
def embedder(embedders):
    return embedders.get()


@pytest.fixture(scope="session")
def turn():
    """Makes a turn. Each known fact is (content, category, optional fields), and its content is also its id."""

    def make(message, *known, said_at=TUESDAY, timezone="UTC", **settings):
        facts = tuple(
            Fact(id=content, content=content, category=category, created_at=TUESDAY, updated_at=TUESDAY, **dict(*more))
            for content, category, *more in known
        )
        return Turn(message, "chat-1", said_at, timezone, facts, MemorySettings(**settings))

    return make


@pytest.fixture(scope="session")
def find(turn, embedder):
    return lambda *given, **settings: builtin.extract(turn(*given, **settings), embedder)


@pytest.fixture(scope="session")
def lines(find):
    """The wording of the facts that a message adds."""
    return lambda *given, **settings: [each.fact.content for each in find(*given, **settings) if each.fact]
