"""`Fight`: do, undo and view. The only door for the layers above."""
