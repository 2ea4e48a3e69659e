"""The Supabase project that the operator configured, and the account behind a request."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from wolverine.settings import Settings, SettingsError
from wolverine.stores.documents import Store

if TYPE_CHECKING:
    pass

WORKSPACE_HEADER = "Wolverine-Workspace"
_BEARER = re.compile(r"bearer +([\w.-]{1,16000})", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Account:
    """A person whose token has been checked. It lasts for one request."""

    id: str
    email: str | None
    daily_model_calls: int
    # Calls a database function with their token.
    call: Callable[..., Any]

    def store(
        self, workspace_id: str, if_match: str | None = None, on_etag: Callable[[str], None] = lambda _: None
    ) -> Store:
        from wolverine.stores.supabase.store import SupabaseStore

        return SupabaseStore(self.call, self.id, workspace_id, self.daily_model_calls, if_match, on_etag)

    def store(self, workspace_id: str, **options: Any) -> Store:
        return account.store(
            workspace_id, request.headers.get("if-match"), lambda tag: response.headers.update({"ETag": tag})
        )


def _is_secret(key: str) -> bool:
    if key.count(".") != 2:
        return key.startswith("sb_secret_")
    import jwt

    try:
        return bool(jwt.decode(key, options={"verify_signature": False}).get("role") != "anon")
    except jwt.PyJWTError:
        return False


def configured_project(settings: Settings) -> Project | None:
    url, key = settings.supabase_url, settings.supabase_publishable_key
    if not url and not key:
        return None
    if not url or not key:
        raise SettingsError("Accounts need both SUPABASE_URL and SUPABASE_PUBLISHABLE_KEY.")
    if _is_secret(key):
        raise SettingsError(
            "SUPABASE_PUBLISHABLE_KEY holds a secret key. Every visitor gets it: use the publishable one."
        )
    return Project(url, key, settings.supabase_issuer, settings.account_daily_model_calls)
