"""How a route asks for what the process shares. Each feature names its own part, so none imports the whole."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any

from fastapi import Depends, Request

from wolverine.settings import Settings
from wolverine.values import Moment


def service(name: str) -> Any:
    """A dependency on that field of the app's `Services`."""

    async def read(request: Request) -> Any:
        return getattr(request.app.state.services, name)

    return Depends(read)


async def _moment(clock: Annotated[Callable[[], datetime], service("clock")]) -> Moment:
    return Moment(clock())


AppSettings = Annotated[Settings, service("settings")]
Now = Annotated[Moment, Depends(_moment)]
