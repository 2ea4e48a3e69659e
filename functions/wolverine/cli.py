"""The `wolverine` command."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from wolverine import __version__

# Fixed, because the browser keeps signed-out data under the page's origin, port included.
DEFAULT_PORT = 8742


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65_535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="wolverine", description="A health agent with a memory you can trust.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="run the app on this computer")
    serve.add_argument("--port", type=_port, default=DEFAULT_PORT, help="default: %(default)s")
    serve.add_argument("--no-browser", action="store_true", help="do not open the page")
    serve.add_argument("--accounts", action="store_true", help="also run PostgreSQL and Supabase here, for sign-in")
    serve.add_argument("--config", type=Path, help="a YAML settings file (default: ./wolverine.yaml, if present)")
    serve.add_argument("--verbose", action="store_true", help="log each request's route, status and time")
    commands.add_parser("openapi", help="print the API's OpenAPI description")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    # Imported here so that --help and --version answer at once.
    from wolverine.app import create_app
    from wolverine.services import build_services
    from wolverine.serving import serve
    from wolverine.settings import SettingsError, load_settings

    try:
        if options.command == "openapi":
            print(json.dumps(create_app(build_services(load_settings())).openapi(), indent=1))
        else:
            serve(
                load_settings(options.config),
                options.port,
                open_browser=not options.no_browser,
                accounts=options.accounts,
                verbose=options.verbose,
            )
    except SettingsError as error:
        sys.exit(f"wolverine: {error}")
    except KeyboardInterrupt:
        pass
