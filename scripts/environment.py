"""Set up the private environment in .venv, for scripts/start and scripts/test.

Python 3.6 must be able to read this file, so that it gets as far as saying that it is too old.
"""

import contextlib
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Hard Turn needs Python 3.11 or newer, and {sys.executable} is {sys.version.split()[0]}.\n"
        f"Install a newer one, then run this script with it: python3.13 {sys.argv[0]}"
    )

WINDOWS = sys.platform == "win32"
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if WINDOWS else "bin")
STAMP = VENV / "set-up.txt"
LOCK = VENV / "set-up.lock"


def program(name: str) -> Path:
    return PROGRAMS / (f"{name}.exe" if WINDOWS else name)


def set_up(*, dev: bool) -> None:
    """Make sure that .venv holds the project as it now is. Standard input and output are left alone."""
    if _is_ready(dev):
        return
    try:
        VENV.mkdir(exist_ok=True)
        with _only_one_at_a_time():
            if not _is_ready(dev):
                _install(dev)
    except OSError as error:
        sys.exit(f"Set-up cannot use {VENV}: {error}")
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted. It will start again next time.")


def _stamp(dev: bool) -> list[str]:
    """What an environment was built from. It names its own folder inside, so a moved one is no use."""
    digest = hashlib.sha256()
    for name in ("pyproject.toml", "constraints.txt"):
        digest.update((ROOT / name).read_bytes())
    return [ascii(str(ROOT)), digest.hexdigest(), *(["dev"] if dev else [])]


def _stamped() -> list[str]:
    return STAMP.read_text().splitlines() if STAMP.exists() and program("python").exists() else []


def _is_ready(dev: bool) -> bool:
    return set(_stamp(dev)) <= set(_stamped())


def _install(dev: bool) -> None:
    before = _stamped()
    dev = dev or "dev" in before
    stamp = _stamp(dev)
    print(f"Setting up Hard Turn in {VENV}. This takes a minute or two, once.", file=sys.stderr, flush=True)
    STAMP.unlink(missing_ok=True)  # Written again last, so that a set-up cut short starts afresh.
    if before[:1] != stamp[:1]:
        _empty_venv()
        _run([sys.executable, "-m", "venv", VENV], "On Debian and Ubuntu, install python3-venv first.")
    pip = [program("python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = ["--constraint", "constraints.txt", "--editable", ".[dev]" if dev else "."]
    _run(pip + project, "Check the network connection, then run this again.")
    # pip compiles what it installs, but not an editable project.
    subprocess.run([program("python"), "-m", "compileall", "-q", "src"], cwd=ROOT, stdout=sys.stderr)
    STAMP.write_text("\n".join(stamp))


def _empty_venv() -> None:
    for entry in VENV.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        elif entry != LOCK:
            entry.unlink()


def _run(command: list[str | Path], advice: str) -> None:
    if subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit(f"Set-up failed, for the reason above. {advice}")


@contextlib.contextmanager
def _only_one_at_a_time():
    """A second terminal waits for the first. The system frees the lock if its holder dies."""
    with LOCK.open("a") as lock:
        if WINDOWS:
            import errno
            import msvcrt

            while True:
                try:
                    msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError as error:
                    if error.errno != errno.EDEADLOCK:  # Which only means that ten seconds have passed.
                        raise
        else:
            os.lockf(lock.fileno(), os.F_LOCK, 0)
        yield
