import pytest

from tests.personal.support import open_words


@pytest.fixture
def start():
    """Opens a profile, as a fresh start of the program would."""
    opened = []

    def start(*arguments, **options):
        opened.append(open_words(*arguments, **options))
        return opened[-1]

    yield start
    for words in opened:
        words.close()


@pytest.fixture
def words(start):
    return start()
