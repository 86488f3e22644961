"""Make `.venv` and install Fracas in it, unless that is already done. It uses only the standard library."""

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


def prepare(*requirements: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything has checked)
        sys.exit(f"Fracas needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    files = [ROOT / name for name in ("pyproject.toml", *requirements)]
    wanted = hashlib.sha256(b"".join(file.read_bytes() for file in files) + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{len(files)}"
    if not _works():
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    if not stamp.exists() or stamp.read_text(encoding="ascii") != wanted:
        print("Installing into .venv ...", flush=True)
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--only-binary", "numba,llvmlite"]
        extra = [word for name in requirements for word in ("-r", name)]
        if subprocess.call([BIN / "python", *install, "-e", ".[fast]", *extra], cwd=ROOT):
            print("Trying again without Numba, which only makes the lab faster ...", flush=True)
            run("python", *install, "-e", ".", *extra)
        # pip writes the whole path in UTF-8, which Python on Windows may read in another encoding.
        for pointer in VENV.glob("[Ll]ib/**/site-packages/*fracas.pth"):
            pointer.write_text(os.path.relpath(ROOT / "src", pointer.parent), encoding="ascii")
        stamp.write_text(wanted, encoding="ascii")
    run("python", "-m", "compileall", "-q", "src")  # an editable install is not compiled, and would start slowly


def find_or_install_chromium() -> None:
    """The system's if there is one; else Debian's, where that needs no password; else Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    if os.environ.get("FRACAS_CHROMIUM") or any(map(shutil.which, names)):
        return
    if shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "-qq"])
        if subprocess.call(["apt-get", "install", "-y", "-qq", "chromium", "fonts-dejavu-core"]) == 0:
            return
    run("python", "-m", "playwright", "install", "chromium")


def lint_javascript() -> None:
    """Fracas itself needs no Node, so this is the one check that a machine may go without."""
    if not (npx := shutil.which("npx")):
        print("Node is not installed, so the pages' scripts are not linted.", flush=True)
    elif status := subprocess.call([npx, "--yes", "oxlint@1.99.0", "src/fracas/web/static"], cwd=ROOT):
        sys.exit(status)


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
