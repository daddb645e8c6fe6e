"""One run for window.py: starts a bare text window or the real editor, and prints its figures."""

import sys
import time

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit

side, launched, document = sys.argv[1], float(sys.argv[2]), sys.argv[3]
figures = {}


class PaintWatch(QObject):
    painted = False

    def eventFilter(self, _watched, event):  # noqa: N802
        self.painted |= event.type() == QEvent.Type.Paint
        return False


def run_until(condition):
    while not condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def wait_for_paint(edit):
    watch = PaintWatch()
    edit.viewport().installEventFilter(watch)
    run_until(lambda: watch.painted)


def type_text(edit, text):
    for letter in text:
        key = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), Qt.NoModifier, letter)
        QApplication.sendEvent(edit, key)
        QApplication.processEvents()


def megabytes():
    """All resident memory, and the part of it that is not mapped from libraries and fonts."""
    import psutil

    memory = psutil.Process().memory_info()
    return memory.rss / 1e6, (memory.rss - memory.shared) / 1e6


def measure(current_edit, is_loaded, open_document):
    wait_for_paint(current_edit())
    figures["window"] = (time.time() - launched) * 1000
    figures["window_cpu"] = time.process_time() * 1000
    run_until(is_loaded)
    type_text(current_edit(), "T")
    assert side == "bare" or current_edit().assistant.display.popup.isVisible()
    figures["suggestion"] = (time.time() - launched) * 1000
    type_text(current_edit(), "hank you for the letter. I will definately reply tomorrow. ")
    figures["memory"], figures["private"] = megabytes()
    started, cpu_started = time.perf_counter(), time.process_time()
    open_document()
    wait_for_paint(current_edit())
    figures["open"] = (time.perf_counter() - started) * 1000
    figures["open_cpu"] = (time.process_time() - cpu_started) * 1000
    figures["open_memory"], _ = megabytes()


def run_bare():
    def open_document():
        with open(document, encoding="utf-8") as file:  # noqa: PTH123 (pathlib would slow this side)
            edit.setPlainText(file.read())

    _application = QApplication([])
    edit = QPlainTextEdit()
    edit.resize(920, 680)
    edit.show()
    measure(lambda: edit, lambda: True, open_document)


def run_foretype():
    """The real command, with the measuring in place of its event loop."""
    from pathlib import Path

    from foretype.cli.main import main
    from foretype.editor.application import Application, MainWindow

    def measure_window(application):
        window = next(w for w in application.topLevelWidgets() if isinstance(w, MainWindow))
        measure(
            lambda: window.tabs.current.edit,
            lambda: window.engines.engine or window.engines.failure,
            lambda: window.present([Path(document)]),
        )
        for each in window.tabs.documents:
            each.discard()

    Application.exec = measure_window
    main([])


if __name__ == "__main__":
    (run_bare if side == "bare" else run_foretype)()
    import json  # Only now, so that the bare side does not pay for it.

    print(json.dumps(figures))
