"""Agents, each a SOUL.md and a SOUL.yaml."""
