"""A match, rebuilt from a record's lines. Each is checked by playing it, and none is taken on trust."""

from typing import Any

from hadronize.core import record
from hadronize.core.chance import parse_seed
from hadronize.core.decoding import agree, check_version, field
from hadronize.core.errors import CAUSES, BadInput, Cause, IllegalMove, ModError, clause
from hadronize.core.language import tr
from hadronize.core.match import Match
from hadronize.core.names import has_control, parse_name
from hadronize.core.needs import Need
from hadronize.core.rules import Json, Rules
from hadronize.core.table import Player, Table
from hadronize.core.wording import brief, listed
from hadronize.games import GAMES
from hadronize.plugins.games import followed_game, real_game, unknown_game
from hadronize.plugins.kinds import outside_code
from hadronize.plugins.mods import load_rules, rules_to_read, stored_settings


def read_draws(line: Json) -> list[int]:
    draws = field(line, "chance", list)
    if any(type(draw) is not int for draw in draws):
        raise BadInput('its "chance" is not a list of whole numbers')
    return draws


def _label(text: object) -> str:
    if not isinstance(text, str) or not text or has_control(text):
        raise BadInput(f"{brief(text)} cannot be a kind or a mod")
    return text


def read_table(line: Json) -> Table:
    if line.get("type") != "start":
        raise BadInput("a Hadronize record begins with a start line, and this is not one")
    check_version(version := field(line, "version", int), record.VERSION)
    if version < 1:
        raise BadInput(f"there is no format version {version}")
    name, needs = field(line, "game", str), tuple(map(Need.read, field({"needs": []} | line, "needs", list)))
    if not (game := GAMES.get(name.strip().lower())):
        if not (need := next((need for need in needs if need.name == name), None)):
            raise unknown_game(name, GAMES)
        game = followed_game(need, line)
    game.check_seats(len(field(line, "players", list)))
    players: list[Player] = []
    for player in line["players"]:
        name = parse_name(field(player, "name", str), [other.name for other in players])
        players.append(Player(name, _label(field(player, "kind", str))))
    seed = None if line.get("seed") is None else parse_seed(field(line, "seed", int))
    mods = tuple(map(_label, field(line, "mods", list)))
    settings = stored_settings(game, field(line, "settings", dict), mods)
    entrants = [player.get("entrant") for player in line["players"]]
    named = all(isinstance(entrant, str) for entrant in entrants)
    return Table(game, tuple(players), seed, settings, mods, entrants=tuple(entrants) if named else (), needs=needs)


