"""The one place that decides who sees what."""
