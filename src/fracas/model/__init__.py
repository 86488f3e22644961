"""The types that every other package shares. Nothing here rolls, decides or prints."""
