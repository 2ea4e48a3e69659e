"""The real 135M model, fetched and converted once and then kept in the person's data folder."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import gguf
import httpx2
import numpy as np
import openai
import platformdirs
import pytest

from wolverine.inference.embedded.convert import Tensor, _quantised
from wolverine.inference.embedded.fetch import fetch
from wolverine.inference.embedded.model import EmbeddedModel
from wolverine.inference.embedded.source import SMALLEST, SMOLLM3_PREFIX, find_source

SOUL = "You are a calm running coach. Answer first, briefly, with one next step. " * 8


@pytest.fixture(scope="module")
def file():
    source = find_source(SMALLEST, Path(platformdirs.user_data_dir("wolverine")) / "models")
    fetch(source, lambda *progress: None)
    return str(source.file)


def started(file, folder):
    model = EmbeddedModel(file, folder)
    model.prepare(SOUL)
    assert model.wait(120), model.readiness()
    return model


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("models")


@pytest.fixture(scope="module")
def model(file, folder):
    model = started(file, folder)
    yield model
    model.close()


def ask(model, question, system=SOUL, fields=None, **options):
    client = openai.OpenAI(base_url=model.base_url, api_key=model.api_key, max_retries=0, timeout=60)
    messages = [{"role": "system", "content": system}, {"role": "user", "content": question}]
    options = {"max_tokens": 1, "temperature": 0, "extra_body": fields or model.chat_fields, **options}
    return client.chat.completions.create(model=model.name, messages=messages, **options)


def cached(reply):
    return reply.usage.prompt_tokens_details.cached_tokens


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", httpx2.URL(url).port)) == 0


def test_the_converted_model_answers_sensibly(model):
    assert "Paris" in ask(model, "What is the capital of France?", max_tokens=12).choices[0].message.content


def test_only_the_holder_of_the_key_gets_in_and_there_is_no_web_page(model):
    root = model.base_url.removesuffix("/v1")
    assert root.startswith("http://127.0.0.1:")
    assert httpx2.post(f"{model.base_url}/chat/completions", json={"messages": []}).status_code == 401
    key = {"Authorization": f"Bearer {model.api_key}"}
    assert httpx2.get(root, headers=key).status_code == 404
    assert httpx2.get(f"{root}/slots", headers=key).status_code == 501


def test_a_chats_cached_prompt_survives_other_requests_but_not_forget(model):
    question = "I am allergic to peanuts, and to shellfish as well. " * 5
    length = ask(model, question).usage.prompt_tokens
    for task in ("Extract lasting facts.", "Do these conflict?", "Pick a number."):
        ask(model, question, task, model.side_fields)
    assert cached(ask(model, question)) == length - 1
    model.forget().join()
    assert 100 < cached(ask(model, question)) < length - 50
    assert cached(ask(model, question, "Pick a number.", model.side_fields)) == 0


def test_dropping_the_connection_stops_generation(model):
    endless = {**model.chat_fields, "ignore_eos": True}
    with ask(model, "Count.", fields=endless, max_tokens=3000, stream=True) as stream:
        next(stream)
    # Saving a slot waits until it is idle, and tells how many tokens it came to hold.
    assert model._server._call("/slots/0?action=save", {"filename": "probe"})["n_saved"] < 1500


def test_a_crash_is_reported_and_the_restart_is_already_warm(file, folder, model):
    [saved] = folder.glob("*.prompt")
    written = saved.stat().st_mtime_ns
    second = started(file, folder)
    try:
        os.kill(second._server._process.pid, signal.SIGKILL)
        until(lambda: second.readiness().state == "failed")
        second.prepare(SOUL)
        assert second.wait(60)
        assert cached(ask(second, "Should I run today?")) > 100
        assert saved.stat().st_mtime_ns == written
        assert second.api_key != model.api_key
    finally:
        second.close()
    assert not listening(second.base_url)


def test_the_model_logs_no_content_and_does_not_outlive_a_killed_server(file, folder):
    program = (
        "import pathlib, sys; from wolverine.inference.embedded.model import EmbeddedModel;"
        "model = EmbeddedModel(sys.argv[1], pathlib.Path(sys.argv[2])); model.prepare(''); model.wait(60);"
        "print(model.base_url, model.api_key, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program, file, folder], text=True, **pipes) as server:
        try:
            url, key = server.stdout.readline().split()
            body = json.dumps({"messages": [{"role": "user", "content": "peanuts"}], "max_tokens": 1})
            key = {"Authorization": f"Bearer {key}"}
            assert httpx2.post(f"{url}/chat/completions", content=body, headers=key, timeout=60).is_success
            assert httpx2.post(f"{url}/chat/completions", content=body[:-22], headers=key).is_error
        finally:
            server.kill()
        assert "peanuts" not in server.stdout.read() + server.stderr.read()
    until(lambda: not listening(url))


def test_smollm3_gets_its_prefix_whatever_its_file_is_called(tmp_path, model):
    writer = gguf.GGUFWriter(tmp_path / "coach.gguf", "smollm3")
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.close()
    assert EmbeddedModel(str(tmp_path / "coach.gguf"), tmp_path).system_prefix == SMOLLM3_PREFIX
    assert EmbeddedModel(None, tmp_path).system_prefix == SMOLLM3_PREFIX
    assert model.system_prefix == ""


@pytest.mark.parametrize("kind", [gguf.GGMLQuantizationType.Q4_0, gguf.GGMLQuantizationType.Q8_0])
def test_conversion_keeps_the_weights_and_interleaves_each_heads_halves(tmp_path, kind):
    weights = np.random.default_rng(0).uniform(-1, 1, (8, 64)).astype(np.float32)
    (tmp_path / "raw").write_bytes((weights.view(np.uint32) >> 16).astype(np.uint16).tobytes())
    tensor = Tensor("blk.0.attn_q.weight", tmp_path / "raw", 0, weights.shape, "BF16")
    restored = gguf.dequantize(_quantised(tensor, kind, {"head_dim": 4}), kind)
    assert np.abs(restored - weights[[0, 2, 1, 3, 4, 6, 5, 7]]).max() < 0.13
