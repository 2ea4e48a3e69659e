"""The in-process sentence embedder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
# Pinned, because the built-in extractor's weights were trained on exactly these vectors.
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
MAX_TOKENS = 256

Vectors = NDArray[np.float32]


class Embedder:
    dimensions = 384

    def __init__(self, model: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Inputs are a sentence long; a thread pool costs more than it saves.
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def tokens(self, text: str) -> tuple[list[int], Vectors]:
        """The text's token ids, and each token's vector in context."""
        ids = self._tokenizer.encode(text).ids
        row = np.array([ids], dtype=np.int64)
        inputs = {"input_ids": row, "attention_mask": np.ones_like(row), "token_type_ids": np.zeros_like(row)}
        return ids, self._session.run(None, inputs)[0][0]

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Unit vectors. One text at a time: the int8 model's output would otherwise depend on the rest of the batch."""
        rows = np.zeros((len(texts), self.dimensions), dtype=np.float32)
        for row, text in zip(rows, texts, strict=True):
            mean = self.tokens(text)[1].mean(axis=0)
            row[:] = mean / np.linalg.norm(mean)
        return rows


def embedder_files(folder: Path | None = None) -> list[Path]:
    """From the given folder, else from the Hugging Face cache, which is filled on first use (23 MB)."""
    if folder is not None:
        return [folder / name for name in FILES]
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    def find(name: str) -> str:
        cached = try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
        return cached if isinstance(cached, str) else hf_hub_download(REPOSITORY, name, revision=REVISION)

    return [Path(find(name)) for name in FILES]
