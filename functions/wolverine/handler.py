"""The Lambda entry point."""

from mangum import Mangum

from wolverine.app import create_app
from wolverine.services import build_services
from wolverine.settings import load_settings

# Mangum would run the lifespan protocol on every call.
handler = Mangum(create_app(build_services(load_settings())), lifespan="off")
