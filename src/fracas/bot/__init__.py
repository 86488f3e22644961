"""The Discord bot. Only `client`, `slash`, `widgets` and `sending` need discord.py."""
