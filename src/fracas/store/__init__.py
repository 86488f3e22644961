"""SQLite storage: fights, their logs and the format's version."""
