"""One Lambda instance: the unzipped bundle inside runtime.py."""

import json
import re
import socket
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from infra.bundle import runtime_python
from infra.rehearsal import runtime_libraries

PAYLOAD_BYTES = 6 * 1024 * 1024


def _in_thread(function, *arguments):
    threading.Thread(target=function, args=arguments, daemon=True).start()


def _copy(source, target):
    with suppress(OSError):
        while data := source.recv(1 << 16):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_WR)


def _relay(listener):
    with suppress(OSError):
        while True:
            inside = listener.accept()[0]
            outside = socket.create_connection(listener.getsockname())
            _in_thread(_copy, inside, outside)
            _in_thread(_copy, outside, inside)


class Instance:
    def __init__(self, task, variables):
        """It can reach the loopback ports that its variables name, and nothing else."""
        ports = set(re.findall(r"//(?:127\.0\.0\.1|localhost):(\d+)", " ".join(variables.values())))
        self._channel, theirs = socket.socketpair()
        self._log = tempfile.NamedTemporaryFile("a")  # noqa: SIM115 (closed in close)
        script = [runtime_python(), "-I", "-S", Path(__file__).with_name("runtime.py")]
        with theirs:
            self._process = subprocess.Popen(
                [*script, str(theirs.fileno()), task, runtime_libraries(), *ports],
                env={"AWS_LAMBDA_FUNCTION_NAME": "wolverine", "LANG": "C.UTF-8", **variables},
                pass_fds=[theirs.fileno()],
                stdout=self._log,
                stderr=self._log,
            )
        word, descriptors, *_ = socket.recv_fds(self._channel, 16, len(ports))
        if word == b"refused":
            pytest.skip("This machine does not allow the namespaces that confine the bundle.")
        assert word == b"confined", self.log()
        self._listeners = [socket.socket(fileno=descriptor) for descriptor in descriptors]
        for listener in self._listeners:
            _in_thread(_relay, listener)
        self._channel.settimeout(60)
        self._stream = self._channel.makefile("rw")
        self._one_at_a_time = threading.Lock()

    def invoke(self, event):
        sent = json.dumps(event)
        assert len(sent) <= PAYLOAD_BYTES
        with self._one_at_a_time:
            print(sent, file=self._stream, flush=True)
            reply = self._stream.readline()
        assert reply, self.log()
        assert len(reply) <= PAYLOAD_BYTES
        return json.loads(reply)

    def log(self):
        return Path(self._log.name).read_text()

    def mapped_files(self):
        return Path(f"/proc/{self._process.pid}/maps").read_text()

    def peak_megabytes(self):
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self._process.pid}/status").read_text())[1]) / 1024

    def close(self):
        self._process.kill()
        self._process.wait()
        for listener in self._listeners:
            listener.shutdown(socket.SHUT_RDWR)
        for each in (*self._listeners, self._stream, self._channel, self._log):
            each.close()
