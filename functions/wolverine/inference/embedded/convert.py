"""Writes a Llama-family safetensors checkpoint as a quantised GGUF file, with numpy and no torch."""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Kind
from numpy.typing import NDArray

from wolverine.inference.embedded.source import ModelError
from wolverine.inference.embedded.vocabulary import UNSUPPORTED, add_vocabulary

ARCHITECTURES = {"llama": gguf.MODEL_ARCH.LLAMA, "smollm3": gguf.MODEL_ARCH.SMOLLM3}
STORED = {"BF16": np.uint16, "F16": np.float16, "F32": np.float32}
# Four bits wreck a small model, and save it little time.
SMALL_PARAMETERS = 1_000_000_000
BLOCK = 32
VALUES_AT_ONCE = 1 << 17  # Stays in the processor's cache.


@dataclass(frozen=True)
class Tensor:
    name: str
    path: Path
    offset: int
    shape: tuple[int, ...]
    stored: str

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def rows(self, count: int) -> Iterator[NDArray[np.float32]]:
        width = self.shape[-1]
        with self.path.open("rb") as file:
            file.seek(self.offset)
            for start in range(0, self.size, count * width):
                values = np.fromfile(file, STORED[self.stored], min(count * width, self.size - start))
                if self.stored == "BF16":
                    values = (values.astype(np.uint32) << 16).view(np.float32)
                yield values.astype(np.float32, copy=False).reshape(-1, width)


def converted_bytes(download_bytes: int) -> int:
    """A little more than the converted file of a 16-bit checkpoint takes."""
    return int(download_bytes * (0.6 if download_bytes < 2.1 * SMALL_PARAMETERS else 0.4))


def require_convertible(config: Mapping[str, Any]) -> None:
    if config.get("model_type") not in ARCHITECTURES or config.get("rope_scaling") or "rope_theta" not in config:
        raise ModelError(UNSUPPORTED)


def convert(files: Mapping[str, Path], target: Path, report: Callable[[float], None]) -> None:
    """`files` maps the repository's file names to their copies. `report` gets the share done."""
    config = json.loads(files["config.json"].read_bytes())
    require_convertible(config)
    architecture = ARCHITECTURES[config["model_type"]]
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    tensors = [
        tensor for name, path in files.items() if name.endswith(".safetensors") for tensor in _tensors(path, names)
    ]
    parameters = sum(tensor.size for tensor in tensors)
    report(0)

    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[architecture])
    try:
        _add_shape(writer, config)
        add_vocabulary(writer, files, config)
        for tensor in tensors:
            kind = _kind(tensor, parameters)
            size = math.prod(gguf.quant_shape_to_byte_shape(tensor.shape, kind))
            writer.add_tensor_info(tensor.name, tensor.shape, np.dtype(np.float32), size, raw_dtype=kind)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        done = 0
        for tensor in tensors:
            writer.write_tensor_data(_quantised(tensor, _kind(tensor, parameters), config))
            done += tensor.size
            report(done / parameters)
    finally:
        writer.close()


def _tensors(path: Path, names: gguf.TensorNameMap) -> Iterator[Tensor]:
    with path.open("rb") as file:
        length = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(length))
    header.pop("__metadata__", None)
    for key, entry in header.items():
        name = names.get_name(key, try_suffixes=(".weight",))
        if name is None or entry["dtype"] not in STORED:
            raise ModelError(UNSUPPORTED)
        yield Tensor(name, path, 8 + length + entry["data_offsets"][0], tuple(entry["shape"]), entry["dtype"])


def _kind(tensor: Tensor, parameters: int) -> Kind:
    if len(tensor.shape) == 1 or tensor.shape[-1] % BLOCK:
        return Kind.F32
    # The embeddings also score the next token, where rounding shows most.
    return Kind.Q8_0 if parameters < SMALL_PARAMETERS or not tensor.name.startswith("blk.") else Kind.Q4_0


def _quantised(tensor: Tensor, kind: Kind, config: Mapping[str, Any]) -> NDArray[Any]:
    step = max(1, VALUES_AT_ONCE // tensor.shape[-1])
    rows = np.concatenate([gguf.quantize(chunk, kind) for chunk in tensor.rows(step)])
    if tensor.name.endswith(("attn_q.weight", "attn_k.weight")):
        # Transformers rotates the two halves of each head against each other; llama.cpp rotates neighbours.
        rows = rows.reshape(-1, 2, _head_size(config) // 2, rows.shape[-1]).swapaxes(1, 2).reshape(rows.shape)
    return rows


def _head_size(config: Mapping[str, Any]) -> int:
    return int(config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"])


def _add_shape(writer: gguf.GGUFWriter, config: Mapping[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config.get("num_key_value_heads", config["num_attention_heads"]))
    writer.add_key_length(_head_size(config))
    writer.add_value_length(_head_size(config))
    writer.add_rope_dimension_count(_head_size(config))
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
