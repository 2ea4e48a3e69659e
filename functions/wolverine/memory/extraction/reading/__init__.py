"""Reads a message by rule: its clauses, who each is about, its mood and its dates."""
