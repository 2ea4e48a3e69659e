"""OAuth with PKCE, by the MCP SDK's own steps. What outlasts a request goes in and out as JSON, to be sealed."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from urllib.parse import urlencode

import anyio
from mcp.client.oauth import (
    AuthorizationFailedError,
    AuthorizationRequiredError,
    OAuthError,
    OAuthSteps,
    OAuthUnavailableError,
    PendingAuthorization,
    RegisteredClient,
    ServerSettings,
    StepContext,
    Tokens,
)
from pydantic import ValidationError

from wolverine.connections import outbound
from wolverine.connections.strava import rules
from wolverine.connections.strava.schemas import Callback
from wolverine.errors import ForbiddenError, InvalidError, UpstreamError, WolverineError

CLIENT_NAME = "Wolverine"
# The SDK counts an unreadable reply as a refusal, but it is no reason to give a connection up.
GARBLED = "invalid_response"
_STEPS = OAuthSteps()

# The SDK's logs quote the replies that it could not read.
for _name in ("mcp", "client"):
    logging.getLogger(_name).setLevel(logging.CRITICAL + 1)


def _unavailable() -> ForbiddenError:
    return ForbiddenError(
        "strava_unavailable",
        "Strava's connector is not available to Wolverine: Strava admits only the apps that it has approved. "
        "You can still import a Strava export.",
    )


def _failure(error: OAuthError) -> WolverineError:
    if isinstance(error, OAuthUnavailableError):
        if error.response is not None and error.response.status_code == 429:
            return outbound.busy("strava", outbound.pause_asked(error.response, datetime.now(UTC)))
        return outbound.slow("strava") if error.reason == "timeout" else outbound.down("strava")
    if error.reason in ("registration_refused", "registration_not_supported"):
        return _unavailable()
    if error.reason == "insecure_server_url":
        return ForbiddenError("strava_needs_https", "Connecting Strava needs HTTPS, or localhost, at both ends.")
    if error.reason == "access_denied":
        return InvalidError("strava_declined", "Access was not given at Strava, so nothing was connected.")
    if error.error_code in ("invalid_client", "unauthorized_client"):
        return UpstreamError("strava_client_refused", "Strava does not accept this site's client id or secret.")
    if isinstance(error, AuthorizationFailedError) and error.reason != GARBLED:
        return rules.authorization_failed()
    return outbound.nonsense("strava")


@dataclass(frozen=True)
class Authorizer:
    url: str
    # A client that the operator registered with Strava. Without one, Wolverine registers under its own name.
    client_id: str | None
    client_secret: str | None
    seconds: float

    async def start(self, return_url: str) -> tuple[str, str]:
        """Where to send the person, and what `finish` needs."""
        with self._plain_errors():
            discovery = await _STEPS.discover(self._context())
            context = self._context(discovery.authorization_server.issuer, return_url)
            scopes = [each for each in await _STEPS.select_scopes(context, discovery) if "write" not in each.lower()]
            client = await _STEPS.get_client(context, discovery, scopes)
            pending = await _STEPS.start_authorization(context, discovery, client, scopes)
        return pending.url, pending.model_dump_json()

    async def finish(self, started: str, callback: Callback) -> str:
        """The tokens. The SDK checks the state, its age and the issuer before it sends the code anywhere."""
        try:
            pending = PendingAuthorization.model_validate_json(started)
        except ValidationError:
            raise rules.authorization_failed() from None
        returned = f"{pending.redirect_uri}?{urlencode(callback.model_dump(exclude_none=True))}"
        with self._plain_errors():
            return _kept(await _STEPS.finish_authorization(self._context(pending.client.issuer), pending, returned))

    async def refresh(self, kept: str) -> str | None:
        """None when Strava has ended the connection."""
        tokens = read_tokens(kept)
        with self._plain_errors():
            try:
                return _kept(await _STEPS.refresh(self._context(tokens.authorization_server.issuer), tokens))
            except AuthorizationRequiredError as error:
                if error.reason == GARBLED:
                    raise
                return None

    async def revoke(self, kept: str) -> bool:
        tokens = read_tokens(kept)
        with self._plain_errors():
            return await _STEPS.revoke(self._context(tokens.authorization_server.issuer), tokens)

    def _context(self, issuer: str | None = None, return_url: str | None = None) -> StepContext:
        client = None
        if issuer and self.client_id:
            client = RegisteredClient(issuer=issuer, client_id=self.client_id, client_secret=self.client_secret)
        # One return address is safe, since there is only one authorization server to come back from.
        settings = ServerSettings(client=client, redirect_uri=return_url, allow_fixed_redirect_uri=True)
        return StepContext(
            server_url=self.url,
            settings=settings,
            client_name=CLIENT_NAME,
            http_client_factory=partial(outbound.http_client, self.url, self.seconds),
        )

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            with anyio.fail_after(self.seconds):
                yield
        except TimeoutError:
            raise outbound.slow("strava") from None
        except OAuthError as error:
            raise _failure(error) from None


def _kept(tokens: Tokens) -> str:
    """Strava's token replies can hold the athlete's profile, which is not ours to store."""
    return tokens.model_copy(update={"extra": {}}).model_dump_json()


def read_tokens(kept: str) -> Tokens:
    try:
        return Tokens.model_validate_json(kept)
    except ValidationError:
        raise rules.expired() from None
