"""How guests can come, with a QR code for their phones."""

from collections.abc import Sequence
from typing import NamedTuple

from hadronize.drivers.shell import command

QUIET = 2  # Light modules around the code.


class Invitation(NamedTuple):
    heading: str
    addresses: Sequence[str]

    @property
    def urls(self) -> list[str]:
        return [f"http://{address}" for address in self.addresses]

    @property
    def lines(self) -> list[str]:
        """Those to be copied are indented."""
        commands = (f"  {command('join', address)}" for address in self.addresses)
        return [self.heading, "", *commands, "", "Or in a browser:", "", *(f"  {url}" for url in self.urls), ""]

    def qr_code(self, *, light_ink: bool) -> list[str]:
        """Of the first address, two modules to a character."""
        import segno

        modules = segno.make_qr(self.urls[0], error="l").matrix_iter(border=QUIET)
        inked = [[bool(dark) != light_ink for dark in row] for row in modules]
        inked.append([light_ink] * len(inked))
        return [
            "".join(" ▀▄█"[top + 2 * bottom] for top, bottom in zip(*pair, strict=True))
            for pair in zip(inked[::2], inked[1::2], strict=True)
        ]
