"""The Windows download: an NSIS installer, signed if WINDOWS_SIGNING_THUMBPRINT is set."""

import os
import subprocess
import tempfile
from pathlib import Path

from foretype import __version__
from icons import write_icon
from layout import TEMPLATES, download, size_of


def make_downloads(bundle: Path) -> list[Path]:
    installer = download("-setup.exe")
    _sign(*bundle.glob("*.exe"))
    compile_installer(bundle, installer)
    _sign(installer)
    return [installer]


def compile_installer(bundle: Path, installer: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        definitions = {
            "VERSION": __version__,
            "BUNDLE": bundle,
            "ICON": write_icon(Path(scratch, "foretype.ico"), 256),
            "KIBIBYTES": size_of(bundle) // 1024,
            "OUTPUT": installer,
        }
        options = [f"-D{name}={value}" for name, value in definitions.items()]
        script = TEMPLATES / "installer.nsi"
        subprocess.run(["makensis", "-V2", "-WX", *options, script], check=True)


def _sign(*programs: Path) -> None:
    """Sign with a certificate from the user's store, which keeps its password out of commands."""
    if thumbprint := os.environ.get("WINDOWS_SIGNING_THUMBPRINT"):
        server = os.environ.get("WINDOWS_TIMESTAMP_URL")
        timestamp = ["/tr", server, "/td", "sha256"] if server else []
        signing = ["signtool", "sign", "/sha1", thumbprint, "/fd", "sha256", *timestamp]
        subprocess.run([*signing, *programs], check=True)
