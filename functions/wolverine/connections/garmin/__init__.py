"""Syncing activities and wearable days with a Garmin Personal API key."""
