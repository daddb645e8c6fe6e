import pytest

from tests.end_to_end.desktop import Editor, require, x_server


@pytest.fixture(scope="session")
def display():
    require("Xvfb", "xdotool")
    with x_server() as name:
        yield name


@pytest.fixture
def start(display):
    editors = []

    def start(*arguments):
        editors.append(Editor(display, *arguments))
        return editors[-1]

    yield start
    for editor in editors:
        if editor.process.returncode is None:
            editor.kill()
