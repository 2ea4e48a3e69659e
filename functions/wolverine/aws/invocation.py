"""The id and the deadline of the request being served."""

import math
import time
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Invocation:
    request_id: str | None = None
    deadline: float = math.inf

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()


INVOCATION = ContextVar("invocation", default=Invocation())  # noqa: B039 (it is frozen)
