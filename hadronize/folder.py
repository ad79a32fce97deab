"""Where the user's own folder is."""

import os
import sys
from pathlib import Path


def home() -> Path:
    if override := os.environ.get("HADRONIZE_HOME"):
        return Path(override).expanduser()
    from platformdirs import user_data_path

    folder = user_data_path("hadronize", appauthor=False)
    if sys.platform == "darwin" and not folder.exists():
        # An older platformdirs ignores XDG_DATA_HOME there, so the saves may be in the usual folder.
        earlier = Path.home() / "Library/Application Support/hadronize"
        return earlier if earlier.exists() else folder
    return folder
