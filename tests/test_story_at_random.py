"""Whatever is played, the GM's page of the log is the log, and the result can be drawn."""

from random import Random

import pytest

from fracas.conformance.trial import Trial
from fracas.fight.story import story_of
from fracas.home import catalog


@pytest.mark.parametrize("example", catalog.examples())
def test_on_random_play(example):
    trial = Trial(1, Random(example), mapped=True, gifted=True)
    trial.do(catalog.examples()[example])
    trial.do(f"{trial.gifts()}\nstart")
    results = 0
    for _ in range(80):
        trial.move()
        story, log = story_of(trial.fight), trial.fight.view().log
        lines = [line for each in story.rounds for turn in each.turns for line in turn.lines if line.number]
        assert [line.number for line in lines] == list(range(story.first, len(log) + 1))
        assert all(line.text == log[line.number - 1] for line in lines if line.harm)
        results += bool(story.result and story.result.upshots)
    assert results
