from contextlib import ExitStack

import pytest

from tests.session.tables import Clock


@pytest.fixture
def cleanup(capsys):
    with ExitStack() as stack:
        yield stack
    assert capsys.readouterr() == ("", ""), "A session never prints."


@pytest.fixture
def clock():
    return Clock()
