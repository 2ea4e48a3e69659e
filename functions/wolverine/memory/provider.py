"""The places where another memory service can take over from the built-in engine."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from wolverine.inference.embedder_source import EmbedderSource
from wolverine.memory.learning.turn import Turn
from wolverine.memory.models import Fact, Finding
from wolverine.memory_settings import MemorySettings, Provider
from wolverine.stores.documents import Store

NOT_CONFIGURED = "Mem0 is chosen, but this server has no settings for it. The built-in engine is in use."


class Standing(NamedTuple):
    in_use: Provider
    warnings: tuple[str, ...]


class MemoryProvider(Protocol):
    """Where a method gives None, the built-in engine does the work. An outage is a warning, never an error."""

    @property
    def offered(self) -> bool: ...
    @property
    def destination(self) -> str | None: ...
    @property
    def notices(self) -> tuple[str, ...]:
        """What went wrong during this request."""

    def bound(self, store: Store) -> "MemoryProvider":
        """The provider for one request's caller."""

    def allow(self, allowed: bool) -> None:
        """Records that the person chose the provider by name, or took that back."""

    async def extract(self, turn: Turn, agent_id: str, embedders: EmbedderSource) -> list[Finding] | None: ...

    def search(self, facts: Sequence[Fact], message: str, settings: MemorySettings) -> list[str] | None:
        """Ids of facts, best first."""

    def sync(self) -> None:
        """Makes the provider's copy match memory."""

    def standing(self, settings: MemorySettings) -> Standing:
        """Also tries again any deletion that the provider has not confirmed."""

    def erase(self) -> None:
        """Removes the whole copy, and raises unless that is confirmed."""


class BuiltIn:
    """No outside service, for the reason given."""

    offered = False
    destination: str | None = None
    notices = ()

    def __init__(self, why: str = NOT_CONFIGURED) -> None:
        self._why = why

    def bound(self, store: Store) -> MemoryProvider:
        return self

    def allow(self, allowed: bool) -> None:
        return None

    async def extract(self, turn: Turn, agent_id: str, embedders: EmbedderSource) -> list[Finding] | None:
        return None

    def search(self, facts: Sequence[Fact], message: str, settings: MemorySettings) -> list[str] | None:
        return None

    def sync(self) -> None:
        return None

    def standing(self, settings: MemorySettings) -> Standing:
        return Standing("local", () if settings.provider == "local" else (self._why,))

    def erase(self) -> None:
        return None
