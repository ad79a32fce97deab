"""Opening a link that a friend has sent: to a game's review, or to a challenge."""

from datetime import date

from hadronize.app.playing import Start, describe
from hadronize.app.practice import play_daily
from hadronize.core.encoding import around
from hadronize.core.language import N_, tr
from hadronize.core.table import Table
from hadronize.core.text import say
from hadronize.games.view import make_view
from hadronize.present.frontend import Frontend
from hadronize.present.questions import ask, read, select
from hadronize.present.review import Reviewer, look_over
from hadronize.present.scenes import Choice, Flow
from hadronize.present.sharing import side_by_side
from hadronize.present.standings import verdict
from hadronize.session.daily import daily_table
from hadronize.store import saves
from hadronize.store.daily import daily_save
from hadronize.store.links import CHALLENGE, Link, read_link

NOT_YOURS = N_("This game is from a link, and is only to be looked at. Its challenge link lets you play the same deal.")


def ask_and_open(frontend: Frontend) -> Flow[None]:
    yield from open_link(frontend, (yield from ask(tr("Paste the link that you were sent"), read_link)))


def open_link(frontend: Frontend, link: Link, turn: int | None = None) -> Flow[None]:
    match, today = link.match, date.today()
    daily = daily_table(today)
    is_todays = match.table.game is daily.game and match.seed == daily.seed
    if is_todays and not saves.has_ended(daily_save(today)):
        spoiler = say("This link is to today's daily game, which you have yet to finish. It would give the deal away.")
        yield from select(
            tr("First things first"), [(Choice(tr("Play today's game"), tr("and then see theirs")), 0)], 0, [spoiler]
        )
        yield from play_daily(frontend, today)
        if not saves.has_ended(daily_save(today)):
            return None
    frontend.bookmark = link.fragment
    if link.purpose == CHALLENGE:
        yours = saves.read_save(daily_save(today)) if is_todays and _is_same_table(link, daily) else None
        if yours:
            return (yield from read(tr("Today's game, side by side"), side_by_side(yours.match, link.fragment)))
        return (yield from _challenge(frontend, link))
    order = around(link.seat, len(match.players))  # The sender comes first.
    view = make_view(link.shown_table, match.rules, order=order)
    yield from look_over(Reviewer(match, view, turn, tr(NOT_YOURS)), frontend)
    return None


def _is_same_table(link: Link, table: Table) -> bool:
    theirs = link.challenge_table
    return not theirs.house_rules and [kind for _, kind in theirs.players] == [kind for _, kind in table.players]


def _challenge(frontend: Frontend, link: Link) -> Flow[None]:
    table, view = link.challenge_table, make_view(link.shown_table, link.match.rules)
    lead = [
        # Translators: {table} lists the game, its players and its rules.
        say("{player} challenges you to the same deal: {table}.", player=view.name(link.seat), table=describe(table)),
        say("In their game: {verdict}", verdict=verdict(link.match, view)),
    ]
    if (
        yield from select(tr("Can you do better?"), [(tr("Take the challenge"), True), (tr("Not now"), False)], 0, lead)
    ):
        yield from Start(challenge=link.fragment).play(frontend, table)
