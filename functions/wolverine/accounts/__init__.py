"""Signed-in people: tokens, workspaces and limits."""
