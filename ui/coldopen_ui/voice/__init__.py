"""Voice on the laptop. Nothing of speech is imported until it is used."""
