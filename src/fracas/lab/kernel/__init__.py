"""The fast engine, compiled by Numba.

`lab.compiler` turns an arena into a template of flat numbers, and these modules play from that. Those here settle the
order, and take a short way through a fight of nothing but weapons. Any other fight is played in full by `rules` and
`bots`, whose functions are named as their twins in `fracas.rules` and `lab.bots` are. `tests/test_kernel.py` holds the
traces equal.

In jitted code, `t` is the template and `f` the fray, and nothing checks an index. A set of combatants is a mask of
bits, which `members` goes through. Numba can't type `:=` there.
"""
