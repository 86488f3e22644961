"""Dice notation, score formulas and keyed random numbers."""
