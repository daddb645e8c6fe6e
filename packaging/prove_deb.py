"""Proves a .deb in a clean Debian that has no Python: install, write, learn, upgrade, remove.

Run it as root, under `xvfb-run`. It needs debootstrap and xdotool. Xvfb and xdotool stay outside
the clean system, where their libraries can't hide one that the package forgot to depend on.
"""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_PROFILE = "home/writer/.local/share/Foretype"
_MODEL_LOADING_SECONDS = 6


class CleanSystem:
    def __init__(self, root: Path) -> None:
        self.root = root

    def run(self, *command: str) -> None:
        subprocess.run(self._inside(*command), check=True, stdout=subprocess.DEVNULL)

    def add_writer(self) -> None:
        """Add an ordinary user who may use the display."""
        self.run("useradd", "--create-home", "writer")
        shutil.copyfile(os.environ["XAUTHORITY"], self.root / "home/writer/.Xauthority")

    def apt(self, *words: str) -> None:
        self.run("apt-get", "--yes", "--option=Dpkg::Use-Pty=0", *words)

    def install(self, deb: Path) -> None:
        shutil.copyfile(deb, self.root / "tmp/foretype.deb")
        self.apt("install", "--no-install-recommends", "/tmp/foretype.deb")

    def run_as_writer(self, *command: str) -> str:
        return subprocess.check_output(self._as_writer(*command), text=True)

    def write(self, name: str, keys: str) -> str:
        """Open a new file in the editor, press the keys, save, quit, and give the file's text."""
        self.run_as_writer("touch", f"/home/writer/{name}")
        with self._editor(name):
            self._xdotool("type", "--delay", "80", keys)
            self._xdotool("key", "ctrl+s", "sleep", "1", "key", "ctrl+q")
        return (self.root / "home/writer" / name).read_text("utf-8")

    @contextmanager
    def _editor(self, name: str) -> Iterator[None]:
        editor = subprocess.Popen(self._as_writer("foretype", f"/home/writer/{name}"))
        try:
            self._xdotool("search", "--sync", "--onlyvisible", "--name", name, "windowfocus")
            time.sleep(_MODEL_LOADING_SECONDS)
            yield
            if editor.wait(timeout=30):
                raise SystemExit(f"FAILED: the editor exited with {editor.returncode}")
        finally:
            editor.kill()

    def _xdotool(self, *words: str) -> None:
        subprocess.run(["xdotool", *words], check=True, timeout=60)

    def _as_writer(self, *command: str) -> list[str]:
        return self._inside("runuser", "--user=writer", "--", *command)

    def _inside(self, *command: str) -> list[str]:
        # In namespaces of its own, /proc is unmounted and every process ended when it exits.
        enter = ["unshare", "--pid", "--kill-child", "--mount-proc", f"--root={self.root}"]
        variables = ["PATH=/usr/sbin:/usr/bin", "LANG=C.UTF-8", "DEBIAN_FRONTEND=noninteractive"]
        return [*enter, "env", "-i", *variables, f"DISPLAY={os.environ['DISPLAY']}", *command]


def prove(system: CleanSystem, deb: Path, older: Path) -> None:
    def remembers(name: str) -> bool:
        return system.write(name, "We met Okon\t") == "We met Okonkwo "

    system.add_writer()
    system.install(older)
    expect(not any(system.root.glob("usr/bin/python*")), "it installs without Python")
    unlearned = system.run_as_writer("foretype", "suggest", "We met Okon")
    expect("Okonkwo" not in unlearned, "the model lacks the name that is to be learned")
    written = system.write("first.txt", "Thank you very mu\tfor Okonkwo. I like Okonkwo a lot. ")
    expect(written.startswith("Thank you very much for"), "Tab accepts a suggestion")
    expect(remembers("restarted.txt"), "a new name is offered after a restart")

    system.install(deb)
    expect("works" in system.run_as_writer("foretype", "--self-check"), "the upgrade runs")
    expect(remembers("upgraded.txt"), "the name is offered after the upgrade")

    before = _contents(system.root / _PROFILE)
    system.apt("purge", "foretype")
    expect(not any((system.root / "usr").rglob("*foretype*")), "removal leaves nothing in /usr")
    expect(bool(before) and _contents(system.root / _PROFILE) == before, "the profile is untouched")
    system.install(deb)
    expect(remembers("reinstalled.txt"), "the name is offered after removal and a new install")


def expect(holds: bool, claim: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def as_older_version(deb: Path, folder: Path) -> Path:
    """The same package with a lower version number, to upgrade from."""
    tree, older = folder / "older", folder / "older.deb"
    subprocess.run(["dpkg-deb", "--raw-extract", deb, tree], check=True)
    control = tree / "DEBIAN/control"
    control.write_text(re.sub(r"(?m)^Version: .*", r"\g<0>~older", control.read_text()))
    subprocess.run(["dpkg-deb", "-Znone", "--build", tree, older], check=True)
    return older


def _contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deb", type=Path)
    parser.add_argument("--older", type=Path, metavar="DEB", help="a release to upgrade from")
    parser.add_argument("--suite", default="bookworm", help="the release of Debian")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "root")
        bootstrap = ["debootstrap", "--variant=minbase", arguments.suite, root]
        subprocess.run(bootstrap, check=True, stdout=subprocess.DEVNULL)
        older = arguments.older or as_older_version(arguments.deb, Path(scratch))
        prove(CleanSystem(root), arguments.deb, older)


if __name__ == "__main__":
    main()
