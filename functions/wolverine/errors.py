"""Every failure that a caller sees: a stable code, and a sentence that says what to do next."""

from typing import Any


class WolverineError(Exception):
    """Messages are shown to people and may be logged, so they never quote stored or typed text."""

    status = 500

    def __init__(self, code: str, message: str, **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.details = details

    def body(self) -> dict[str, Any]:
        return {"error": {"code": self.code, "message": self.message, **self.details}}


class UnauthorizedError(WolverineError):
    status = 401


class ForbiddenError(WolverineError):
    status = 403


class NotFoundError(WolverineError):
    status = 404


class ConflictError(WolverineError):
    status = 409


class TooLargeError(WolverineError):
    status = 413


class InvalidError(WolverineError):
    status = 422


class RateLimitedError(WolverineError):
    status = 429


class UpstreamError(WolverineError):
    """An outside service answered, but not usefully."""

    status = 502


class UnavailableError(WolverineError):
    """An outside service is down, slow or not ready. The same request may work later."""

    status = 503


class StaleError(ConflictError):
    def __init__(self) -> None:
        super().__init__(
            "stale_revision", "This changed in another tab or device. Nothing was saved; look again and retry."
        )
