"""Tactical combat with no grid: drawing the map, moving on it, and who can reach whom."""
