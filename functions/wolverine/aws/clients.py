"""boto3 clients that are imported on first use and give up quickly."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from wolverine.errors import UnavailableError

CONNECT_SECONDS = 1
READ_SECONDS = 2
ATTEMPTS = 2  # The first may go to a connection that died while the instance was frozen.

log = logging.getLogger(__name__)


class Service:
    def __init__(self, name: str) -> None:
        self._name = name
        self._lock = threading.Lock()
        self._client: Any = None

    @contextmanager
    def calling(self) -> Iterator[Any]:
        """Yields the client, and turns whatever the caller leaves uncaught into a plain refusal."""
        from botocore.exceptions import BotoCoreError, ClientError

        try:
            yield self._connect()
        except (BotoCoreError, ClientError) as error:
            code = error.response["Error"].get("Code") if isinstance(error, ClientError) else type(error).__name__
            log.error("An AWS call failed.", extra={"fields": {"service": self._name, "code": code}})
            raise UnavailableError("aws_unavailable", "A service that this site needs is down. Try again.") from None

    def _connect(self) -> Any:
        import boto3
        from botocore.config import Config

        with self._lock:
            if self._client is None:
                config = Config(
                    connect_timeout=CONNECT_SECONDS,
                    read_timeout=READ_SECONDS,
                    retries={"mode": "standard", "total_max_attempts": ATTEMPTS},
                )
                self._client = boto3.client(self._name, config=config)  # type: ignore[call-overload]
            return self._client
