"""One party through several encounters in a row, with rests between."""
