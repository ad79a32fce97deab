"""Your collection and your personal bests, from games of every kind."""

from collections.abc import Mapping
from typing import NamedTuple

from hadronize.core.decoding import check_version, field
from hadronize.core.errors import BadInput
from hadronize.core.rules import Json
from hadronize.store.home import damaged, read_json, write_json

VERSION = 1
FILE = "feats.json"


class Feats(NamedTuple):
    made: frozenset[str] = frozenset()  # Such as "charm baryon".
    bests: Mapping[str, int] = {}

    def joined(self, other: "Feats") -> "Feats":
        bests = {name: max(self.bests.get(name, 0), other.bests.get(name, 0)) for name in (*self.bests, *other.bests)}
        return Feats(self.made | other.made, bests)

    def as_stored(self) -> Json:
        return {"version": VERSION, "made": sorted(self.made), "bests": dict(self.bests)}

    @classmethod
    def parse(cls, stored: Json) -> "Feats":
        check_version(field(stored, "version", int), VERSION)
        bests = field(stored, "bests", dict)
        return cls(frozenset(map(str, field(stored, "made", list))), {name: field(bests, name, int) for name in bests})


def read_feats() -> Feats:
    try:
        return Feats.parse(read_json(FILE) or Feats().as_stored())
    except BadInput as error:
        damaged(FILE, error)
        return Feats()


def add_feats(new: Feats) -> Feats:
    """Returns the feats as they were before."""
    if (joined := (before := read_feats()).joined(new)) != before:
        write_json(FILE, joined.as_stored())
    return before
