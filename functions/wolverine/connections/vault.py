"""One caller's credentials: whose they are, and sealing them for that person alone."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from wolverine.auth.dependencies import AppProject, CallerStore
from wolverine.connections.models import MAX_SEALED_CHARACTERS, PREFIX, Service
from wolverine.errors import UpstreamError
from wolverine.http.dependencies import AppSettings, Now
from wolverine.settings import Settings
from wolverine.stores.carried import CarriedStore
from wolverine.stores.documents import Changes, Document, Slot
from wolverine.values import Id


class BrowserOwner(Document):
    """Stands for a signed-out person. It has no table, since an account has an id of its own."""

    id: Id | None = None


OWNER = Slot(PREFIX + "owner", BrowserOwner)


@dataclass(frozen=True)
class Vault:
    """Its methods may call KMS, so they belong in a thread."""

    settings: Settings
    owner: str

    def seal(self, service: Service, secret: str) -> str:
        from wolverine.connections.sealing import choose_sealer

        sealed = choose_sealer(self.settings).seal(secret.encode(), owner=self.owner, service=service)
        if len(sealed) > MAX_SEALED_CHARACTERS:
            raise UpstreamError(f"{service}_nonsense", f"{service.title()}'s credentials are too large to keep.")
        return sealed

    def open(self, service: Service, sealed: str) -> str:
        from wolverine.connections.sealing import choose_sealer

        return choose_sealer(self.settings).open(sealed, owner=self.owner, service=service).decode()


def _vault(request: Request, store: CallerStore, settings: AppSettings, project: AppProject, moment: Now) -> Vault:
    if project and not isinstance(store, CarriedStore):
        return Vault(settings, f"account:{project.account(request).id}")
    snapshot = store.load(OWNER)
    owner = snapshot.get(OWNER).id or moment.new_id() + moment.new_id()
    store.commit(snapshot, Changes().put(OWNER, snapshot.get(OWNER).but(id=owner)))
    return Vault(settings, f"browser:{owner}")


CallerVault = Annotated[Vault, Depends(_vault)]
