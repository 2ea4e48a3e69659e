"""The short summary of the person that goes with every reply."""
