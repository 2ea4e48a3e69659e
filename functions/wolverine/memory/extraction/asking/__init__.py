"""What a language model is asked, and the checks on what it answers."""
