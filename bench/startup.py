"""Time from starting `wolverine serve` to its first answer, beside an empty FastAPI app on the same server.

python -m bench.startup
"""

import socket
import statistics
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from os import environ
from pathlib import Path

RUNS = 7
PATIENCE_SECONDS = 60
BARE = "import sys, fastapi, uvicorn; uvicorn.run(fastapi.FastAPI(), port=int(sys.argv[1]))"
COMMANDS = {
    "Empty FastAPI": [sys.executable, "-c", BARE],
    "Wolverine": [str(Path(sys.executable).with_name("wolverine")), "serve", "--no-browser", "--port"],
}


def seconds_to_answer(command: list[str], data_folder: str) -> float:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    began = time.perf_counter()
    environment = {**environ, "WOLVERINE_DATA_DIR": data_folder}
    server = subprocess.Popen(
        [*command, str(port)], env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    try:
        while server.poll() is None and time.perf_counter() - began < PATIENCE_SECONDS:
            try:
                connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
                connection.request("GET", "/api/v1/status")
                connection.getresponse()
                return time.perf_counter() - began
            except ConnectionError:
                time.sleep(0.01)
        raise SystemExit(f"{command[0]} did not answer.")
    finally:
        server.terminate()
        server.wait()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        runs = [[seconds_to_answer(command, folder) for command in COMMANDS.values()] for _ in range(RUNS)]
    medians = [statistics.median(times) for times in zip(*runs, strict=True)]
    for name, median in zip(COMMANDS, medians, strict=True):
        print(f"{name}: {median:.2f} s, {median / medians[0]:.1f}x")


if __name__ == "__main__":
    main()
