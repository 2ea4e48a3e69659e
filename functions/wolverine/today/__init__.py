"""The morning's screen, which reads both the records and the plan."""
