"""A program written against a release keeps working."""

import pytest
import surface


@pytest.fixture(scope="module")
def offered():
    return surface.offered()


def test_nothing_that_was_promised_has_gone(offered):
    assert sorted(surface.pinned() - offered) == []


def test_nothing_becomes_public_by_accident(offered):
    assert sorted(offered - surface.pinned()) == [], "make it private, or run tests/promises/surface.py"
