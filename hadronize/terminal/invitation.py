"""How guests can come, with a QR code for their phones."""

from collections.abc import Sequence
from typing import NamedTuple

from hadronize.core.language import tr
from hadronize.shell import command

QUIET = 4  # White modules around the code, as its standard asks.


class Invitation(NamedTuple):
    heading: str
    addresses: Sequence[str]

    @property
    def lines(self) -> list[str]:
        """The invitation in words. The lines that are to be copied are indented."""
        commands = (f"  {command('join', address)}" for address in self.addresses)
        urls = (f"  {url}" for url in self._urls)
        return [self.heading, "", *commands, "", tr("Or in a browser:"), "", *urls, ""]

    @property
    def _urls(self) -> list[str]:
        return [address if "://" in address else f"http://{address}" for address in self.addresses]

    def qr_code(self, widest: int) -> list[str]:
        """The first address's QR code, at two modules to a character, for black on white. Empty if it cannot fit."""
        import segno

        # An address with no folder means the same in capitals, and its code is then smaller.
        for url in (first := self._urls[0], *[first.upper()] * (first.count("/") == 3)):
            modules = [[bool(dark) for dark in row] for row in segno.make_qr(url, error="l").matrix_iter(border=QUIET)]
            if len(modules) <= widest:
                modules.append([False] * len(modules))
                return [
                    "".join(" ▀▄█"[top + 2 * bottom] for top, bottom in zip(*pair, strict=True))
                    for pair in zip(modules[::2], modules[1::2], strict=True)
                ]
        return []
