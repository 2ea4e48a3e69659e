"""Committing the result of a model call, during which the person may have changed something."""

from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel

from wolverine.errors import StaleError
from wolverine.stores.carried import CarriedStore
from wolverine.stores.documents import Changes, Snapshot, Store

ATTEMPTS = 3
T = TypeVar("T")


def commit_result(
    store: Store, snapshot: Snapshot, rule: Callable[[Snapshot], tuple[Changes, T]], retry_path: str, result: BaseModel
) -> T:
    """Applies `rule`, and again to fresh state if that was stale. Signed out, the page does so by posting `result`."""
    if isinstance(store, CarriedStore):
        store.retry = {"method": "POST", "path": retry_path, "body": result.model_dump(mode="json")}
    for attempt in range(ATTEMPTS):
        if attempt:
            snapshot = store.load(*snapshot.wanted)
        changes, outcome = rule(snapshot)
        try:
            store.commit(snapshot, changes)
        except StaleError:
            continue
        return outcome
    raise StaleError
