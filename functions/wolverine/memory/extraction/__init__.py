"""Turns one message into findings. docs/learning.md explains the steps."""
