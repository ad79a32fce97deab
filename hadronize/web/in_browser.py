"""The app as the static site's worker runs it, under Pyodide."""

import json

from hadronize.core.language import N_
from hadronize.web.app import WebApp


class BrowserApp(WebApp):
    where_games_are = N_(
        "Your games are kept in this browser alone, and go when its data is cleared. Safari clears it after a week"
        " without a visit, unless the game is on the home screen. An export is a safe copy."
    )

    def handle_text(self, text: str) -> None:
        self.handle(json.loads(text))
