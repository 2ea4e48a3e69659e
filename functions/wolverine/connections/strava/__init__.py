"""Questions answered through Strava's MCP connector. Nothing that it returns is stored."""
