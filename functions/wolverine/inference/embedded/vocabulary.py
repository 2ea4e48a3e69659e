"""Copies a byte-level BPE tokenizer and its chat template into a GGUF file."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gguf import GGUFWriter, TokenType

from wolverine.inference.embedded.source import ModelError

UNSUPPORTED = (
    "Only SmolLM2, SmolLM3 and chat models built like them can be converted. "
    "Set WOLVERINE_EMBEDDED_MODEL to a GGUF file or a repository of GGUF files."
)


def add_vocabulary(writer: GGUFWriter, files: Mapping[str, Path], config: Mapping[str, Any]) -> None:
    tokenizer = json.loads(files["tokenizer.json"].read_bytes())
    settings = json.loads(files["tokenizer_config.json"].read_bytes())
    separate = files.get("chat_template.jinja")
    template = separate.read_text("utf-8") if separate else settings.get("chat_template")
    if tokenizer["model"].get("type") != "BPE" or not isinstance(template, str):
        raise ModelError(UNSUPPORTED)

    entries = {index: (text, TokenType.NORMAL) for text, index in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        entries[added["id"]] = (added["content"], TokenType.CONTROL if added["special"] else TokenType.USER_DEFINED)
    tokens = [entries.get(index, (f"[PAD{index}]", TokenType.UNUSED)) for index in range(config["vocab_size"])]
    ids = {text: index for index, (text, _) in entries.items()}

    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_splitting_rule(tokenizer))
    writer.add_token_list([text for text, _ in tokens])
    writer.add_token_types([kind for _, kind in tokens])
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    end = settings["eos_token"]
    writer.add_eos_token_id(ids[end if isinstance(end, str) else end["content"]])
    writer.add_add_bos_token("bos_token" in template)
    writer.add_chat_template(template)


def _splitting_rule(tokenizer: Mapping[str, Any]) -> str:
    """llama.cpp has each way of splitting text into words built in, under a name."""
    steps = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    kinds = [step["type"] for step in steps]
    if kinds == ["Digits", "ByteLevel"]:
        return "smollm"
    if kinds == ["Split", "ByteLevel"] and r"\p{N}{1,3}" in steps[0]["pattern"].get("Regex", ""):
        return "llama-bpe"
    raise ModelError(UNSUPPORTED)
