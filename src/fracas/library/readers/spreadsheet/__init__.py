"""CSV and xlsx. `sheets` is the reader."""
