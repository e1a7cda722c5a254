"""Make a virtual environment and run one task in it, on any system. The Makefile only calls this."""

import os
import subprocess
import sys
import venv
from pathlib import Path

# Everything down to here, and the syntax of the rest, must suit the Pythons that are turned away.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"mothership-ledger needs Python 3.11 or later, and {sys.executable} is {sys.version.split()[0]}.\n"
        "Install a newer one and name it: `make demo PYTHON=python3.12`, "
        "or on Windows `py -3.12 .ci/tasks.py demo`."
    )

ROOT = Path(__file__).resolve().parent.parent
# Where Python is told to write no bytecode, every process that a test starts would compile the source again.
COMPILE = "python -m compileall -q ledger cli projections"
TASKS = {
    "demo": ["mledger demo"],
    "test": [COMPILE, "python -m pytest -q -n auto -rs"],
    "lint": ["ruff check .", "ruff format --check .", "mypy", "mypy --strict examples", "lint-imports"],
    "bench": [COMPILE, "python -m tests.bench"],
    "setup": [],
}


def program(folder: Path, name: str) -> Path:
    return folder / "Scripts" / f"{name}.exe" if os.name == "nt" else folder / "bin" / name


def answer(*words: str | Path) -> str | None:
    """What a program prints, or None if it fails."""
    try:
        return subprocess.run(words, capture_output=True, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None


def run(*words: str | Path) -> None:
    status = subprocess.run(words).returncode
    if status:
        sys.exit(status)


def make_environment(folder: Path) -> None:
    """Keep the environment only if it works, was made by this Python, and has not been moved."""
    version = answer(program(folder, "python"), "-c", "import sys; print(sys.version)")
    # A launcher holds the path that it was installed at.
    if version == f"{sys.version}\n" and answer(program(folder, "pip"), "--version"):
        return
    if folder.exists() and any(folder.iterdir()) and not (folder / "pyvenv.cfg").exists():
        sys.exit(f"{folder} is not a virtual environment. Move it away, or name another folder in VENV.")
    print(f"Making {folder} with Python {sys.version.split()[0]}", flush=True)
    venv.create(folder, clear=True, symlinks=os.name != "nt", with_pip=True)


def install(folder: Path, for_development: bool) -> None:
    python, stamp = program(folder, "python"), folder / (".ready" if for_development else ".installed")
    wanted = (ROOT / "pyproject.toml").read_bytes()
    if not (stamp.exists() and stamp.read_bytes() == wanted and answer(python, "-m", "pip", "check")):
        run(python, "-m", "pip", "install", "--quiet", "--editable", ".[dev]" if for_development else ".")
        stamp.write_bytes(wanted)


def main(words: list[str]) -> None:
    if len(words) != 1 or words[0] not in TASKS:
        sys.exit(f"Name one task: {', '.join(TASKS)}.")
    os.chdir(ROOT)
    folder = Path(os.environ.get("VENV", ".venv")).absolute()
    make_environment(folder)
    install(folder, for_development=words != ["demo"])
    for step in TASKS[words[0]]:
        name, *rest = step.split()
        run(program(folder, name), *rest)


if __name__ == "__main__":
    main(sys.argv[1:])
