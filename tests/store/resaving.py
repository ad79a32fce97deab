"""The ways in which editors, Windows and copying change a file without changing what it says."""

import os

FORMS = {
    "CRLF and a BOM": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", " \n\n") + "\n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": lambda text: f"\ufeff{text}".encode("utf-16-be"),
}


def resave(path, form):
    """Its time stays, since that says which game was played last."""
    status = path.stat()
    path.write_bytes(FORMS[form](path.read_text("utf-8")))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
