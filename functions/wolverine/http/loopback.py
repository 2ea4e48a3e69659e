"""Keeps other websites away from a server on the person's own computer."""

import re

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from wolverine.errors import ForbiddenError
from wolverine.http.failures import error_response

_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?", re.IGNORECASE)


class LoopbackOnly:
    """The host check stops DNS rebinding; the origin check stops a page elsewhere from spending the person's key."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            host = headers.get("host", "")
            if not _LOOPBACK_HOST.fullmatch(host):
                app = error_response(ForbiddenError("wrong_host", "This server answers only at localhost."))
            elif headers.get("origin", f"http://{host}") != f"http://{host}":
                app = error_response(ForbiddenError("wrong_origin", "This server answers only its own page."))
        await app(scope, receive, send)
