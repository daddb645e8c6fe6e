"""The popup, the bar and inline text: when they show, where, and what can be done in them."""

import itertools

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from foretype.editor.surface.choices.fitting import wrap
from foretype.editor.surface.key_names import sequences
from foretype.predict.suggestion import Origin, Prediction, Suggestion
from foretype.predict.text_predictor import TextPredictor
from foretype.settings import Settings
from foretype.writing.keys import ACTIONS, fewest_keystrokes
from tests.editor.surface.desk import opens_a_menu


def test_the_popup_shows_only_after_typing_or_a_pick(desk):
    desk.open("the wor")
    assert desk.shown == []
    for quieten in (
        lambda: desk.press("Left", "Right"),
        lambda: desk.paste("the "),
        lambda: desk.press("Ctrl+A"),
        lambda: desk.press("Ctrl+Z"),
        desk.edit.clearFocus,
    ):
        desk.type(" the ")
        desk.press("Tab", "Shift")
        assert desk.shown
        quieten()
        assert desk.shown == []


def test_the_popup_follows_a_change_of_colours(desk):
    desk.type("the wor")
    popup, corner = desk.edit.assistant.display.popup, QPoint(8, 24)
    for ground in (QColor("white"), QColor("wheat")):
        palette = popup.palette()
        palette.setColor(QPalette.ColorRole.Base, ground)
        popup.setPalette(palette)
        assert popup.grab().toImage().pixelColor(corner) == ground


def test_an_opened_text_is_read_before_the_first_key(desk, qtbot, monkeypatch):
    asked, predict = [], TextPredictor.predict
    monkeypatch.setattr(
        TextPredictor,
        "predict",
        lambda self, text, *rest, **more: asked.append(text) or predict(self, text),
    )
    desk.open("the wor")
    qtbot.waitUntil(lambda: asked == ["the wor"])
    assert desk.shown == []


@pytest.mark.parametrize("count", [1, 5, 9])
def test_the_list_is_as_long_as_the_writer_chose(desk, count):
    desk.configure(suggestion_count=count, phrases=False)
    desk.type("the ")
    assert len(desk.shown) == count
    last = desk.shown[-1]
    desk.press(f"Ctrl+{count}")
    assert desk.text == f"the {last} "


@pytest.mark.parametrize(
    ("size", "lines", "words"),
    list(itertools.product([(700, 500), (260, 170)], [0, 3, 40], [0, 4, 15])),
)
def test_the_popup_stays_in_the_window_and_off_the_line(desk, size, lines, words):
    desk.edit.resize(*size)
    desk.open("\n" * lines + "word " * words)
    desk.type("the ")
    QApplication.processEvents()
    popup = desk.edit.assistant.display.popup
    caret = desk.edit.cursorRect().translated(desk.edit.viewport().pos())
    assert desk.shown
    assert desk.edit.rect().contains(popup.geometry())
    assert not popup.geometry().intersects(QRect(0, caret.top(), 9999, caret.height()))


def test_a_suggestion_with_no_room_on_screen_cannot_be_taken(desk):
    desk.edit.resize(400, 130)
    desk.type("the ")
    assert 0 < len(desk.shown) < 5
    desk.press("Ctrl+5")
    assert desk.text == "the "


def test_the_popup_goes_when_its_line_is_scrolled_away(desk):
    desk.open("\n" * 100)
    desk.type("the ")
    desk.edit.verticalScrollBar().setValue(0)
    assert desk.shown == []


@pytest.mark.parametrize("style", ["popup", "bar"])
def test_a_click_takes_a_word_and_leaves_the_focus_in_the_text(desk, style):
    desk.configure(list_style=style)
    desk.type("the w")
    QTest.mouseClick(desk.button("water"), Qt.MouseButton.LeftButton)
    assert desk.page == "the water ‸"
    assert desk.edit.hasFocus()


