"""What the Parties page shows and edits."""
