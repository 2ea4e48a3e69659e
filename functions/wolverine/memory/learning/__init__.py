"""From a person's message to saved or proposed facts."""
