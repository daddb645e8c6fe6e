"""The window works before the model has loaded, and without one."""

import pytest

from foretype.folders import bundled_model
from tests.editor.window.driving import messages, press, take_remedy, text_of, type_text


@pytest.mark.parametrize("fault", ["missing", "truncated", "foreign"])
def test_a_bad_model_gets_a_message_and_the_editor_still_edits(open_window, model, tmp_path, fault):
    bad = tmp_path / "bad.db"
    if fault != "missing":
        bad.write_bytes(model.read_bytes()[:5000] if fault == "truncated" else b"not a model" * 99)
    window = open_window(model=bad)
    assert "bad.db" in messages(window)
    assert "You can still write" in messages(window)
    type_text("Thank y\t")
    assert text_of(window) == "Thank y\t"


def test_damage_that_shows_only_while_typing_gets_a_message_too(open_window, tmp_path):
    data = bundled_model().read_bytes()
    middle = len(data) // 2
    (tmp_path / "bad.db").write_bytes(data[:middle] + bytes(len(data) - middle))
    window = open_window(model=tmp_path / "bad.db")
    type_text("We went to the shop at the end of the road and ")
    assert "damaged" in messages(window) + window.status.currentMessage()
    assert text_of(window) == "We went to the shop at the end of the road and "


def test_another_model_can_be_chosen_from_the_message(qtbot, open_window, writer, model, tmp_path):
    window = open_window(model=tmp_path / "missing.db")
    take_remedy(window)
    writer.will(model)
    window.dialogs.open["preferences"].model_page.choose_button.click()
    qtbot.waitUntil(lambda: window.engines.engine is not None)
    assert window.settings.current.model == model.as_posix()


def test_every_tab_has_suggestions(window):
    press("Ctrl+N")
    type_text("Thank y\t")
    assert text_of(window) == "Thank you "
    press("Ctrl+PgUp")
    type_text("the l\t")
    assert text_of(window) == "the letter "


def test_news_from_the_engine_is_in_the_status_bar_unless_it_would_be_cut(window):
    window.engines.problem.emit("The neural model is too slow here.")
    assert window.status.currentMessage() == "The neural model is too slow here."
    window.engines.problem.emit("A long story. " * 30)
    assert "A long story." in messages(window)
