"""Health records: profile, check-ins, wearable days and activities."""
