"""Choosing the facts that a reply receives."""
