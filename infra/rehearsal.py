"""What it takes to run the bundle off Lambda, for the tests and the benchmark."""

import re
import shutil
import tempfile
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock

from infra.bundle import BUILD, ROOT, compile_bytecode, install_for_lambda

DEV_LOCK = ROOT / "requirements" / "dev.txt"


def runtime_libraries() -> Path:
    """A folder with boto3, like the /var/runtime that Lambda puts after the bundle on the path."""
    [version] = re.findall(r"^boto3==(\S+)", DEV_LOCK.read_text(), re.MULTILINE)
    folder = BUILD / f"runtime-{version}"
    BUILD.mkdir(parents=True, exist_ok=True)
    with FileLock(BUILD / "runtime.lock"), tempfile.TemporaryDirectory(dir=BUILD) as scratch:
        if not folder.exists():
            install_for_lambda(Path(scratch, "runtime"), "boto3", "-c", DEV_LOCK)
            compile_bytecode(Path(scratch, "runtime"))
            shutil.move(Path(scratch, "runtime"), folder)
    return folder


def http_event(method: str, target: str, headers: Mapping[str, str], body: bytes = b"") -> dict[str, Any]:
    """An HTTP API event, payload format 2.0. Like the gateway, it reads a body of a textual type as text."""
    path, _, query = target.partition("?")
    textual = headers.get("content-type", "").startswith(("text/", "application/json"))
    host = "abcdefghij.execute-api.eu-west-1.amazonaws.com"
    event: dict[str, Any] = {
        "version": "2.0",
        "routeKey": "$default",
        "rawPath": path,
        "rawQueryString": query,
        "headers": {**headers, "host": host, "content-length": str(len(body)), "x-forwarded-proto": "https"},
        "requestContext": {
            "accountId": "123456789012",
            "apiId": "abcdefghij",
            "domainName": host,
            "http": {"method": method, "path": path, "protocol": "HTTP/1.1", "sourceIp": "192.0.2.1"},
            "requestId": "JKJaXmPLvHcESHA=",
            "routeKey": "$default",
            "stage": "$default",
        },
        "isBase64Encoded": bool(body) and not textual,
    }
    if body:
        event["body"] = body.decode(errors="replace") if textual else b64encode(body).decode()
    return event
