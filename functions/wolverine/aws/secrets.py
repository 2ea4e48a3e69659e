"""The operator's secrets, read from SSM Parameter Store once, when the first is needed."""

import threading

from wolverine.aws.clients import Service

ADDRESS_KEY = "ADDRESS_KEY"
ORIGIN_SECRET = "ORIGIN_SECRET"


class Secrets:
    def __init__(self, path: str | None) -> None:
        self._path = path
        self._ssm = Service("ssm")
        self._lock = threading.Lock()
        self._values: dict[str, str] | None = None if path else {}

    def get(self, name: str) -> str | None:
        """By the name of its variable, such as OPENAI_API_KEY. A failed read is tried again by the next caller."""
        with self._lock:
            if self._values is None:
                with self._ssm.calling() as ssm:
                    pages = ssm.get_paginator("get_parameters_by_path").paginate(Path=self._path, WithDecryption=True)
                    self._values = {
                        item["Name"].rpartition("/")[2]: item["Value"] for item in pages.search("Parameters")
                    }
            return self._values.get(name)
