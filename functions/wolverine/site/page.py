"""Serves the built page."""

from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from wolverine.paths import PAGE


class PageFiles:
    def __init__(self) -> None:
        self._files = GZipMiddleware(StaticFiles(directory=PAGE, html=True, check_dir=False))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith("/api/") or not PAGE.is_dir():
            raise HTTPException(404)
        await self._files(scope, receive, send)