def test_the_fewest_keystrokes_keys_need_no_chord_and_bind_nothing_twice(desk):
    for settings in (Settings(), Settings(keys=fewest_keystrokes())):
        keys = [key.toString() for each in ACTIONS.values() for key in sequences(each, settings)]
        assert len(keys) == len(set(keys))
    for action in ACTIONS.values():
        held = sequences(action, settings)[0][0].keyboardModifiers()
        assert not held & ~Qt.KeyboardModifier.KeypadModifier

    desk.configure(keys=fewest_keystrokes())
    desk.type("the w")
    second = desk.shown[1]
    desk.press("F2")
    assert desk.text == f"the {second} "


def test_personal_words_are_marked_and_can_be_forgotten_by_keyboard(desk):
    desk.engine.personal.learn("hello to Okonkwo\nhello to Okonkwo\n")
    desk.type("hello to Ok")
    assert "from your words" in desk.button("Okonkwo").accessibleDescription()
    desk.press("Alt+Down", "Del")
    assert "Okonkwo" not in desk.shown
    assert "Okonkwo" in desk.notices[-1]
    assert desk.text == "hello to Ok"
    assert b"okonkwo" not in desk.stored_bytes()


@opens_a_menu
def test_a_word_can_be_blocked_by_mouse(desk):
    desk.type("the w")
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(5, 5), QPoint(5, 5))
    QApplication.sendEvent(desk.button("water"), event)
    menu = desk.edit.findChild(QMenu)
    forget, block = menu.actions()
    assert forget.text() == "&Forget “water”"
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(block).center())
    assert desk.shown
    assert "water" not in desk.shown


def test_the_bar_has_large_fixed_targets_below_the_text(desk):
    desk.configure(list_style="bar")
    bar = desk.edit.assistant.display.bar
    places = [button.geometry() for button in bar.buttons]
    assert desk.shown, "it offers a first word before any key is pressed"
    desk.type("in calif")
    QApplication.processEvents()
    assert [button.geometry() for button in bar.buttons] == places
    assert all(min(place.width(), place.height()) >= 44 for place in places)
    assert all(bar.rect().contains(place) for place in places)
    assert bar.y() > desk.edit.viewport().geometry().bottom()
    assert desk.edit.rect().contains(bar.geometry())


def test_the_bar_follows_the_caret_and_gives_its_room_back(desk):
    height = desk.edit.viewport().height()
    desk.configure(list_style="bar")
    desk.open("thank you very ‸\nthe")
    assert desk.shown[0] == "much"
    desk.configure(list_style="bar", suggestion_count=2, phrases=False)
    assert len(desk.shown) == 2
    desk.configure(list_style="popup")
    assert (desk.shown, desk.edit.viewport().height()) == ([], height)


def test_inline_text_shows_only_when_confident_and_is_not_in_the_document(desk):
    desk.configure(list_style="inline", phrases=False)
    ghost = desk.edit.assistant.display.ghost
    desk.type("and the ")
    assert not ghost.isVisible()
    desk.type("func")
    assert (ghost.isVisible(), ghost.text(), desk.text) == (True, "tion", "and the func")
    desk.press("Ctrl+2", "Tab")
    assert desk.text == "and the function "


def test_inline_text_never_covers_the_writers(desk):
    desk.configure(list_style="inline", phrases=False)
    desk.open("the ‸ door")
    desk.type("func")
    assert not desk.edit.assistant.display.ghost.isVisible()
    assert desk.shown == ["function"]


@pytest.fixture
def habit(english_desk):
    english_desk.type("subject to credit approval\n" * 2)
    english_desk.open("")
    english_desk.type("subject to c")
    return english_desk


def test_one_key_takes_a_whole_phrase(habit):
    assert habit.shown[-1] == "credit approval"
    habit.press("Ctrl+Return")
    assert habit.text == "subject to credit approval "
    assert habit.learned["approval"] == 3
    habit.press("Ctrl+Z")
    assert (habit.text, habit.learned["approval"]) == ("subject to c", 2)


def test_shift_and_tab_can_be_given_to_the_phrase(habit):
    habit.configure(keys={"take_phrase": ["Shift+Tab"]})
    habit.type("r")
    QTest.keyClick(habit.edit, Qt.Key.Key_Backtab, Qt.KeyboardModifier.ShiftModifier)
    assert habit.text == "subject to credit approval "


