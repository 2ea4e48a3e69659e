"""Authenticated encryption of credentials, so that they open only for the same owner and service."""

import json
import os
import tempfile
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Protocol

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from wolverine.aws.sealing import KmsSealer
from wolverine.aws.stack import Stack
from wolverine.errors import InvalidError, UnavailableError
from wolverine.settings import Settings

VERSION = "file1"
KEY_FILE = "credentials.key"
KEY_BYTES, NONCE_BYTES = 32, 12


class Sealer(Protocol):
    def seal(self, secret: bytes, *, owner: str, service: str) -> str: ...

    def open(self, sealed: str, *, owner: str, service: str) -> bytes: ...


def unreadable_credentials() -> InvalidError:
    return InvalidError("unreadable_credentials", "The saved connection cannot be read. Connect the service again.")


def _binding(owner: str, service: str) -> bytes:
    return json.dumps([VERSION, owner, service]).encode()


class FileSealer:
    """Sealed text is `file1.<nonce and AES-256-GCM ciphertext>` in URL-safe base64. The key is made on first use."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def seal(self, secret: bytes, *, owner: str, service: str) -> str:
        nonce = os.urandom(NONCE_BYTES)
        box = nonce + self._cipher().encrypt(nonce, secret, _binding(owner, service))
        return f"{VERSION}.{urlsafe_b64encode(box).decode()}"

    def open(self, sealed: str, *, owner: str, service: str) -> bytes:
        version, _, text = sealed.partition(".")
        if version != VERSION:
            raise unreadable_credentials()
        try:
            box = urlsafe_b64decode(text)
            return self._cipher().decrypt(box[:NONCE_BYTES], box[NONCE_BYTES:], _binding(owner, service))
        except (InvalidTag, ValueError):
            raise unreadable_credentials() from None

    def _cipher(self) -> AESGCM:
        try:
            if not self._path.exists():
                self._generate()
            key = self._path.read_bytes()
        except OSError as error:
            raise self._unusable(f"cannot be used ({error.strerror}). Check the folder") from None
        if len(key) != KEY_BYTES:
            raise self._unusable("is damaged. Restore it, or delete it and connect again")
        return AESGCM(key)

    def _generate(self) -> None:
        """The file appears whole or not at all, is readable by its owner alone, and never replaces another."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=self._path.parent) as draft:
            draft.write(os.urandom(KEY_BYTES))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, self._path)

    def _unusable(self, cause: str) -> UnavailableError:
        return UnavailableError("key_file_unusable", f"The file {self._path.name} in Wolverine's data folder {cause}.")


_kms_sealer = cache(KmsSealer)  # Its client is slow to make.


def choose_sealer(settings: Settings) -> Sealer:
    stack = Stack.from_environment()
    if stack.credentials_key:
        return _kms_sealer(stack.credentials_key)
    if stack.public:  # Each instance would make a key of its own, and lose it.
        raise UnavailableError("no_credentials_key", "This site has no key for credentials. Tell its operator.")
    return FileSealer(settings.data_folder / KEY_FILE)
