"""Speech through the system's own program, which runs beside the editor and never holds it up."""

import re
import shutil
import sys
from collections import deque

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, Signal

_WINDOWS_SCRIPT = (
    "Add-Type -AssemblyName System.Speech; "
    "$text = [IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd(); "
    "[Speech.Synthesis.SpeechSynthesizer]::new().Speak($text)"
)
# Each reads standard input, so text is never an argument and never shows in the process list.
_COMMANDS_BY_PLATFORM = {
    "win32": [["powershell", "-NoProfile", "-NonInteractive", "-Command", _WINDOWS_SCRIPT]],
    "darwin": [["say"]],
    "linux": [
        ["espeak-ng", "-b", "1", "--stdin"],
        ["spd-say", "--pipe-mode", "--wait"],
        ["espeak", "-b", "1", "--stdin"],
    ],
}
_COMMANDS = _COMMANDS_BY_PLATFORM.get(sys.platform, _COMMANDS_BY_PLATFORM["linux"])
# Within text, eSpeak and macOS obey [[...]] and control characters, and spd-say obeys !-!.
_EMBEDDED_COMMANDS = re.compile(r"[\[\]\x00-\x1f\s]+|(?<=!)-(?=!)")
_MOST_WAITING = 2
"""A voice that falls further behind the typing than this skips ahead."""


class Speaker(QObject):
    problem = Signal(str)
    """Why nothing can be heard, and what to do about it."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._waiting: deque[str] = deque(maxlen=_MOST_WAITING)
        self._stopping = False
        self._process = QProcess(self)
        self._process.setStandardOutputFile(QProcess.nullDevice())
        self._process.finished.connect(self._finished)
        self._process.errorOccurred.connect(self._failed)

    @property
    def is_speaking(self) -> bool:
        return self._process.state() != QProcess.ProcessState.NotRunning

    def missing_voice(self) -> str:
        """What to install; empty if there is a program to speak with."""
        if _find_command():
            return ""
        if sys.platform in ("win32", "darwin"):
            return self.tr("Speech needs the system's “{}” program.").format(_COMMANDS[0][0])
        return self.tr("There is no voice to speak with. Install the espeak-ng package.")

    def say(self, text: str, *, interrupt: bool = True) -> None:
        """Speak at once or, without `interrupt`, after what is being said."""
        if interrupt:
            self.stop()
        if plain := _EMBEDDED_COMMANDS.sub(" ", text).strip():
            self._waiting.append(plain)
            self._speak_next()

    def stop(self) -> None:
        self._waiting.clear()
        if self.is_speaking:
            self._stopping = True
            self._process.kill()

    def close(self) -> None:
        """Stop, and wait for the program to go."""
        self.stop()
        self._process.waitForFinished(1000)

    def _speak_next(self) -> None:
        if self.is_speaking or not self._waiting:
            return
        text = self._waiting.popleft()
        command = _find_command()
        if not command:
            self.problem.emit(self.missing_voice())
            return
        self._process.setProcessEnvironment(_system_environment())
        self._process.start(command[0], command[1:])
        if self.is_speaking:
            self._process.write(f"{text}\n".encode(errors="replace"))
            self._process.closeWriteChannel()

    def _finished(self, exit_code: int) -> None:
        if exit_code and not self._stopping:
            complaint = bytes(self._process.readAllStandardError().data()).decode(errors="replace")
            self._report(complaint.strip().rpartition("\n")[2] or str(exit_code))
        self._stopping = False
        self._speak_next()

    def _failed(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._report(self._process.errorString())

    def _report(self, reason: str) -> None:
        message = self.tr("The speech program {program} failed: {reason}")
        self.problem.emit(message.format(program=self._process.program(), reason=reason))


def _find_command() -> list[str]:
    for name, *arguments in _COMMANDS:
        if program := shutil.which(name):
            return [program, *arguments]
    return []


def _system_environment() -> QProcessEnvironment:
    """The environment without the bundle's libraries, which a system program can't run on."""
    environment = QProcessEnvironment.systemEnvironment()
    if getattr(sys, "frozen", False):
        environment.remove("LD_LIBRARY_PATH")
        if original := environment.value("LD_LIBRARY_PATH_ORIG"):
            environment.insert("LD_LIBRARY_PATH", original)
    return environment
