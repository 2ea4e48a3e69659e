"""Computes a plan by rules. The same request always gives the same plan."""
