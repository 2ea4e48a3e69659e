"""Server-sent events, one to a chunk, each holding one line of JSON."""

EVENT_STREAM = "text/event-stream"


def _head(name: str) -> bytes:
    return f"event: {name}\ndata: ".encode()


def event(name: str, data: bytes) -> bytes:
    return _head(name) + data + b"\n\n"


def event_data(name: str, chunk: bytes) -> bytes | None:
    """The chunk's data, if it is an event of that name."""
    return chunk.removeprefix(_head(name)).rstrip() if chunk.startswith(_head(name)) else None
