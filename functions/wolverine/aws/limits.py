"""Daily limits on signed-out model calls, counted in DynamoDB so that they hold across instances."""

import hmac
import ipaddress
import logging
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta

from starlette.requests import Request

from wolverine.aws.clients import Service
from wolverine.aws.secrets import ADDRESS_KEY, Secrets
from wolverine.aws.stack import Stack
from wolverine.errors import ForbiddenError, RateLimitedError

log = logging.getLogger(__name__)


def network_of(address: str) -> str:
    """One subscriber holds a whole IPv6 /56 or /64, and could otherwise be a new caller with each request."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 56), strict=False))
    return str(parsed)


class DailyLimits:
    """Fails closed: without a count, there is no call."""

    def __init__(self, stack: Stack, secrets: Secrets, clock: Callable[[], datetime], *, accounts: bool) -> None:
        self._stack = stack
        self._secrets = secrets
        self._clock = clock
        self._dynamodb = Service("dynamodb")
        self._otherwise = " Sign in to chat now." if accounts else ""

    def __call__(self, request: Request) -> None:
        stack = self._stack
        key = self._secrets.get(ADDRESS_KEY) if stack.signed_out_chat and stack.limits_table else None
        if key is None:
            raise ForbiddenError("signed_out_chat_off", f"This site has signed-out chat turned off.{self._otherwise}")
        day = self._clock().astimezone(UTC).date()
        ends = datetime.combine(day + timedelta(days=1), time(), UTC)
        # Keyed, since all IPv4 addresses can be hashed in minutes; dated, so that two days cannot be linked.
        network = network_of(request.client.host if request.client else "")
        caller = hmac.new(key.encode(), f"{day} {network}".encode(), "sha256").hexdigest()[:32]
        # The caller first, so that one who is over their own limit cannot use up everyone's.
        if not self._count(f"v1/{day}/{caller}", stack.calls_per_caller, ends):
            raise self._refusal(f"You have used today's {stack.calls_per_caller} signed-out messages.")
        if not self._count(f"v1/{day}/all", stack.calls_in_all, ends):
            log.warning("The daily total of signed-out calls is used up.", extra={"fields": {"code": "daily_total"}})
            raise self._refusal("This site has used today's signed-out messages.")

    def _refusal(self, reason: str) -> RateLimitedError:
        return RateLimitedError("daily_limit", f"{reason} The count starts again at midnight UTC.{self._otherwise}")

    def _count(self, counter: str, limit: int, ends: datetime) -> bool:
        if limit < 1:
            return False
        with self._dynamodb.calling() as dynamodb:
            try:
                dynamodb.update_item(
                    TableName=self._stack.limits_table,
                    Key={"id": {"S": counter}},
                    UpdateExpression="SET expires_at = :ends ADD calls :one",
                    ConditionExpression="attribute_not_exists(calls) OR calls < :most",
                    ExpressionAttributeValues={
                        ":one": {"N": "1"},
                        ":most": {"N": str(limit)},
                        # An hour late, so that an instance whose clock is behind still finds the count.
                        ":ends": {"N": str(int(ends.timestamp()) + 3600)},
                    },
                )
            except dynamodb.exceptions.ConditionalCheckFailedException:
                return False
        return True
