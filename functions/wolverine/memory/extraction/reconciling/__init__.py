"""Sets a new statement against the facts already held."""
