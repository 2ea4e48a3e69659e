"""What routes ask for by type: the services, the caller's store, the time and the agent."""

from typing import Annotated, cast

from fastapi import Depends, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from wolverine.accounts.project import Account, Project
from wolverine.agents.models import Agent, find_agent
from wolverine.errors import UnauthorizedError
from wolverine.memory.models import DEFAULT_AGENT
from wolverine.services import Services
from wolverine.stores.carried import SCOPE_KEY
from wolverine.stores.documents import Store
from wolverine.values import Moment


async def _services(request: Request) -> Services:
    return cast(Services, request.app.state.services)


AppServices = Annotated[Services, Depends(_services)]


def _project(services: Services) -> Project:
    if services.accounts is None:
        raise UnauthorizedError("bad_token", "This server has no accounts. Use POST /api/v1/local without a token.")
    return services.accounts


async def _account(request: Request, services: AppServices) -> Account:
    if "authorization" not in request.headers:
        raise UnauthorizedError("sign_in_needed", "This needs an account. Sign in, and send the bearer token.")
    return await run_in_threadpool(_project(services).account, request)


async def _store(request: Request, response: Response, services: AppServices) -> Store:
    if SCOPE_KEY in request.scope:
        return cast(Store, request.scope[SCOPE_KEY])
    if "authorization" not in request.headers:
        raise UnauthorizedError("no_store", "Send a bearer token, or wrap this call in POST /api/v1/local.")
    return await run_in_threadpool(_project(services).store, request, response)


async def _moment(services: AppServices) -> Moment:
    return Moment(services.clock())


async def _agent(services: AppServices, agent_id: Annotated[str, Query(max_length=128)] = DEFAULT_AGENT) -> Agent:
    return find_agent(services.agents, agent_id)


CallerAccount = Annotated[Account, Depends(_account)]
CallerStore = Annotated[Store, Depends(_store)]
Now = Annotated[Moment, Depends(_moment)]
# The agent named in the query. A body's own `agent_id`, where a route has one, takes its place.
QueryAgent = Annotated[Agent, Depends(_agent)]


def chosen_agent(services: Services, in_query: Agent, in_body: str | None) -> Agent:
    return find_agent(services.agents, in_body) if in_body else in_query
