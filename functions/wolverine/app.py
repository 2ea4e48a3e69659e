"""The FastAPI application."""

from urllib.parse import urlsplit

from fastapi import FastAPI

from wolverine import __version__
from wolverine.accounts import routes as accounts
from wolverine.agents import routes as agents
from wolverine.backup import routes as backup
from wolverine.brief import routes as brief
from wolverine.chat import routes as chat
from wolverine.connections import routes as connections
from wolverine.conversations import routes as conversations
from wolverine.http import envelope
from wolverine.http.boundary import Boundary, security_headers
from wolverine.http.failures import DOCUMENTED, handle_failures
from wolverine.imports import routes as imports
from wolverine.memory import routes as facts
from wolverine.memory import settings_routes as memory_settings
from wolverine.memory.learning import routes as learning
from wolverine.memory.recall import routes as recall
from wolverine.records import routes as records
from wolverine.services import Services
from wolverine.site import routes as site
from wolverine.site.page import PageFiles
from wolverine.training import routes as training

API = "/api/v1"
FEATURES = (
    envelope,
    site,
    agents,
    memory_settings,
    backup,
    facts,
    recall,
    learning,
    chat,
    conversations,
    brief,
    accounts,
    records,
    imports,
    training,
    connections,
)


def _origin(url: str | None) -> str | None:
    return "{0.scheme}://{0.netloc}".format(urlsplit(url)) if url else None


def create_app(services: Services) -> FastAPI:
    app = FastAPI(
        title="Wolverine",
        version=__version__,
        openapi_url=f"{API}/openapi.json",
        docs_url=None,  # Both documentation pages load scripts from a third party.
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.services = services
    handle_failures(app)
    app.add_middleware(Boundary, headers=security_headers(_origin(services.settings.supabase_url)))
    for feature in FEATURES:
        app.include_router(feature.router, prefix=API, responses=DOCUMENTED)
    app.include_router(site.documents)
    # A fallback and not a mount, so that a known route with the wrong method is still a 405.
    app.router.default = PageFiles()
    return app
