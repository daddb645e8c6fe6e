import os
import stat
import subprocess
import sys
import time

import pytest

from foretype.errors import ForetypeError
from foretype.saving import replacing, save_bytes

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "letter.txt"
    path.write_bytes(b"old")
    return path


def test_a_failure_leaves_the_old_file_and_no_draft(old):
    with pytest.raises(ForetypeError, match="No space left"), replacing(old) as draft:
        draft.write_bytes(b"ne")
        raise OSError(28, "No space left on device")
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


@posix_only
def test_permissions_and_symbolic_links_are_kept(old):
    old.chmod(0o751)
    os.utime(old, (0, 0))
    link = old.with_name("link.txt")
    link.symlink_to(old.name)
    save_bytes(link, b"new")
    assert link.is_symlink()
    assert old.read_bytes() == b"new"
    assert stat.S_IMODE(old.stat().st_mode) == 0o751
    assert old.stat().st_mtime > 0


@posix_only
def test_a_private_file_is_its_owners_alone(tmp_path):
    save_bytes(tmp_path / "secret", b"", private=True)
    assert stat.S_IMODE((tmp_path / "secret").stat().st_mode) == 0o600


def test_a_read_only_file_is_not_replaced(old):
    old.chmod(0o444)
    if os.access(old, os.W_OK):
        pytest.skip("an administrator may write to any file")
    with pytest.raises(ForetypeError, match="read-only"):
        save_bytes(old, b"new")


@pytest.mark.parametrize("name", [".", "missing/letter.txt"])
def test_an_impossible_place_gets_a_message(tmp_path, name):
    with pytest.raises(ForetypeError, match="could not be saved"):
        save_bytes(tmp_path / name, b"text")


def test_a_kill_while_saving_leaves_one_version_whole(old):
    forever = """
import itertools, pathlib, sys
from foretype.saving import save_bytes
for letter in itertools.cycle([b"a", b"b"]):
    save_bytes(pathlib.Path(sys.argv[1]), letter * 2_000_000)
    print(flush=True)
"""
    for delay in (0.001, 0.003, 0.007, 0.013):
        with subprocess.Popen(
            [sys.executable, "-c", forever, old], stdout=subprocess.PIPE
        ) as saver:
            saver.stdout.readline()
            time.sleep(delay)
            saver.kill()
        assert old.read_bytes() in (b"a" * 2_000_000, b"b" * 2_000_000)


def test_a_name_of_the_greatest_length_can_be_saved(tmp_path):
    path = tmp_path / ("n" * (120 if sys.platform == "win32" else 255))
    save_bytes(path, b"text")
    assert path.read_bytes() == b"text"
