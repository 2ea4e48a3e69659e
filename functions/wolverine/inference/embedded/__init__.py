"""The chat model that runs on this machine when no other is configured."""
