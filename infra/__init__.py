"""Puts Wolverine on AWS: the template, the bundle and the commands."""