class Record:
    """One game's checked `lines`, and the `match` that they come to."""

    def __init__(self, table: Table, rules: Rules[Any], start: Json) -> None:
        self.table = table
        self.you = start.get("you")  # A guest's own seat, in their own record.
        self.cause: Cause = "error"  # Of a forfeit, if there is one.
        # Where the mods are not run, their draws are unknown, and nothing can be checked against the seed.
        self.checked = rules.is_loaded and rules.viewer is None
        if start["version"] < rules.record_version:
            raise BadInput(f"it has format version {start['version']}, and its rules need {rules.record_version}")
        # Of the code that is not run, only a game, or mods that declare themselves, can draw before the first turn.
        is_known = self.checked or not (rules.asks or table.game.need)
        self.match = Match(table if is_known else table._replace(seed=None), rules, read_draws(start))
        if not self.checked:
            self.match = Match(table._replace(seed=None), rules, start["chance"])
        if self.match.opening.turn != 1:
            raise BadInput("its state is not the start of this game")
        if start["version"] != (needed := record.version(self.match)):
            raise BadInput(f"it has format version {start['version']}, and its rules need {needed}")
        agree(rules.describe(self.match.opening), start.get("state"), "state.")
        self.lines = [record.start_line(self.match) | {"seed": table.seed}]

    @property
    def ended(self) -> bool:
        return bool(self.lines[-1]["type"] == "end")

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that were played by the people who kept this record."""
        if self.you is None:
            return self.table.humans
        return tuple(seat for seat in range(len(self.table.players)) if seat == self.you)

    def take_seed(self) -> None:
        """Once all the lines are in: let the match show a seed that was withheld, or could not be checked."""
        self.match.table = self.table

    def check_turn(self, turn: int, *, playable: bool) -> None:
        """Refuse a turn that cannot be gone back to. After the last, a finished game can be seen but not played."""
        match = self.match
        last = len(match.timeline) + (not playable or not match.rules.over(match.state))
        if turn > last:
            raise BadInput(tr("This game has no turn {turn}. Use --turn 1 to {last}.", turn=turn, last=last))

    def branch(self, turn: int) -> Match:
        """The match as a new game, in which that turn is about to be played."""
        match = Match(self.table, self.match.rules, self.match.opening_chance)
        for past in (step for step in self.match.steps if step.turn < turn):
            match.resubmit(past.move, past.chance)
            if past.hinted:
                match.mark_hinted()
        return match

    def add(self, line: Json) -> None:
        kind = line.get("type")
        if self.ended:
            raise BadInput("the game has already ended")
        if kind == "turn" or (kind == "step" and self.match.rules.asks):
            self.lines.append(self._turn(line))
        elif kind == "undo":
            to, keep = field(line, "to", int), field({"keep": 0} | line, "keep", int) if self.match.rules.asks else 0
            if not 0 <= keep < sum(step.turn == to for step in self.match.steps):
                raise BadInput(f"it undoes turn {to}, which has not been played")
            taken = line.get("back") is True and to == self.match.state.turn and self.match.card_to_take_back
            is_back = bool(taken and taken[1] == keep)
            self.match.rewind(to, keep) if is_back else self.match.undo(to, keep)
            self.lines.append(record.undo_line(to, keep, back=is_back))
        elif kind == "end":
            self.lines.append(self._end(line))
        else:
            raise BadInput(f'its "type" is {brief(kind)}, not turn, undo or end')

    def _turn(self, line: Json) -> Json:
        match = self.match
        if (number := field(line, "turn", int)) != match.state.turn:
            fault = "is missing" if number > match.state.turn else "should be here"
            raise BadInput(f"it is turn {number}, and turn {match.state.turn} {fault}")
        try:
            with match.rules.following(line):
                turn = match.resubmit(field(line, "move", int), read_draws(line))
        except IllegalMove as error:
            raise BadInput(str(error)) from None
        agree(checked := record.turn_line(match.rules, turn), line)
        return record.turn_line(match.rules, match.mark_hinted()) if line.get("hinted") is True else checked

    def _end(self, line: Json) -> Json:
        match = self.match
        if not match.result and line.get("reason") == "forfeit":
            if (seat := field(line, "forfeited", int)) not in range(len(self.table.players)):
                raise BadInput(f"there is no seat {seat} to forfeit")
            match.forfeit(seat)
        if not match.result:
            raise BadInput(f"it ends the game, but the game is not over: turn {match.state.turn} is missing")
        end = record.end_line(match.result)
        agree({key: value for key, value in end.items() if key != "undos"}, line)
        if self.table.seed is None and line.get("seed") is not None:
            self._reveal(parse_seed(field(line, "seed", int)))
            end["seed"] = self.table.seed
        if line.get("cause") in CAUSES:
            end["cause"] = self.cause = line["cause"]
        return end

    def _reveal(self, seed: int) -> None:
        """Take the seed that a host withheld. Raises BadInput unless that seed deals this game."""
        self.table = self.table._replace(seed=seed)
        if self.checked:
            self.branch(len(self.match.timeline) + 2)


def open_record(start: Json, rules: Rules[Any] | None = None) -> Record:
    """A record with just its start line. No outside code is run unless `rules` are given."""
    table = read_table(start)
    if rules and rules.is_loaded:
        table = table._replace(game=real_game(table.game))
    rules = rules or rules_to_read(table, start)
    if start["version"] > 3 and "viewer" in start:
        from hadronize.mods.seen import SeenRules

        rules = SeenRules(rules, start)
    return Record(table, rules, start)


def rules_to_play(table: Table) -> Rules[Any]:
    """The rules of a record's table. This runs its game's and its mods' code."""
    game = real_game(table.game)
    try:
        settings = game.parse_settings(table.settings) if game.need else table.settings
    except BadInput as error:
        raise BadInput(f"{error}\n{what_changed(table)}") from None
    return load_rules(table._replace(game=game, settings=settings))


def what_changed(table: Table) -> str:
    """Advice for a user whose record does not fit the code that it names."""
    from hadronize.plugins.registry import GAMES_GROUP, MODS_GROUP, installed

    names = [
        *filter(None, [table.game.need and table.game.name]),
        *(mod for mod in table.mods if not table.game.is_bundled(mod)),
    ]
    source = "below" if table.game.need else "context.below"
    asked = tr("Has {mod} changed, or does it take chance from outside {function}?", mod=listed(names), function=source)
    have = {(each.package, each.version) for group in (MODS_GROUP, GAMES_GROUP) for each in installed(group)}
    told = (
        tr("It was played with {package}, which is the version that you have.", package=" ".join(release))
        if (release := (need.package, need.version)) in have
        else need.how_to_get
        for need in table.needs
    )
    return "\n".join([asked, *told])


def with_its_code(saved: Record) -> Record:
    """The same game, played again with its game and its mods run. Raises BadInput if they are missing or do not fit."""
    (start, *rest), rules = saved.lines, rules_to_play(saved.table)
    try:
        again = open_record(start | {"you": saved.you}, rules)
        for line in rest:
            again.add(line)
    except (BadInput, ModError) as error:
        told = tr("The game does not fit its rules: {cause}.", cause=clause(error))
        raise BadInput(f"{told}\n{what_changed(saved.table)}") from None
    return again


def needs_trust(table: Table) -> bool:
    """Whether the table's game or a mod is a file. A package is run without asking, since its user has installed it."""
    return bool(outside_code(table._replace(players=())))
