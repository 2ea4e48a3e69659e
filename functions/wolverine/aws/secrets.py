"""The operator's secrets, read from SSM Parameter Store once, when the first is needed."""

import threading
from typing import TypeVar

from pydantic import BaseModel, SecretStr

from wolverine.aws.clients import Service

ADDRESS_KEY = "ADDRESS_KEY"
ORIGIN_SECRET = "ORIGIN_SECRET"
# A secret setting is deployed as this and its name, in place of its value.
POINTER = "ssm:"

M = TypeVar("M", bound=BaseModel)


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


class _StoredSecret(SecretStr):
    def __init__(self, pointer: str, secrets: Secrets) -> None:
        super().__init__(pointer)
        self._secrets = secrets

    def get_secret_value(self) -> str:
        return self._secrets.get(super().get_secret_value().removeprefix(POINTER)) or ""


def with_stored_secrets(settings: M, secrets: Secrets) -> M:
    """Each secret setting that points to SSM is read from there when its value is first asked for."""
    changes: dict[str, object] = {}
    for name, value in settings:
        if isinstance(value, BaseModel):
            changes[name] = with_stored_secrets(value, secrets)
        elif isinstance(value, SecretStr) and value.get_secret_value().startswith(POINTER):
            changes[name] = _StoredSecret(value.get_secret_value(), secrets)
    return settings.model_copy(update=changes)
