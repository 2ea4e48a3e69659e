"""Replies, their guards and saved conversations."""
