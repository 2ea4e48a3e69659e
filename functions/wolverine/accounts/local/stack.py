"""Starts a whole Supabase project from one folder, and stops it again."""

import hashlib
import json
import secrets
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from wolverine.accounts.local.node import installed, node_environment
from wolverine.accounts.local.postgres import running_postgres
from wolverine.accounts.local.supervising import kept_running, stop
from wolverine.paths import BUNDLED
from wolverine.settings import SettingsError

PROJECT = BUNDLED / "supabase"


@dataclass(frozen=True)
class LocalProject:
    url: str
    publishable_key: str
    database_url: str = field(repr=False)
    jwt_secret: str = field(repr=False)
    # No mail is sent; each message is appended to this file.
    mail_file: Path


def _secrets(folder: Path) -> dict[str, Any]:
    path = folder / "secrets.json"
    if not path.exists() and not (folder / "postgres" / "data").exists():
        fresh = {
            "version": 1,
            "password": secrets.token_hex(24),
            "jwt_secret": secrets.token_hex(32),
            "publishable_key": f"sb_publishable_{secrets.token_hex(16)}",
        }
        draft = path.with_suffix(".new")
        draft.touch(mode=0o600)
        draft.write_text(json.dumps(fresh, indent=1))
        draft.replace(path)
    try:
        stored = json.loads(path.read_text())
        return {name: stored[name] for name in ("password", "jwt_secret", "publishable_key")}
    except (OSError, ValueError, KeyError, TypeError):
        raise SettingsError(
            f"{path} is missing or damaged, and the database beside it cannot be opened without it. "
            "Put it back from a backup, or move the folder away to start afresh."
        ) from None


def _script() -> Path:
    """The server's script, copied to where Node will find its packages."""
    source = (PROJECT / "local" / "server.mjs").read_bytes()
    packages = installed(PROJECT / "local")
    script = packages / f"server-{hashlib.sha256(source).hexdigest()[:16]}.mjs"
    with FileLock(packages / "lock"):
        if not script.exists() or script.read_bytes() != source:
            script.write_bytes(source)
    return script


def _last_port(folder: Path) -> int:
    """Tried first, so that open tabs and links in mail still work after a restart."""
    try:
        return int((folder / "port").read_text())
    except (OSError, ValueError):
        return 0


@contextmanager
def running_api(folder: Path, database_url: str, site_url: str, *, confirm_by_mail: bool) -> Iterator[LocalProject]:
    """Migrates the database, then serves the auth and data APIs."""
    keys, log, mail_file = _secrets(folder), folder / "api.log", folder / "mail.txt"
    order = {
        **keys,
        "database_url": database_url,
        "project": str(PROJECT),
        "site_url": site_url,
        "confirm_by_mail": confirm_by_mail,
        "mail_file": str(mail_file),
    }

    def start() -> subprocess.Popen[str]:
        with log.open("w") as errors:
            process = subprocess.Popen(
                ["node", _script()],
                env=node_environment(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                start_new_session=True,
            )
        assert process.stdin and process.stdout
        # Through a pipe, because other users can read a command line.
        print(json.dumps(order | {"port": _last_port(folder)}), file=process.stdin, flush=True)
        if not (url := process.stdout.readline().strip()):
            stop(process)
            raise SettingsError(f"The accounts service did not start: {log.read_text()[-800:]}")
        (folder / "port").write_text(url.rpartition(":")[2])
        return process

    # Its database driver crashes when PostgreSQL goes away during a transaction.
    with kept_running("The accounts service", start):
        url = f"http://127.0.0.1:{_last_port(folder)}"
        yield LocalProject(url, keys["publishable_key"], database_url, keys["jwt_secret"], mail_file)


@contextmanager
def running_project(folder: Path, site_url: str, *, durable: bool = True) -> Iterator[LocalProject]:
    folder = folder.absolute()
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / "lock", timeout=0))
        except Timeout:
            raise SettingsError(
                f"Another Wolverine is using the accounts in {folder}. Stop it, or set WOLVERINE_DATA_DIR."
            ) from None
        except OSError as error:
            raise SettingsError(f"Cannot keep accounts in {folder}: {error.strerror}.") from None
        password = _secrets(folder)["password"]
        database_url = stack.enter_context(running_postgres(folder / "postgres", password, durable=durable))
        yield stack.enter_context(running_api(folder, database_url, site_url, confirm_by_mail=False))
