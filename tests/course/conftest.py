import pytest

from svmcourse.widgets.keeper import keeper


@pytest.fixture(autouse=True)
def nothing_kept():
    """Each test starts as in a notebook that holds no answers."""
    keeper.cache_clear()
