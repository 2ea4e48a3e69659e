"""The chat model and the embedder."""
