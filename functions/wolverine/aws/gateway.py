"""Stands between API Gateway's events and Mangum: who is calling, how long is left, and what fits in a reply."""

import asyncio
import gzip
import hashlib
import hmac
import json
import logging
import math
import time
from base64 import b64decode, b64encode
from typing import Any

from mangum import Mangum
from mangum.types import ASGI

from wolverine.aws.invocation import INVOCATION, Invocation
from wolverine.errors import ForbiddenError, TooLargeError, WolverineError

# CloudFront sets these, replacing any that the caller sent.
ORIGIN_HEADER = "x-wolverine-origin"
ADDRESS_HEADER = "x-wolverine-address"
# By the header that carries it, what the caller sent and the gateway could not be given.
ORIGINALS = {"x-wolverine-content-type": "content-type", "x-wolverine-host": "host"}

MAX_PAYLOAD_BYTES = 6_200_000  # Lambda's 6 MiB, less room for the headers.
COMPRESS_FROM_BYTES = 4_000

Payload = dict[str, Any]
log = logging.getLogger(__name__)


class Gateway:
    def __init__(self, app: ASGI, origin_digest: str | None) -> None:
        self._loop = asyncio.new_event_loop()
        asyncio.set_event_loop(self._loop)
        self._mangum = Mangum(app, lifespan="off")  # It would run the lifespan protocol on every call.
        self._origin_digest = origin_digest

    def __call__(self, event: Payload, context: Any) -> Payload:
        request_id = getattr(context, "aws_request_id", None)
        remaining = getattr(context, "get_remaining_time_in_millis", lambda: math.inf)()
        token = INVOCATION.set(Invocation(request_id, time.monotonic() + remaining / 1000))
        asyncio.set_event_loop(self._loop)  # Mangum runs on the calling thread's loop, and a test's thread has none.
        headers = {name.lower(): value for name, value in (event.get("headers") or {}).items()}
        try:
            reply = self._mangum(self._admitted(event, headers), context)
            reply = _fitted(reply, headers.get("accept-encoding"))
        except WolverineError as error:
            log.warning("Refused.", extra={"fields": {"status": error.status, "code": error.code}})
            plain = {"content-type": "application/json", "cache-control": "no-store"}
            reply = {"statusCode": error.status, "headers": plain, "body": json.dumps(error.body())}
        finally:
            INVOCATION.reset(token)
        if request_id:
            reply.setdefault("headers", {})["x-request-id"] = str(request_id)
        return reply

    def _admitted(self, event: Payload, headers: dict[str, str]) -> Payload:
        """The API has a public address of its own, where anyone could claim to be any caller."""
        if self._origin_digest is None:
            return event
        offered = hashlib.sha256(headers.pop(ORIGIN_HEADER, "").encode(errors="replace")).hexdigest()
        if not hmac.compare_digest(offered, self._origin_digest):
            raise ForbiddenError("wrong_host", "Use the site's own address.")
        headers |= {name: headers.pop(carrier) for carrier, name in ORIGINALS.items() if carrier in headers}
        http = event["requestContext"]["http"] | {"sourceIp": headers.pop(ADDRESS_HEADER, "")}
        return event | {"headers": headers, "requestContext": event["requestContext"] | {"http": http}}


def _takes_gzip(accept_encoding: str | None) -> bool:
    for choice in (accept_encoding or "").lower().replace(" ", "").split(","):
        coding, _, weight = choice.partition(";q=")
        if coding in ("gzip", "*"):
            return not weight or bool(weight.strip("0."))
    return False


def _fitted(reply: Payload, accept_encoding: str | None) -> Payload:
    body, headers = reply.get("body", ""), reply.get("headers", {})
    if len(body) < COMPRESS_FROM_BYTES or "content-encoding" in headers:
        return reply
    if not _takes_gzip(accept_encoding):
        if len(json.dumps(body)) <= MAX_PAYLOAD_BYTES:  # Lambda counts the reply as JSON, escapes included.
            return reply
        if accept_encoding is not None:  # Without the header, HTTP allows any coding.
            raise TooLargeError("reply_too_large", "This reply is too large to send plain. Accept gzip and ask again.")
    packed = gzip.compress(b64decode(body) if reply.get("isBase64Encoded") else body.encode(), 6, mtime=0)
    encoded = b64encode(packed).decode()
    if len(encoded) > MAX_PAYLOAD_BYTES:
        raise TooLargeError(
            "reply_too_large", "This is too large to send, even compressed. Export one agent's memory at a time."
        )
    headers = headers | {"content-encoding": "gzip", "content-length": str(len(packed)), "vary": "Accept-Encoding"}
    return reply | {"headers": headers, "body": encoded, "isBase64Encoded": True}
