"""Facts: what is stored, how it changes and how it is recalled."""
