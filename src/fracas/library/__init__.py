"""Creatures, parties and prepared encounters, and one reader for each format that they come in."""
