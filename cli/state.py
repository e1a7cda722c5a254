"""The user's own folder, for what the program remembers outside any campaign."""

import os
from pathlib import Path

from typer import get_app_dir


def state_folder() -> Path:
    return Path(os.environ.get("MLEDGER_STATE") or get_app_dir("mledger")).expanduser()
