"""The Lambda entry point."""

from wolverine.app import create_app
from wolverine.aws.gateway import Gateway
from wolverine.aws.logs import log_as_json
from wolverine.aws.services import lambda_services
from wolverine.aws.stack import Stack, unpack_app_settings
from wolverine.settings import load_settings

_stack = Stack.from_environment()
if _stack.public:
    log_as_json()
unpack_app_settings()

handler = Gateway(create_app(lambda_services(load_settings(), _stack), on_demand=True), _stack.origin_digest)
