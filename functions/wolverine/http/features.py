"""Adds features' routes to the app, all at once or only as far as a request needs."""

from collections.abc import Iterable
from importlib import import_module

from fastapi import FastAPI
from starlette.routing import Match
from starlette.types import ASGIApp, Receive, Scope, Send

from wolverine.http.failures import DOCUMENTED


def include_feature(app: FastAPI, module: str, prefix: str) -> None:
    app.include_router(import_module(f"wolverine.{module}").router, prefix=prefix, responses=DOCUMENTED)


class FeaturesOnDemand:
    """Building every route would double a cold start.

    Features are added in order until one takes the request, so it reaches the route that it would with all of them.
    """

    def __init__(self, app: ASGIApp, modules: Iterable[str], prefix: str) -> None:
        self._app = app
        self._waiting = list(modules)
        self._prefix = prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        while self._waiting and scope["type"] == "http" and not _served(scope):
            include_feature(scope["app"], self._waiting[0], self._prefix)
            del self._waiting[0]
        await self._app(scope, receive, send)


def _served(scope: Scope) -> bool:
    app: FastAPI = scope["app"]
    return scope["path"] != app.openapi_url and any(route.matches(dict(scope))[0] is Match.FULL for route in app.routes)
