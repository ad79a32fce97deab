"""A file that a person has picked on the page, as it comes in parts."""

from base64 import b64decode
from contextlib import ExitStack
from pathlib import Path

from hadronize.core.decoding import field
from hadronize.core.errors import BadInput, os_reason
from hadronize.core.language import N_, tr


class Upload:
    def __init__(self) -> None:
        self._cleanup = ExitStack()
        self._path: Path | None = None

    def add(self, part: object) -> Path | None:
        """A part has its `offset`, its `data` in base64, and the whole file's `size`.

        Returns the path of a temporary copy once the file is whole. Raises BadInput if it cannot be received.
        """
        from tempfile import TemporaryDirectory

        from hadronize.store.export import MOST_BYTES

        offset, size, data = field(part, "offset", int), field(part, "size", int), field(part, "data", str)
        if size > MOST_BYTES:
            told = N_("That file is larger than {most} MiB, which is the most that an import takes.")
            raise BadInput(tr(told, most=MOST_BYTES >> 20))
        try:
            if offset == 0:
                self.close()
                self._path = Path(self._cleanup.enter_context(TemporaryDirectory())) / "picked"
            if not self._path:
                return None
            with self._path.open("ab") as copy:
                if copy.tell() != offset:
                    raise ValueError
                return self._path if offset + copy.write(b64decode(data)) >= size else None
        except ValueError:
            raise BadInput(tr("A part of that file was lost on its way. Pick it again.")) from None
        except OSError as error:
            raise BadInput(tr("That file cannot be taken in: {reason}.", reason=os_reason(error))) from None

    def close(self) -> None:
        self._path = None
        self._cleanup.close()
