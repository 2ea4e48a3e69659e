"""The process that runs llama.cpp's server. It ends when its standard input does, however its parent dies."""

import json
import os
import sys
import threading
from typing import Any

import xllamacpp


def parameters(order: dict[str, Any]) -> Any:
    params = xllamacpp.CommonParams()
    params.model.path = order["file"]
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [order["api_key"]]
    params.model_alias = {order["name"]}
    params.ui = False
    params.endpoint_slots = False
    params.verbosity = 0
    params.n_parallel = order["slots"]
    params.n_ctx = order["slots"] * order["context_tokens"]
    params.cache_ram_mib = 0  # It would keep earlier prompts where they cannot be erased.
    params.cache_idle_slots = False
    params.slot_save_path = order["folder"] + os.sep
    params.n_batch = params.n_ubatch = 128  # A stopped request is noticed between batches.
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = order["threads"]
    return params


def main() -> None:
    order = json.loads(sys.stdin.readline())
    answer = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def leave_with_parent() -> None:
        sys.stdin.read()
        os._exit(0)

    watcher = threading.Thread(target=leave_with_parent, daemon=True)
    watcher.start()
    server = xllamacpp.Server(parameters(order))
    print(server.listening_address, file=answer, flush=True)
    watcher.join()


if __name__ == "__main__":
    main()
