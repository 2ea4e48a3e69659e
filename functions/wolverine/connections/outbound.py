"""The HTTP client for outside services, and their failures in plain words. No message quotes what they sent."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

import httpx2

from wolverine import __version__
from wolverine.connections.models import Service
from wolverine.errors import RateLimitedError, UnavailableError, UpstreamError, WolverineError
from wolverine.inference.client import trusted_certificates

MAX_REPLY_BYTES = 8_000_000
USUAL_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 60, 86_400


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > MAX_REPLY_BYTES:
                raise httpx2.DecodingError("The reply is too large.")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


async def _bound(response: httpx2.Response) -> None:
    if isinstance(response.stream, httpx2.AsyncByteStream):
        response.stream = _Bounded(response.stream)


def http_client(url: str, seconds: float) -> httpx2.AsyncClient:
    """It follows no redirect, which could lead credentials elsewhere."""
    return httpx2.AsyncClient(
        headers={"User-Agent": f"Wolverine/{__version__}"},
        timeout=seconds,
        verify=trusted_certificates(),
        # A proxy named in the environment must not see traffic meant for this computer.
        trust_env=urlsplit(url).hostname not in ("localhost", "127.0.0.1", "::1"),
        event_hooks={"response": [_bound]},
    )


def slow(service: Service) -> UnavailableError:
    return UnavailableError(f"{service}_slow", f"{service.title()} took too long to answer. Try again.")


def down(service: Service) -> UnavailableError:
    return UnavailableError(f"{service}_down", f"{service.title()} is down or out of reach. Try again shortly.")


def nonsense(service: Service) -> UpstreamError:
    return UpstreamError(f"{service}_nonsense", f"{service.title()}'s answer could not be read. Try again later.")


def busy(service: Service, seconds: int) -> RateLimitedError:
    wait = f"{seconds} seconds" if 1 < seconds <= 90 else f"{-(-seconds // 60)} minutes" if seconds > 1 else "a moment"
    return RateLimitedError(
        f"{service}_rate_limited", f"{service.title()} asks for a pause. Try again in {wait}.", retry_after=seconds
    )


def pause_asked(response: httpx2.Response, now: datetime) -> int:
    """Retry-After, which is a number of seconds or a date."""
    given = response.headers.get("retry-after", "").strip()
    try:
        seconds = int(given) if given.isdecimal() else (_http_date(given) - now).total_seconds()
    except (ValueError, OverflowError):
        return USUAL_PAUSE_SECONDS
    return round(min(max(seconds, 1), LONGEST_PAUSE_SECONDS))


def _http_date(text: str) -> datetime:
    moment = parsedate_to_datetime(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def broken_exchange(service: Service, error: BaseException) -> WolverineError | None:
    """What to say for a timeout or a network fault. None for anything else."""
    if isinstance(error, TimeoutError | httpx2.TimeoutException):
        return slow(service)
    if isinstance(error, httpx2.DecodingError):
        return nonsense(service)
    return down(service) if isinstance(error, httpx2.HTTPError | OSError) else None


def first_cause(error: BaseException) -> BaseException:
    """Task groups wrap what went wrong. One of our own errors says the most."""
    if not isinstance(error, BaseExceptionGroup):
        return error
    causes = [first_cause(each) for each in error.exceptions]
    return next((each for each in causes if isinstance(each, WolverineError)), causes[0])
