import json

import pytest

from foretype.profile import Profile
from foretype.settings import Settings, load_settings, save_settings


@pytest.fixture
def file():
    Profile().create()
    return Profile().folder / "settings.json"


def test_settings_come_back_as_saved():
    settings = Settings(theme="dark", line_spacing=2.0, keys={"take_first": ["F2", "Tab"]})
    save_settings(Profile("work"), settings)
    assert load_settings(Profile("work")) == settings
    assert load_settings(Profile("school")) == Settings()


@pytest.mark.parametrize(
    "content", [b"", b'{"theme": "da', b"[1]", b"\xff\x00\x80", b"[" * 100_000]
)
def test_a_damaged_file_gives_the_defaults_and_a_message(file, content):
    file.write_bytes(content)
    problems = []
    assert load_settings(Profile(), problems.append) == Settings()
    assert "settings.json" in problems[0]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("suggestion_count", 0),
        ("suggestion_count", 2.5),
        ("suggestion_count", True),
        ("line_spacing", float("nan")),
        ("list_style", "sideways"),
        ("neural", "no"),
        ("model", None),
        ("keys", {"take_first": "Tab"}),
    ],
)
def test_one_bad_value_does_not_cost_the_others(file, name, value):
    file.write_text(json.dumps({name: value, "theme": "dark"}))
    problems = []
    assert load_settings(Profile(), problems.append) == Settings(theme="dark")
    assert name in problems[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_edited_in_notepad_is_read(file, encoding):
    file.write_bytes('{\r\n"line_spacing": 2\r\n}'.encode(encoding))
    assert load_settings(Profile()).line_spacing == 2


def test_a_later_releases_settings_are_kept(file):
    file.write_text('{"version": 2, "theme": "dark", "telepathy": true}')
    save_settings(Profile(), load_settings(Profile()))
    stored = json.loads(file.read_text())
    assert (stored["theme"], stored["telepathy"]) == ("dark", True)
