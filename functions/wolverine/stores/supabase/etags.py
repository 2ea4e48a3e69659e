"""An ETag names the revision of each feature, so that a change to one does not refuse a write to another."""

from collections.abc import Iterable, Mapping

from wolverine.errors import StaleError, WolverineError


class PreconditionError(WolverineError):
    """Not a `StaleError`, because trying again on fresh state cannot help."""

    status = 412

    def __init__(self) -> None:
        stale = StaleError()
        super().__init__(stale.code, stale.message)


def etag(workspace_id: str, revisions: Mapping[str, str]) -> str:
    return '"' + ".".join([workspace_id, *(f"{name}-{token}" for name, token in sorted(revisions.items()))]) + '"'


def require_match(if_match: str, current: str, features: Iterable[str]) -> None:
    prefixes = tuple(f"{feature}-" for feature in features)

    def relevant(tag: str) -> list[str]:
        # A proxy that compresses a reply marks its tag as weak.
        workspace_id, *parts = tag.strip().removeprefix("W/").strip('"').split(".")
        return [workspace_id, *(part for part in parts if part.startswith(prefixes))]

    if if_match.strip() != "*" and relevant(current) not in map(relevant, if_match.split(",")):
        raise PreconditionError
