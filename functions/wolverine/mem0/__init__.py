"""Mem0 as an account's memory provider. Our tables stay the record; Mem0 extracts, holds a copy and searches it."""
