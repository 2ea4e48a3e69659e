"""Binds the memory provider to the caller."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool

from wolverine.dependencies import AppServices, CallerStore
from wolverine.services import Services


async def _with_provider(services: AppServices, store: CallerStore) -> Services:
    return replace(services, provider=services.provider.bound(store)) if services.provider.offered else services


CallerServices = Annotated[Services, Depends(_with_provider)]


async def _sync_afterwards(request: Request, services: CallerServices) -> AsyncIterator[None]:
    yield
    if request.method != "GET" and services.provider.offered:
        await run_in_threadpool(services.provider.sync)


# For routers that change memory. It runs before the reply is sent, as Lambda stops everything afterwards.
SYNCED = [Depends(_sync_afterwards, scope="function")]
