"""The fast engine: fights with no map, compiled by Numba.

`tables` turns an arena into flat numbers, and the other modules play from those. Each follows the rule of the same name
in `initiative` or `rules`, and `tests/test_kernel.py` holds the two equal fight for fight. In jitted code, `t` is the
tables and `f` the fight, a set of combatants is a mask of bits, and nothing checks an index.
Numba can't type `:=` there.
"""