def test_a_snippet_is_offered_never_forced_and_teaches_nothing(desk):
    desk.personal.set_snippet("adr", "The Water Room\n<b>California</b>")
    desk.type("adr\n")
    assert desk.text == "adr\n"
    desk.type("adr")
    desk.pick("The Water Room\n<b>California</b>")
    assert desk.text == "adr\nThe Water Room\n<b>California</b> "
    assert "water" not in {word.lower() for word in desk.learned}
    desk.press("Ctrl+Z")
    assert desk.page == "adr\nadr‸"


def test_the_bar_never_squeezes_out_the_text(desk):
    desk.configure(list_style="bar")
    desk.edit.resize(400, 100)
    assert desk.edit.viewport().height() >= desk.edit.cursorRect().height()


@pytest.mark.parametrize("style", ["popup", "bar"])
def test_a_double_click_picks_once(desk, style):
    desk.configure(list_style=style)
    desk.type("the\nvery m")
    for row in range(2):
        before, button = desk.text, desk.buttons[row]
        word, point = button.row.choice.text, button.mapTo(desk.edit, QPoint(12, 12))
        QTest.mouseDClick(desk.edit.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
        assert desk.page == f"{before.removesuffix('m')}{word} ‸"


def test_a_double_click_in_the_text_selects_a_word(desk):
    desk.type("water the ")
    point = desk.edit.viewport().pos() + QPoint(12, 12)
    QTest.mouseDClick(desk.edit.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
    assert desk.edit.selected_text() == "water"


@pytest.mark.parametrize("width", [920, 500])
def test_nine_large_targets_can_be_told_apart(english_desk, width):
    english_desk.configure(list_style="bar", suggestion_count=9, font_size=25, phrases=False)
    english_desk.edit.resize(width, 600)
    english_desk.type("your inter")
    QApplication.processEvents()
    assert len({tuple(button.lines()) for button in english_desk.buttons}) == 9


@pytest.mark.parametrize(
    "text", ["many words, 😀 " * 8, "many\nwords " * 60, "x" * 150], ids=["words", "lines", "run"]
)
def test_all_of_a_long_snippet_can_be_read(desk, text):
    desk.personal.set_snippet("zl", text)
    desk.type("zl")
    painted = "".join(desk.button(text).lines())
    assert "".join(painted.replace("¶", "").split()) == "".join(text.split())
    assert desk.edit.rect().contains(desk.edit.assistant.display.popup.geometry())


def test_a_last_space_does_not_cut_a_line_short(desk):
    width = desk.edit.fontMetrics().horizontalAdvance("many words") + 1
    assert wrap("many words " * 2, desk.edit.font(), width, 2) == ["many words"] * 2


def offer(desk, monkeypatch, phrase, chance=0.2):
    words = [Suggestion(word, 0.6, Origin.CORPUS) for word in ("one", "two", "six", "ten", "few")]
    prediction = Prediction(
        "", words, Suggestion(phrase, chance, Origin.CORPUS) if phrase else None
    )
    monkeypatch.setattr(TextPredictor, "predict", lambda *_, **__: prediction)
    desk.type(" ")
    desk.press("Backspace")


@pytest.mark.parametrize(("lines", "words"), list(itertools.product([0, 7, 8, 9, 40], [1, 11])))
def test_the_words_hold_still_when_a_phrase_comes(desk, monkeypatch, lines, words):
    desk.open("\n" * lines + "word " * words)
    places = []
    for phrase in ("", "one of the very many long phrases that need a second line in a card"):
        offer(desk, monkeypatch, phrase)
        places.append([(each.mapTo(desk.edit, QPoint()), each.size()) for each in desk.buttons])
    assert len(places[1]) == 6
    assert places[1][:5] == places[0]


@pytest.mark.parametrize(
    ("phrase", "chance", "shown"),
    [
        ("one more", 0.55, "one more"),
        ("one, two", 0.55, "one, two"),
        ("one more", 0.2, "one"),
        ("two more", 0.55, "one"),
        ("oneself too", 0.55, "one"),
    ],
)
def test_inline_text_has_only_a_probable_phrase(desk, monkeypatch, phrase, chance, shown):
    desk.configure(list_style="inline")
    offer(desk, monkeypatch, phrase, chance)
    assert desk.edit.assistant.display.ghost.text() == shown
