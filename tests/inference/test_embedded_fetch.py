"""Downloads, against a stand-in for the hub on loopback."""

import hashlib
import json
import random
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from wolverine.inference.embedded import hub
from wolverine.inference.embedded.fetch import fetch
from wolverine.inference.embedded.model import EmbeddedModel
from wolverine.inference.embedded.source import ORIGINAL, PUBLISHED, ModelError, find_source

WEIGHTS = random.Random(1).randbytes(600_000)
CHECKPOINT = {
    "config.json": b'{"model_type": "mamba"}',
    "tokenizer.json": b"{}",
    "tokenizer_config.json": b"{ }",
    "model.safetensors": WEIGHTS,
}


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), HubHandler)
        self.repositories = {PUBLISHED: {"m-f16.gguf": b"large", "m-Q4_K_M.gguf": WEIGHTS}}
        self.asked = []
        self.transfers = []
        self.status = None
        self.drop_after = None
        self.stall_after = None
        self.ranges = True
        self.damage = False
        self.released = threading.Event()

    def handle_error(self, request, client_address):
        pass  # Clients are killed on purpose.


class HubHandler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def answer(self, status, length=0, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": length, **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def do_GET(self):
        hub = self.server
        words = self.path.partition("?")[0].removeprefix("/api/models").strip("/").split("/")
        files = hub.repositories.get(repository := "/".join(words[:2]))
        hub.asked.append(repository)
        if hub.status or files is None:
            return self.answer(hub.status or 403)
        if len(words) == 2:
            listing = json.dumps({"id": repository, "sha": "a" * 40, "siblings": [{"rfilename": f} for f in files]})
            self.answer(200, len(listing))
            return self.wfile.write(listing.encode())
        data = files[words[-1]]
        if self.command == "HEAD":
            small = hashlib.sha1(b"blob %d\0" % len(data) + data)
            digest = (small if words[-1].endswith(".json") else hashlib.sha256(data)).hexdigest()
            return self.answer(200, len(data), ETag=f'"{digest}"')
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.ranges else 0
        hub.transfers.append((words[-1], start))
        rest = (data[::-1] if hub.damage else data)[start:]
        self.answer(206 if start else 200, len(rest))
        if stall := hub.stall_after:
            self.wfile.write(rest[:stall])
            hub.released.wait(30)
            rest = rest[stall:]
        return self.wfile.write(rest[: hub.drop_after])

    do_HEAD = do_GET


@pytest.fixture
def remote(monkeypatch):
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(hub, "RETRY_PAUSES", (0,))
        yield server
        server.released.set()
        server.shutdown()


def fetched(folder, setting=None):
    source = find_source(setting, folder)
    fetch(source, lambda *progress: None)
    return source.file.read_bytes()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def killed_midway(remote, folder):
    remote.stall_after = 200_000
    program = (
        "import pathlib, sys; from wolverine.inference.embedded.model import EmbeddedModel;"
        "model = EmbeddedModel(None, pathlib.Path(sys.argv[1])); model.prepare(''); model.wait(60)"
    )
    with subprocess.Popen([sys.executable, "-c", program, folder], stderr=subprocess.PIPE, text=True) as process:
        try:
            until(lambda: EmbeddedModel(None, folder).readiness().done_bytes == 200_000)
        finally:
            process.kill()
        remote.stall_after = None
        return process.stderr.read()


def test_the_size_is_told_without_the_network_or_any_heavy_import(remote, tmp_path):
    program = (
        "import pathlib, sys; from wolverine.inference.embedded.model import EmbeddedModel;"
        "print(EmbeddedModel(None, pathlib.Path(sys.argv[1])).readiness().model_dump_json());"
        "assert not {'numpy', 'gguf', 'xllamacpp', 'huggingface_hub'} & set(sys.modules)"
    )
    told = json.loads(subprocess.check_output([sys.executable, "-c", program, tmp_path]))
    assert (told["state"], told["download_bytes"]) == ("absent", 6_170_000_000)
    assert "usually 1.9 GB" in told["message"]
    assert remote.asked == []
    assert list(tmp_path.iterdir()) == []


def test_the_published_file_is_fetched_and_no_spare_copy_stays(remote, tmp_path):
    assert fetched(tmp_path) == WEIGHTS
    assert set(remote.asked) == {PUBLISHED}
    assert sum(path.stat().st_size for path in tmp_path.rglob("*")) == len(WEIGHTS)
    assert EmbeddedModel(None, tmp_path).readiness().state == "stopped"


def test_a_killed_download_showed_its_size_and_resumes_where_it_stopped(remote, tmp_path):
    terminal = killed_midway(remote, tmp_path)
    assert "Downloading the chat model SmolLM3-3B (1 MB)" in terminal
    assert "0%|" in terminal
    assert EmbeddedModel(None, tmp_path).readiness().download_bytes == len(WEIGHTS)
    assert fetched(tmp_path) == WEIGHTS
    assert [start for _, start in remote.transfers] == [0, 200_000]


def test_a_line_that_keeps_dropping_still_gets_there(remote, tmp_path):
    remote.drop_after = 100_000
    assert fetched(tmp_path) == WEIGHTS
    assert len(remote.transfers) == 6


def leave_half(remote, folder):
    def stop(stage, done, total):
        if done >= 200_000:
            raise InterruptedError

    remote.drop_after = 200_000
    with pytest.raises(InterruptedError):
        fetch(find_source(None, folder), stop)
    remote.drop_after = None


def test_a_mirror_without_ranges_starts_the_file_again(remote, tmp_path):
    leave_half(remote, tmp_path)
    remote.ranges = False
    assert fetched(tmp_path) == WEIGHTS


def test_a_file_that_changed_on_the_hub_is_not_joined_to_its_older_half(remote, tmp_path):
    leave_half(remote, tmp_path)
    remote.repositories[PUBLISHED]["m-Q4_K_M.gguf"] = WEIGHTS[::-1]
    assert fetched(tmp_path) == WEIGHTS[::-1]


def test_a_damaged_download_is_refused_and_fetched_afresh(remote, tmp_path):
    remote.damage = True
    with pytest.raises(ModelError, match="damaged"):
        fetched(tmp_path)
    remote.damage = False
    assert fetched(tmp_path) == WEIGHTS


def test_a_refusal_moves_on_to_the_original_weights_and_an_outage_does_not(remote, tmp_path):
    remote.repositories = {ORIGINAL: CHECKPOINT}
    assert [file.name for file in hub.locate(find_source(None, tmp_path))] == list(CHECKPOINT)
    remote.status, remote.asked = 500, []
    with pytest.raises(ModelError, match="could not be reached"):
        fetched(tmp_path)
    assert set(remote.asked) == {PUBLISHED}


def test_a_model_that_cannot_be_converted_is_refused_before_its_weights_are_fetched(remote, tmp_path):
    remote.repositories["some/model"] = CHECKPOINT
    with pytest.raises(ModelError, match="GGUF"):
        fetched(tmp_path, "some/model")
    assert remote.transfers == [("config.json", 0)]


def test_a_setting_picks_among_a_repositorys_files(remote, tmp_path):
    assert fetched(tmp_path, f"{PUBLISHED}:F16") == b"large"
    with pytest.raises(ModelError, match="no Q2_K GGUF"):
        fetched(tmp_path, f"{PUBLISHED}:Q2_K")
    with pytest.raises(ModelError, match="refused no/such"):
        fetched(tmp_path, "no/such")


def test_too_little_disk_is_reported_before_anything_is_fetched(remote, tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=50_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    model = EmbeddedModel(None, tmp_path)
    model.prepare("")
    assert not model.wait(30)
    assert "needs 201 MB of free disk space, and 50 MB is free" in model.readiness().message
    assert remote.transfers == []


def test_two_at_once_share_one_download_and_both_see_its_progress(remote, tmp_path):
    remote.stall_after = 200_000
    seen = ([], [])
    source = find_source(None, tmp_path)
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(fetch, source, lambda *progress, own=own: own.append(progress)) for own in seen]
        until(lambda: all(("downloading", 200_000, len(WEIGHTS)) in own for own in seen))
        remote.released.set()
    assert [run.exception() for run in runs] == [None, None]
    assert source.file.read_bytes() == WEIGHTS
    assert len(remote.transfers) == 1


def test_a_failure_is_explained_and_the_next_prepare_tries_again(remote, tmp_path):
    model = EmbeddedModel(None, tmp_path)
    remote.status = 503
    model.prepare("")
    assert not model.wait(30)
    assert model.readiness().state == "failed"
    remote.status, remote.stall_after = None, 200_000
    model.prepare("")
    model.prepare("")
    until(lambda: model.readiness().done_bytes == 200_000)
    assert (model.readiness().state, model.readiness().download_bytes) == ("downloading", len(WEIGHTS))
    remote.released.set()
    assert not model.wait(60)
    assert "did not load" in model.readiness().message  # Random bytes are no model.
    assert len(remote.transfers) == 1
    model.close()


@pytest.mark.parametrize("setting", ["missing.gguf", "models/missing.gguf", "llama3", "../x/y"])
def test_a_setting_that_names_nothing_says_so(setting, tmp_path):
    readiness = EmbeddedModel(setting, tmp_path).readiness()
    assert readiness.state == "failed"
    assert "no model file" in readiness.message
