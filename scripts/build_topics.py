"""Compiles recall's topics.toml into topics.npy, so that a cold start need not embed them."""

import numpy as np

from wolverine.inference.embedder import Embedder
from wolverine.inference.embedder_files import embedder_files
from wolverine.memory.recall.topics import COMPILED, compile_topics

if __name__ == "__main__":
    np.save(COMPILED, compile_topics(Embedder(*embedder_files())).astype(np.float16))
