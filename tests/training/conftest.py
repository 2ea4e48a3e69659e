import pytest

from tests.training.runners import Runner, asking


@pytest.fixture
def runner(person):
    """On Tuesday 3 March 2026, in week 1 of a marathon plan on Tuesdays, Thursdays, Saturdays and Sundays."""
    made = Runner(person)
    made.adopt(asking(weeks=12))
    return made
