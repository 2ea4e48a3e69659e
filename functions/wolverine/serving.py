"""Runs the app on this computer."""

import logging
import signal
import socket
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import uvicorn

from wolverine.app import create_app
from wolverine.http.loopback import LoopbackOnly
from wolverine.services import Services, build_services
from wolverine.settings import Settings, SettingsError


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise SettingsError(
            f"Cannot listen on port {port}: {error.strerror}. Wolverine may be running there already. "
            "--port picks another, but the browser keeps separate data for each port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _warm(services: Services) -> None:
    """Loads what is already on disk while the person is still reading the page."""
    services.embedders.get()
    if services.model.endpoint.status().state == "stopped":
        services.model.endpoint.prepare()


@contextmanager
def _with_local_accounts(settings: Settings, site_url: str) -> Iterator[Settings]:
    if settings.supabase_url:
        raise SettingsError("--accounts runs its own Supabase, but SUPABASE_URL names another. Use one or the other.")
    from wolverine.accounts.local.stack import running_project

    folder = settings.data_folder / "accounts"
    with running_project(folder, site_url) as project:
        print(f"Accounts are kept in {folder}. Mail, such as a password reset, goes to mail.txt there.", flush=True)
        yield settings.model_copy(
            update={"supabase_url": project.url, "supabase_publishable_key": project.publishable_key}
        )


def serve(settings: Settings, port: int, *, open_browser: bool, accounts: bool, verbose: bool) -> None:
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    logging.getLogger("wolverine").setLevel(logging.INFO if verbose else logging.WARNING)
    # Uvicorn raises a signal again once it has stopped; as an interrupt, it lets the clean-up below run.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _listen(port) as listener, ExitStack() as stack:
        url = f"http://localhost:{listener.getsockname()[1]}"
        if accounts:
            settings = stack.enter_context(_with_local_accounts(settings, url))
        services = build_services(settings)
        model = services.model.endpoint.status()
        print(
            f"Wolverine is at {url} (Ctrl+C stops it)\nReplies come from {model.name} on {model.destination}.",
            flush=True,
        )
        threading.Thread(target=_warm, args=(services,), daemon=True).start()
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        # The access log is off because it prints queries, which can hold what a person searched for.
        config = uvicorn.Config(
            LoopbackOnly(create_app(services)),
            log_level="warning",
            access_log=False,
            lifespan="off",
            timeout_graceful_shutdown=2,
        )
        try:
            uvicorn.Server(config).run(sockets=[listener])
        finally:
            services.model.endpoint.close()
