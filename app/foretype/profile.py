"""Profiles: a private folder each, for one writer's words, settings and unsaved text."""

import re
import tempfile
from pathlib import Path

from foretype.errors import ForetypeError
from foretype.folders import data_folder

DEFAULT_PROFILE = "default"
_VALID_NAME = re.compile(r"\w(?:[\w -]{0,38}\w)?")


class Profile:
    """A named profile or, without a name, an empty one that `close` throws away."""

    def __init__(self, name: str | None = DEFAULT_PROFILE) -> None:
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        if name is None:
            self._scratch = tempfile.TemporaryDirectory(
                prefix="foretype-", ignore_cleanup_errors=True
            )
            self.name, self.folder = "temporary", Path(self._scratch.name)
        elif _VALID_NAME.fullmatch(name):
            # Lower case, so that "Work" and "work" are one profile on every file system.
            self.name = name.lower()
            self.folder = _profiles_folder() / self.name
        else:
            raise ForetypeError(
                f"{name!r} can't name a profile. Use up to 40 letters, digits, spaces and hyphens."
            )

    @property
    def is_temporary(self) -> bool:
        return self._scratch is not None

    def create(self) -> None:
        """Make the folder, readable by its owner alone. Raises OSError where that fails."""
        if not self.is_temporary:
            data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            _profiles_folder().mkdir(mode=0o700, exist_ok=True)
            self.folder.mkdir(mode=0o700, exist_ok=True)
            self.folder.chmod(0o700)

    def close(self) -> None:
        if self._scratch:
            self._scratch.cleanup()


def profile_names() -> list[str]:
    existing = {path.name for path in _profiles_folder().glob("*") if path.is_dir()}
    return sorted(existing | {DEFAULT_PROFILE})


def _profiles_folder() -> Path:
    return data_folder() / "profiles"
