"""Small seeded changes to a list of words, lines or bytes."""


def mutated(words, others, dice):
    words = list(words)
    for _ in range(dice.choice((0, 1, 1, 1, 2, 3))):
        at = dice.randrange(len(words) + 1)
        words[at : at + dice.randint(0, 1)] = dice.choices(others, k=dice.choice((0, 1, 1, 1)))
    return words
