"""Wolverine: a personal health agent with a memory people can trust."""

import os

__version__ = "0.1.0"

# Both libraries report usage by default and read these switches when they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
