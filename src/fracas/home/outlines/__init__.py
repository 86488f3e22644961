"""An encounter's commands as the parts that the builder has controls for, and back."""
