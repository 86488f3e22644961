"""Make `.venv` and install Fracas in it, unless that is already done. It uses only the standard library."""

from __future__ import annotations  # or the Python 3.9 of macOS would fail before it is told that it is too old

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
EXTRAS = {"fast": "the lab will be slower", "discord": "there is no Discord bot"}
HEADLESS = "chromium-headless-shell"  # it builds no window around each page, which saves a fifth of a test's time
CHROMIUMS = (HEADLESS, "chromium", "chromium-browser", "google-chrome", "chrome")


def prepare(*requirements: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything has checked)
        found = sys.version.split()[0]
        sys.exit(f"Fracas needs Python 3.11 or later, and this is {found}. Get one from python.org/downloads.")
    files = [ROOT / name for name in ("pyproject.toml", *requirements)]
    wanted = hashlib.sha256(b"".join(file.read_bytes() for file in files) + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{len(files)}"
    if not _works():
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    if not stamp.exists() or stamp.read_text(encoding="ascii") != wanted:
        print("Installing into .venv. This needs the internet, and can take a few minutes ...", flush=True)
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--only-binary", "numba,llvmlite"]
        extra = [word for name in requirements for word in ("-r", name)]
        if subprocess.call([BIN / "python", *install, "-e", f".[{','.join(EXTRAS)}]", *extra], cwd=ROOT):
            print("Trying again, one part at a time ...", flush=True)
            if subprocess.call([BIN / "python", *install, "-e", ".", *extra], cwd=ROOT):
                sys.exit("Fracas could not fetch what it needs. Check that you are online, and start it again.")
            for name, loss in EXTRAS.items():
                if subprocess.call([BIN / "python", *install, "-e", f".[{name}]"], cwd=ROOT):
                    print(f"The extra `{name}` would not install, so {loss}.", flush=True)
        # pip writes the whole path in UTF-8, which Python on Windows may read in another encoding.
        for pointer in VENV.glob("[Ll]ib/**/site-packages/*fracas.pth"):
            pointer.write_text(os.path.relpath(ROOT / "src", pointer.parent), encoding="ascii")
        stamp.write_text(wanted, encoding="ascii")
    run("python", "-m", "compileall", "-q", "src")  # an editable install is not compiled, and would start slowly


def find_or_install_chromium() -> None:
    """Debian's headless one, if it is there or needs no password; else the system's; else Playwright's own."""
    if os.environ.get("FRACAS_CHROMIUM") or shutil.which(HEADLESS):
        return
    if _install_from_debian(HEADLESS, "fonts-dejavu-core") or any(map(shutil.which, CHROMIUMS)):
        return
    if not _install_from_debian("chromium", "fonts-dejavu-core"):
        run("python", "-m", "playwright", "install", "chromium")


def find_firefox() -> str | None:
    return os.environ.get("FRACAS_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")


def find_or_install_firefox() -> None:
    if not (find_firefox() or _install_from_debian("firefox-esr")):
        print("There is no Firefox here, so its one test will be skipped.", flush=True)


def check_pages() -> None:
    """Type-check, lint and check the format of the pages, with the tools that `package.json` pins."""
    if not shutil.which("npm"):
        _install_from_debian("nodejs", "npm")
    if not (npm := shutil.which("npm")):
        sys.exit("Checking the pages needs Node.js 18 or later, with npm. Install it, and run this again.")
    for arguments in (["install", "--no-audit", "--no-fund"], ["run", "check"]):
        if status := subprocess.call([npm, *arguments], cwd=ROOT):
            sys.exit(status)


def _install_from_debian(*packages: str) -> bool:
    """Only where that needs no password."""
    if not (shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0):
        return False
    subprocess.call(["apt-get", "update", "-qq"])
    return subprocess.call(["apt-get", "install", "-y", "-qq", *packages]) == 0


def run(tool: str, *arguments: str, folder: Path = ROOT) -> None:
    """Run a tool of the environment, and stop if it fails."""
    try:
        if status := subprocess.call([BIN / tool, *arguments], cwd=folder):
            sys.exit(status)
    except KeyboardInterrupt:
        sys.exit(130)


def _works() -> bool:
    try:
        return subprocess.run([BIN / "python", "-c", "import pip"], capture_output=True, check=False).returncode == 0
    except OSError:
        return False
