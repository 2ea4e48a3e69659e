"""What an extractor is given."""

from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from wolverine.memory.models import Fact
from wolverine.memory_settings import MemorySettings


@dataclass(frozen=True)
class Turn:
    message: str
    conversation_id: str
    said_at: datetime
    timezone: str
    # The agent's facts that apply to this conversation now: active, unexpired and in scope.
    known: tuple[Fact, ...]
    settings: MemorySettings

    @property
    def today(self) -> date:
        """The person's own date when they spoke."""
        return self.said_at.astimezone(ZoneInfo(self.timezone)).date()
