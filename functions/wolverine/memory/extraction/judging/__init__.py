"""Decides which clauses state something lasting, and of what category."""
