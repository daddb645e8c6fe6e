import pytest

from tests.personal.support import open_words


@pytest.fixture
def words():
    opened = open_words()
    yield opened
    opened.close()


@pytest.fixture
def show(qtbot, words):
    """Opens a window on `words`, with the focus, and closes it before they are closed."""
    shown = []

    def show(kind):
        shown.append(dialog := kind(words))
        dialog.show()
        dialog.activateWindow()
        qtbot.waitUntil(lambda: dialog.isActiveWindow() and not dialog.worker.pending)
        return dialog

    yield show
    for dialog in shown:
        dialog.worker.stop(wait=True)
        dialog.hide()
        dialog.deleteLater()
