"""Turns, attacks, damage and effects, and the engine that runs them."""
