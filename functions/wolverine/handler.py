"""The Lambda entry point."""

import gc
from typing import TYPE_CHECKING

from pydantic import BaseModel

from wolverine.aws.logs import log_as_json
from wolverine.aws.stack import Stack, unpack_app_settings

if TYPE_CHECKING:
    from wolverine.aws.gateway import Gateway

OBJECTS_BETWEEN_COLLECTIONS = 200_000


def _start(stack: Stack) -> "Gateway":
    if stack.public:
        log_as_json()
        # Imports make many objects and no garbage, so collecting as often as usual only slows a cold start.
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        # The `supabase` package and FastAPI define hundreds of models that no request uses. Each is built on first use.
        BaseModel.model_config["defer_build"] = True
    from wolverine.app import create_app
    from wolverine.aws.gateway import Gateway
    from wolverine.hosting import lambda_services
    from wolverine.settings import load_settings

    unpack_app_settings()
    return Gateway(create_app(lambda_services(load_settings(), stack), on_demand=True), stack.origin_digest)


handler = _start(Stack.from_environment())
