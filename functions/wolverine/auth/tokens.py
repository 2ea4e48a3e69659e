"""Checks an access token without any secret: against the project's public keys, or by asking the project."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import jwt
from jwt.types import Options

from wolverine.auth.connection import Connection
from wolverine.auth.failures import bad_token, expired_token, misconfigured, unavailable

AUDIENCE = ROLE = "authenticated"
PUBLIC_KEY_ALGORITHMS = ("ES256", "RS256", "EdDSA")
KEYS_LAST_SECONDS = 600
# A token that names an unknown key fetches the keys again, but no more often than this.
REFETCH_SECONDS = 10
_CLAIMS_ONLY: Options = {
    "verify_signature": False,
    "verify_exp": True,
    "verify_nbf": True,
    "verify_aud": True,
    "require": ["exp", "sub", "aud", "role"],
}


@dataclass(frozen=True)
class Identity:
    id: str
    email: str | None


class TokenChecker:
    def __init__(self, issuer: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._issuer = issuer
        self._clock = clock
        self._keys: dict[str | None, jwt.PyJWK] = {}
        self._fetched = float("-inf")
        self._lock = threading.Lock()

    def check(self, token: str, connection: Connection) -> Identity:
        try:
            header = jwt.get_unverified_header(token)
            # The claims come first, so that a token which cannot pass costs no call.
            claims = jwt.decode(token, audience=AUDIENCE, options=_CLAIMS_ONLY)
            shared_secret = header.get("alg") == "HS256"
            identity = self._identity(claims, shared_secret)
            if shared_secret:
                self._ask_project(identity, connection)
            elif header.get("alg") in PUBLIC_KEY_ALGORITHMS:
                key = self._key(header.get("kid"), connection)
                jwt.PyJWS().decode(token, key, algorithms=[key.algorithm_name])
            else:
                raise bad_token()
        except jwt.ExpiredSignatureError:
            raise expired_token() from None
        except (jwt.PyJWTError, ValueError, TypeError, OverflowError):
            raise bad_token() from None
        return identity

    def _identity(self, claims: dict[str, Any], shared_secret: bool) -> Identity:
        # @supabase/lite names no issuer. The project itself checks such a token, which settles where it is from.
        issuer = claims.get("iss", self._issuer if shared_secret else None)
        # An anonymous sign-in has the same role, and would bring a fresh daily allowance each time.
        if issuer != self._issuer or claims["role"] != ROLE or claims.get("is_anonymous"):
            raise bad_token()
        email = claims.get("email")
        return Identity(str(UUID(str(claims["sub"]))), email if isinstance(email, str) else None)

    @staticmethod
    def _ask_project(identity: Identity, connection: Connection) -> None:
        response = connection.ask_auth("user")
        try:
            body = dict(response.json())
        except (ValueError, TypeError):
            raise misconfigured() from None
        if "api key" in str(body.get("message", "")).lower():
            raise misconfigured()
        if response.status_code != 200 or body.get("id") != identity.id:
            raise bad_token()

    def _key(self, key_id: str | None, connection: Connection) -> jwt.PyJWK:
        if self._due(key_id):
            # Waiting in turn for an outage would add the timeouts up.
            if not self._lock.acquire(timeout=2):
                raise unavailable()
            try:
                if self._due(key_id):
                    self._keys, self._fetched = _public_keys(connection), self._clock()
            finally:
                self._lock.release()
        if key_id not in self._keys:
            raise bad_token()
        return self._keys[key_id]

    def _due(self, key_id: str | None) -> bool:
        return self._clock() - self._fetched > (KEYS_LAST_SECONDS if key_id in self._keys else REFETCH_SECONDS)


def _public_keys(connection: Connection) -> dict[str | None, jwt.PyJWK]:
    try:
        keys = jwt.PyJWKSet(connection.ask_auth(".well-known/jwks.json").json()["keys"]).keys
    except jwt.PyJWKSetError:  # A project that signs with a shared secret lists none.
        return {}
    except (ValueError, KeyError, TypeError):
        raise misconfigured() from None
    return {key.key_id: key for key in keys if key.algorithm_name in PUBLIC_KEY_ALGORITHMS}
