"""Encrypts a connection's credentials so that they open only for the same owner and service."""

import os
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from wolverine.aws.clients import Service
from wolverine.errors import InvalidError

VERSION = "kms1"
NONCE_BYTES = 12


def _unreadable() -> InvalidError:
    return InvalidError("unreadable_credentials", "The saved connection cannot be read. Connect the service again.")


class KmsSealer:
    """Sealed text is `kms1.<data key, wrapped by KMS>.<nonce and AES-GCM ciphertext>`, both in URL-safe base64.

    KMS alone takes only 4 KB, and this way it never sees the credentials. The owner and service are its encryption
    context, which CloudTrail records: pass ids, not names.
    """

    def __init__(self, key: str) -> None:
        self._key = key
        self._kms = Service("kms")

    def seal(self, secret: bytes, *, owner: str, service: str) -> str:
        with self._kms.calling() as kms:
            data_key = kms.generate_data_key(
                KeyId=self._key, KeySpec="AES_256", EncryptionContext={"owner": owner, "service": service}
            )
        nonce = os.urandom(NONCE_BYTES)
        parts = data_key["CiphertextBlob"], nonce + AESGCM(data_key["Plaintext"]).encrypt(nonce, secret, None)
        return ".".join([VERSION, *(urlsafe_b64encode(part).decode() for part in parts)])

    def open(self, sealed: str, *, owner: str, service: str) -> bytes:
        version, *parts = sealed.split(".")
        try:
            wrapped, box = map(urlsafe_b64decode, parts)
        except ValueError:
            raise _unreadable() from None
        if version != VERSION or not wrapped:
            raise _unreadable()
        with self._kms.calling() as kms:
            try:
                data_key = kms.decrypt(
                    KeyId=self._key, CiphertextBlob=wrapped, EncryptionContext={"owner": owner, "service": service}
                )
            except (kms.exceptions.InvalidCiphertextException, kms.exceptions.IncorrectKeyException):
                raise _unreadable() from None
        try:
            return AESGCM(data_key["Plaintext"]).decrypt(box[:NONCE_BYTES], box[NONCE_BYTES:], None)
        except (InvalidTag, ValueError):
            raise _unreadable() from None
