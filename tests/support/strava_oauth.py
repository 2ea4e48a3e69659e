"""The authorization server behind the stand-in Strava. The SDK's own handlers check PKCE, clients and redirects."""

import secrets
import time

from mcp.server.auth.provider import (
    AccessToken,
    AuthorizationCode,
    RefreshToken,
    RegistrationError,
    TokenError,
    construct_redirect_uri,
)
from mcp.shared.auth import OAuthToken


class Provider:
    def __init__(self, resource):
        self.resource = resource
        self.reset()

    def reset(self):
        self.clients, self.codes, self.access, self.refresh = {}, {}, {}, {}
        self.secrets = []  # Every token ever issued.
        self.registers, self.allows, self.lifetime = True, True, 3_600

    async def get_client(self, client_id):
        return self.clients.get(client_id)

    async def register_client(self, client):
        if not self.registers:
            raise RegistrationError("invalid_client_metadata", "Unable to register client")
        self.clients[client.client_id] = client

    async def authorize(self, client, params):
        """The person answers at once."""
        if not self.allows:
            return construct_redirect_uri(str(params.redirect_uri), error="access_denied", state=params.state)
        code = secrets.token_urlsafe()
        given = params.model_dump(exclude={"state"})
        self.codes[code] = AuthorizationCode(
            **given, code=code, client_id=client.client_id, expires_at=time.time() + 60
        )
        return construct_redirect_uri(str(params.redirect_uri), code=code, state=params.state)

    async def load_authorization_code(self, client, code):
        return self.codes.get(code)

    async def exchange_authorization_code(self, client, code):
        if self.codes.pop(code.code).resource != self.resource:
            raise TokenError("invalid_target")
        return self._issue(client, code.scopes)

    async def load_refresh_token(self, client, token):
        return self.refresh.get(token)

    async def exchange_refresh_token(self, client, token, scopes):
        await self.revoke_token(token)  # Each works once.
        return self._issue(client, token.scopes)

    async def load_access_token(self, token):
        return self.access.get(token)

    async def revoke_token(self, token):
        for held in (self.access, self.refresh):
            for key in [key for key, each in held.items() if each.client_id == token.client_id]:
                del held[key]

    def _issue(self, client, scopes):
        access, refresh = f"access-{secrets.token_hex()}", f"refresh-{secrets.token_hex()}"
        shared = {"client_id": client.client_id, "scopes": scopes, "resource": self.resource}
        self.access[access] = AccessToken(token=access, **shared)
        self.refresh[refresh] = RefreshToken(token=refresh, **shared)
        self.secrets += [access, refresh]
        return OAuthToken(access_token=access, refresh_token=refresh, expires_in=self.lifetime, scope=" ".join(scopes))
