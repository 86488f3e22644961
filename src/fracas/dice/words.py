"""Dice as a player says them."""

from fracas.dice.notation import Dice, reparse, terms, write


def in_words(dice: str) -> str:
    """`2d20kl1 + 5` is "d20 with disadvantage + 5"."""
    node = reparse(dice)
    return write(node, [_term(each) for each in terms(node)])


def _term(term: Dice) -> str:
    edge = (term.count, term.sides, abs(term.keep)) == (2, 20, 1)
    said = write(Dice(1 if edge else term.count, term.sides))
    if edge:
        said += " with advantage" if term.keep > 0 else " with disadvantage"
    remarks = []
    if term.keep and not edge:
        how_many = f" {abs(term.keep)}" if abs(term.keep) > 1 else ""
        remarks.append(f"keep the {'highest' if term.keep > 0 else 'lowest'}{how_many}")
    if term.reroll:
        low, high = term.reroll
        joiner = "or" if high == low + 1 else "to"
        faces = str(low) if low == high else f"{low} {joiner} {high}"
        remarks.append(f"roll any {faces} again{', once' if term.rerolls_once else ''}")
    if term.least:
        remarks.append(f"each counts as at least {term.least}")
    if term.explodes:
        remarks.append(f"roll and add another for each {term.sides}")
    return f"{said} ({'; '.join(remarks)})" if remarks else said
