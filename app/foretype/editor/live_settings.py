"""The settings in force, which every part of the window follows."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from foretype.errors import ForetypeError
from foretype.profile import Profile
from foretype.settings import Settings, save_settings


class LiveSettings(QObject):
    changed = Signal(Settings)
    failed = Signal(str)
    """A change could not be saved. It holds until the window closes."""

    def __init__(self, profile: Profile, settings: Settings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._profile = profile
        self.current = settings

    def update(self, **changes: Any) -> None:
        settings = replace(self.current, **changes)
        if settings == self.current:
            return
        self.current = settings
        self.changed.emit(settings)
        try:
            save_settings(self._profile, self.current)
        except ForetypeError as error:
            self.failed.emit(str(error))
