"""A profile's preferences, and the file that holds them."""

import dataclasses
import json
from dataclasses import dataclass, field
from typing import Literal

from foretype.profile import Profile


@dataclass(frozen=True)
class Settings:
    # What is suggested
    model: str = ""
    """A model file; empty for the bundled one."""
    variety: Literal["auto", "american", "british"] = "auto"
    allow_profanity: bool = False
    flexible_spelling: bool = True
    phrases: bool = True
    neural: bool = False
    approve_new_words: bool = False
    """Whether every word that the model lacks waits for review before it is learned."""

    # How it is offered
    show_suggestions: bool = True
    suggestion_count: int = 5
    list_style: Literal["popup", "bar", "inline"] = "popup"
    pick_with_digits: bool = False
    auto_capitals: bool = False
    underline_unknown: bool = True
    keys: dict[str, list[str]] = field(default_factory=dict)
    """Keys that replace an action's default ones, by the action's name."""

    # Speech
    speak_suggestion: bool = False
    speak_words: bool = False
    speak_sentences: bool = False

    # Looks
    theme: Literal["system", "light", "dark", "high-contrast"] = "system"
    font_family: str = ""
    font_size: int = 14
    line_spacing: float = 1.3


def load_settings(profile: Profile) -> Settings:
    path = profile.folder / "settings.json"
    return Settings(**json.loads(path.read_bytes())) if path.exists() else Settings()


def save_settings(profile: Profile, settings: Settings) -> None:
    profile.create()
    (profile.folder / "settings.json").write_text(json.dumps(dataclasses.asdict(settings)))
