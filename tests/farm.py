"""A package from outside the repository, with one mod and one game."""

import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from hadronize.plugins.registry import installed
from tests.helpers import ROOT, save_files

POINTS = "[hadronize.mods]\nshield = farm.shield\n[hadronize.games]\npig = farm.pig:Pig\n"


def sources():
    save_files(ROOT / "docs/mods.md"), save_files(ROOT / "docs/adding-a-game.md")
    return {f"farm/{name}.py": Path(f"{name}.py").read_text() for name in ("shield", "pig")} | {"farm/__init__.py": ""}


def metadata(name, version, points):
    folder = f"{name.replace('-', '_')}-{version}.dist-info"
    return {
        f"{folder}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nSummary: From the farm\n",
        f"{folder}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{folder}/entry_points.txt": points,
        f"{folder}/RECORD": "",
    }


@pytest.fixture(scope="module")
def farm_files(tmp_path_factory):
    """The manual's shield and its Pig, as a wheel that pip has installed."""
    pytest.importorskip("pip")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("farm"))
        with ZipFile(wheel := "hadronize_farm-1.0-py3-none-any.whl", "w") as archive:
            for name, text in (sources() | metadata("hadronize-farm", "1.0", POINTS)).items():
                archive.writestr(name, text)
        subprocess.run(
            [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--target", "site", wheel], check=True
        )
    return folder / "site"


@pytest.fixture
def farm(farm_files, monkeypatch):
    """Makes the package importable here, and gives the environment in which a command finds it too."""
    site = Path(shutil.copytree(farm_files, "site", ignore=shutil.ignore_patterns("__pycache__"))).resolve()
    monkeypatch.syspath_prepend(site)
    installed.cache_clear()
    yield {"PYTHONPATH": str(site)}
    installed.cache_clear()
