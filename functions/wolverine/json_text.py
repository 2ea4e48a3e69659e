"""Bounding and parsing large JSON."""

import json
from typing import Any

from pydantic_core import from_json

from wolverine.errors import TooLargeError

# A backup that fills a request's 24 MB holds about a million.
MAX_JSON_VALUES = 1_200_000


def require_few_values(json_text: bytes | str) -> None:
    """Parsed, a megabyte of `{},` takes fifty. Marks inside strings count too, which errs on the safe side."""
    marks: Any = (",", "[", "{") if isinstance(json_text, str) else (b",", b"[", b"{")
    if len(json_text) > MAX_JSON_VALUES and sum(map(json_text.count, marks)) > MAX_JSON_VALUES:
        raise TooLargeError("too_large", f"JSON may hold {MAX_JSON_VALUES:,} values at most.")


def parse_json(json_text: bytes | str) -> Any:
    try:
        return from_json(json_text, cache_strings="keys")  # The cache outlives the request, so no values go in it.
    except ValueError:
        return json.loads(json_text)  # Slower, but it takes the half of a surrogate pair that a browser can send.
