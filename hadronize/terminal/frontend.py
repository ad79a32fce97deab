"""What the full screen and plain text share: the loop that hands them a flow's scenes."""

import sys
from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from hadronize.core.language import language
from hadronize.present.frontend import Frontend
from hadronize.present.scenes import Flow, Reply, Scene
from hadronize.terminal.appearance import AUTO, Appearance
from hadronize.terminal.invitation import Invitation
from hadronize.terminal.streams import is_dumb, is_terminal, warn

if TYPE_CHECKING:
    from hadronize.net.audience import GuestPage


class TerminalFrontend(Frontend):
    has_shell = True
    appearance: Appearance

    def run(self, flow: Flow[None]) -> None:
        """Whatever stops a scene, Ctrl-C too, is thrown into the flow, so that it can put things away."""
        try:
            scene = next(flow)
            while True:
                try:
                    reply = self.show(scene)
                except BaseException as stop:
                    scene = flow.throw(stop)
                else:
                    scene = flow.send(reply)
        except StopIteration:
            return
        finally:
            flow.close()

    @abstractmethod
    def show(self, scene: Scene) -> Reply | None:
        """Draw the scene, and return what the person does about it, if they do so soon. Raises Quit if they leave."""

    @abstractmethod
    def close(self) -> None:
        """Give the terminal back, if it was taken."""

    def part(self, last_words: Sequence[str]) -> None:
        self.close()
        for text in last_words:
            warn(text)

    def invite(self, heading: str, addresses: Sequence[str]) -> None:
        invitation = Invitation(heading, addresses)
        if is_terminal(sys.stderr) and not is_dumb():
            console = self.appearance.console(sys.stderr)
            palette = self.appearance.palette(console)
            if colors := palette.black_on_white:
                for line in invitation.qr_code(console.width):
                    console.print(line, style=palette.style(*colors))
        warn("\n".join(invitation.lines))

    def open_browser(self) -> None:
        from hadronize.web.door import serve

        self.close()
        serve(None, None if self.appearance.options["language"] == AUTO else language(), open_browser=True)

    def guest_page(self) -> "GuestPage":
        from hadronize.web.guests import HostedPage

        return HostedPage()
