"""Garmin and Strava, connected with the person's own credentials."""
