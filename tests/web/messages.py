"""The page's side of `hadronize web`, without a browser."""

import json
import math

from static_site.home_menu import way_to

from hadronize.net.protocol import HOST_MESSAGE_BYTES
from hadronize.web.app import WebApp

DUEL = ("Custom game", "Al", "1", "Normal")


class Viewer:
    def __init__(self, **place):
        self.sent, self.heard, self.app = [], [], WebApp(self._hear)
        self.send({"type": "hello", **place})

    def send(self, message):
        self.sent.append(message)
        self.app.handle(message)
        while self.app.is_busy:
            self.app.step()

    def _hear(self, text):
        assert len(text) < HOST_MESSAGE_BYTES
        self.heard.append(json.loads(text))

    @property
    def scene(self):
        return next(message for message in reversed(self.heard) if "key" in message)

    def reply(self, command, value=None):
        self.send({"type": "reply", "key": self.scene["key"], "command": command, "value": value})
        return self.scene

    def choose(self, *answers):
        """Each is a field's text, the start of a choice's label, or a list of those."""
        for answer in answers:
            if isinstance(answer, list):
                self.reply("choose", list(map(self._index, answer)))
            elif self.scene.get("back") is False:
                self.open_entry(answer)
            else:
                self.reply("choose", self._index(answer) if self.scene["type"] == "menu" else answer)
        return self.scene

    def open_entry(self, label):
        """Opens the home menu's entry with this label. `choose` calls it for every answer given at the home menu."""
        for each in way_to(label):
            self.reply("choose", self._index(each))
        return self.scene

    def _index(self, start):
        return next(index for index, each in enumerate(self.scene["choices"]) if each["label"].startswith(start))

    def play_out(self, most=math.inf):
        """Makes the first move on offer until the game ends, or `most` times."""
        while not self.scene["ending"] and most:
            self.reply("choose", self.scene["moves"][0])
            most -= 1
        return self.scene

    def why_not(self, command):
        return next(each["why_not"] for each in self.scene["commands"] if each["name"] == command)


def plain(*lines):
    return " ".join("".join(words for words, _ in line) for line in lines)


def labels(scene):
    return [choice["label"] for choice in scene["choices"]]
