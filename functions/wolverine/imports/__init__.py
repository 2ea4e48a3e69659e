"""Reading the files that people export from Garmin and Strava."""
