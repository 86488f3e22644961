"""OSE, B/X, Basic Fantasy and their kin. `text` is the reader."""
