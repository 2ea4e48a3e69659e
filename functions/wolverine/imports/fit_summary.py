"""Cuts a FIT file down to its summary messages, for the FIT library to decode.

The library takes about five seconds a megabyte, nearly all of it on track points, which are never kept. Stepping over
them needs only each message's length.
"""

import struct
from collections.abc import Iterator
from functools import cache

from wolverine.errors import TooLargeError
from wolverine.imports.findings import cut_short

# file_id, sport, session, lap, activity, and the two that describe developers' fields.
_KEPT = frozenset((0, 12, 18, 19, 34, 206, 207))
MAX_SUMMARY_BYTES = 1_000_000  # Room for some 4,000 laps.
_COMPRESSED, _DEFINITION, _DEVELOPER_FIELDS = 0x80, 0x40, 0x20


def is_fit(content: bytes, start: int = 0) -> bool:
    return content[start + 8 : start + 12] == b".FIT"


@cache
def _crc_table() -> list[int]:
    table = list(range(256))
    for _ in range(8):
        table = [(value >> 1) ^ (0xA001 * (value & 1)) for value in table]
    return table


def _checksum(content: bytes) -> int:
    table, crc = _crc_table(), 0
    for byte in content:
        crc = (crc >> 8) ^ table[(crc ^ byte) & 0xFF]
    return crc


def _kept_messages(body: bytes) -> bytes:
    kept = []
    layouts: dict[int, tuple[int, bool]] = {}  # By local number: a message's length, and whether it is kept.
    at = 0
    while at < len(body):
        header = body[at]
        if header & _COMPRESSED or not header & _DEFINITION:
            length, keep = layouts[(header >> 5) & 3 if header & _COMPRESSED else header & 15]
            end = at + 1 + length
        else:
            end = at + 6 + 3 * body[at + 5]
            length = sum(body[at + 7 : end : 3])
            if header & _DEVELOPER_FIELDS:
                start, end = end, end + 1 + 3 * body[end]
                length += sum(body[start + 2 : end : 3])
            keep = int.from_bytes(body[at + 3 : at + 5], "big" if body[at + 2] else "little") in _KEPT
            layouts[header & 15] = length, keep
        if end > len(body):
            raise IndexError
        if keep:
            kept.append(body[at:end])
        at = end
    return b"".join(kept)


def summaries(content: bytes) -> Iterator[tuple[bytes, bool]]:
    """Each file of a chain, cut down and without a checksum, and whether its own checksum was right."""
    start = kept = 0
    while is_fit(content, start):
        header_length, size = content[start], int.from_bytes(content[start + 4 : start + 8], "little")
        end = start + header_length + size
        if header_length < 12 or end + 2 > len(content) or (size == 0 and len(content) > end + 2):
            raise cut_short("FIT file")
        try:
            body = _kept_messages(content[start + header_length : end])
        except LookupError:
            raise cut_short("FIT file") from None
        if (kept := kept + len(body) + header_length) > MAX_SUMMARY_BYTES:
            raise TooLargeError("too_large", "A FIT file may hold 1 MB of laps and sessions at most.")
        stated = int.from_bytes(content[end : end + 2], "little")
        # Some makers leave the checksum at zero, or leave the header out of it.
        sound = stated == 0 or any(_checksum(content[at:end]) == stated for at in (start, start + header_length))
        header = struct.pack("<B3sI4s", 12, content[start + 1 : start + 4], len(body), b".FIT")
        yield header + body + b"\0\0", sound
        start = end + 2
