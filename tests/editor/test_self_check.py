"""The self-check runs in a process of its own, as it makes the application object."""

import subprocess
import sys

from tests.support import build_model


def self_check(model=None):
    command = [sys.executable, "-m", "foretype", "--self-check"]
    command += ["--model", model] if model else []
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_passes_and_leaves_no_profile(home):
    done = self_check()
    assert (done.returncode, "Thank you very much" in done.stdout) == (0, True)
    assert list(home.iterdir()) == []


def test_fails_on_a_wrong_suggestion(tmp_path):
    done = self_check(build_model(tmp_path, "Thank you very muddy\n" * 3))
    assert (done.returncode, "muddy" in done.stderr) == (1, True)


def test_names_the_cause_when_the_model_is_missing(tmp_path):
    done = self_check(tmp_path / "gone.db")
    assert (done.returncode, "gone.db" in done.stderr) == (1, True)
