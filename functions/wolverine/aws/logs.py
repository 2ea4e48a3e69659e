"""One JSON object to a line, with the request's id and nothing that a person wrote."""

import json
import logging
import sys
from datetime import UTC, datetime

from wolverine.aws.invocation import INVOCATION


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "request_id": INVOCATION.get().request_id,
            "logger": record.name,
        }
        if record.name.partition(".")[0] == "wolverine":
            line |= {"message": record.getMessage(), **getattr(record, "fields", {})}
        else:  # Libraries log URLs, bodies and exception messages, so only the place is kept.
            line["at"] = f"{record.module}:{record.lineno}"
        if record.exc_info and record.exc_info[0]:
            line["exception"] = record.exc_info[0].__name__
        return json.dumps(line, default=str)


def log_as_json() -> None:
    handler = logging.StreamHandler(sys.stdout)
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)  # A serialiser's warning quotes the value.
    logging.getLogger("wolverine").setLevel(logging.INFO)
