"""What the Systems page lists, explains and edits."""
