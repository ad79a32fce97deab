"""What a record needs besides Hadronize itself: a package's mod or game, or a game's file."""

import re
from typing import Any, NamedTuple

from hadronize.core.decoding import field
from hadronize.core.errors import BadInput
from hadronize.core.language import tr
from hadronize.core.names import has_control

PLUGIN_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
# These are strict, since a package's name and version go into a command that a person may copy.
PACKAGE, VERSION = re.compile(r"[A-Za-z0-9][\w.-]{0,99}", re.ASCII), re.compile(r"[0-9][\w.+]{0,49}", re.ASCII)


class Need(NamedTuple):
    name: str
    package: str = ""
    version: str = ""
    file: str = ""

    @classmethod
    def read(cls, described: dict[str, Any]) -> "Need":
        name = field(described, "name", str)
        need = cls(name, *(field({key: ""} | described, key, str) for key in cls._fields[1:]))
        is_file = need.file.lower().endswith(".py") and not has_control(need.file) and not need.package
        is_package = PACKAGE.fullmatch(need.package) and VERSION.fullmatch(need.version) and not need.file
        if not PLUGIN_NAME.fullmatch(name) or not (is_file or is_package):
            raise BadInput('one of its "needs" is neither a package nor a file')
        return need

    def described(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value}

    @property
    def how_to_get(self) -> str:
        if self.file:
            return tr("It was played with {file}. Put that file there, as it was then.", file=self.file)
        wanted = f"{self.package}=={self.version}"
        return tr(
            # Translators: {name} is a mod or a game, and {pipx} and {pip} are commands.
            "It was played with {name} from {package}. If you trust that package, install it: {pipx}, or {pip}",
            name=self.name,
            package=f"{self.package} {self.version}",
            pipx=f"pipx inject hadronize {wanted}",
            pip=f"pip install {wanted}",
        )
