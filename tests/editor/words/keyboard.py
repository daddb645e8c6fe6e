"""Using a window as somebody without a mouse does."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit

from tests.editor.window import driving


def settle(dialog):
    """Lets the window's jobs finish. Sleeping, unlike Qt's own waits, lets their thread run."""
    deadline = time.monotonic() + 30
    QApplication.processEvents()
    while dialog.worker.pending or any(
        each.isDown() for each in dialog.findChildren(QAbstractButton)
    ):
        assert time.monotonic() < deadline
        time.sleep(0.005)
        QApplication.processEvents()
    QApplication.processEvents()


def press(dialog, *keys):
    for key in keys:
        driving.press(key)
        settle(dialog)


def when_asked(dialog, respond):
    """Responds to the next modal window, then hands the focus back as a desktop would."""

    def look():
        if modal := QApplication.activeModalWidget():
            respond(modal)
            dialog.activateWindow()
        else:
            QTimer.singleShot(5, dialog, look)

    QTimer.singleShot(0, dialog, look)


def answer(dialog, label):
    def click(box):
        next(each for each in box.buttons() if each.text().replace("&", "") == label).click()

    when_asked(dialog, click)


def choose_file(dialog, path):
    def choose(chooser: QFileDialog):
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        chooser.accept()

    when_asked(dialog, choose)


def names_in_tab_order(dialog):
    """What a screen reader calls each stop, once round the window."""
    first, names = dialog.focusWidget(), []
    while not names or dialog.focusWidget() is not first:
        assert len(names) < 20, "Tab is trapped"
        interface = QAccessible.queryAccessibleInterface(dialog.focusWidget())
        names.append(interface.text(QAccessible.Text.Name))
        driving.press("Tab")
    return names
