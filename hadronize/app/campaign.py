"""The campaign: its menu, and a run from its first pick to its lines to share."""

from contextlib import ExitStack, suppress

from hadronize.app.playing import Start
from hadronize.app.records import read_game
from hadronize.app.setup import ask_rival
from hadronize.campaign.offers import lay_table, result_of, rewards_on_offer, tables_on_offer
from hadronize.campaign.progress import Progress
from hadronize.campaign.run import TIERS, Run
from hadronize.core.chance import random_seed
from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.match import Match
from hadronize.core.record import lines
from hadronize.core.rules import Json
from hadronize.core.text import Text, say
from hadronize.plugins.mods import load_rules
from hadronize.present import campaign as words
from hadronize.present.collection import collection_text, upgrades_text
from hadronize.present.frontend import Frontend
from hadronize.present.questions import among_tiles, read, select
from hadronize.present.scenes import Back, Choice, Flow, Quit, Tile
from hadronize.present.sharing import with_site
from hadronize.present.table import play
from hadronize.session.campaign import SAVED, RunSession
from hadronize.session.files import claim
from hadronize.session.resume import SavedGame
from hadronize.session.unattended import play_run
from hadronize.store import runs, saves
from hadronize.store.feats import read_feats
from hadronize.store.notes import Notes

LISTED = 3  # The most unfinished runs in the menu.
BUILD = N_("Your build")  # Translators: the upgrades and cards that you hold in this run of the campaign.


def _progress() -> Progress:
    return Progress(list(runs.all_runs().values()))


def unfinished() -> list[tuple[str, Run]]:
    """The unfinished runs with their names, the latest first."""
    return [(name, run) for name, run in reversed(runs.all_runs().items()) if not run.is_over]


def begin(frontend: Frontend, seed: int | None, tier: int | None) -> Flow[None]:
    """With no seed or tier, a person gets the menu. Otherwise a matching run goes on, or a new one begins."""
    if seed is None and tier is None and frontend.attended:
        return (yield from menu(frontend))
    fitting = (name for name, run in unfinished() if seed in (None, run.seed) and tier in (None, run.tier))
    if name := next(fitting, ""):
        return (yield from go_on(frontend, name))
    if (tier := tier or 1) > (open_tiers := _progress().tiers):
        told = N_("Tier {tier} is locked. Win a run at tier {highest} to open the next.")
        raise BadInput(tr(told, tier=tier, highest=open_tiers))
    yield from _new_run(frontend, tier, seed)


def menu(frontend: Frontend) -> Flow[None]:
    if not runs.all_runs():
        yield from _new_run(frontend, 1)
    while runs.all_runs():
        progress, frontend.bookmark = _progress(), "campaign"
        choices: list[tuple[Choice, Flow[None]]] = [
            *(
                (Choice(tr("Resume"), words.describe_run(run)), go_on(frontend, name))
                for name, run in unfinished()[:LISTED]
            ),
            (Choice(tr("New run"), tr("eight tables, and three lives")), _ask_tier(frontend, progress)),
            (Choice(tr("Rivals"), tr("play a quick game against one that you have beaten")), _rivals(frontend)),
            (
                Choice(tr("Collection"), tr("hadrons, bests and achievements")),
                read(tr("Collection"), collection_text(read_feats(), progress)),
            ),
            (Choice(tr("Upgrades"), tr("what each one does")), read(tr("Upgrades"), upgrades_text(progress))),
        ]
        chosen = yield from select(tr("The campaign"), choices)
        with suppress(Back):
            yield from chosen


def _ask_tier(frontend: Frontend, progress: Progress) -> Flow[None]:
    choices = []
    for tier, about in enumerate(TIERS, 1):
        detail, locked = tr(about), ""
        if tier > progress.tiers:
            detail, locked = (
                tr("tier::{about} (locked)", about=detail),
                tr("Win a run at tier {tier} first.", tier=tier - 1),
            )
        elif score := progress.best_score(tier):
            detail = tr("tier::{about}; your best is {score}", about=detail, score=score)
        # Translators: a level of difficulty in the campaign.
        choices.append((Choice(tr("Tier {tier}", tier=tier), detail, locked), tier))
    yield from _new_run(
        frontend, (yield from select(tr("Each tier keeps the hardships before it."), choices, progress.tiers - 1))
    )


def _rivals(frontend: Frontend) -> Flow[None]:
    yield from Start().play(frontend, (yield from ask_rival()), remember=True)


def _new_run(frontend: Frontend, tier: int, seed: int | None = None) -> Flow[None]:
    """The run is saved before its first offer is shown, so that leaving does not bring another offer."""
    name, run = runs.new_name(), Run(random_seed() if seed is None else seed, tier, _progress().locked)
    if not runs.keep_run(name, run):
        frontend.note(tr("The run cannot be saved, so it will be lost if you leave."))
    yield from go_on(frontend, name, run)


def go_on(frontend: Frontend, name: str, run: Run | None = None) -> Flow[None]:
    if not (run := run or runs.read_run(name)):
        raise BadInput(tr("That run is missing or damaged."))
    while not run.is_over:
        frontend.bookmark = f"{runs.FOLDER}/{name}"
        if run.is_at_a_table:
            later, goes_on = yield from _play_table(frontend, name, run)
        else:
            later, goes_on = (yield from _choose(frontend, run)), True
        # Another window may have got further, and then its choice stands.
        if (kept := runs.read_run(name)) in (None, run):
            runs.keep_run(name, kept := later)
        assert kept
        if kept != run:
            frontend.echo(*_step_lines(run, kept))
        if not goes_on:
            return
        run = kept
    yield from _finish(frontend, name, run)


def _choose(frontend: Frontend, run: Run) -> Flow[Run]:
    rewards = rewards_on_offer(run) if run.is_picking else []
    tiles: list[Tile] = [words.reward_tile(run, name) for name in rewards]
    tiles = tiles or [words.table_tile(run, offer) for offer in tables_on_offer(run)]
    lead = list(map(say, words.INTRO)) if not run.picks else []
    if run.results and (rewards or not run.results[-1].won):
        lead = [words.aftermath(run)]
    # Translators: choose one of three rewards.
    take = tr("Take one.") if run.picks else tr("Take your first upgrade.")
    question = take if rewards else words.table_question(run)
    while True:
        try:
            index = yield from among_tiles(
                question,
                tiles,
                [Choice(tr(BUILD), key="b")],
                [words.status(run), *lead],
                words.route(run),
                words.build_line(run),
            )
        except Quit:
            frontend.part([tr(SAVED)] * (frontend.has_shell and not frontend.has_board))
            raise
        if index < len(tiles):
            return run.picking(rewards[index]) if rewards else run.sitting_at(index)
        yield from read(tr(BUILD), words.build_text(run))


def _play_table(frontend: Frontend, name: str, run: Run) -> Flow[tuple[Run, bool]]:
    """Returns the run afterward, and whether to go on with it. The table's save says how far it has come."""
    table, path = lay_table(run), runs.table_save(name, run)
    match = Match(table, load_rules(table))
    is_saved = claim(path, match, Notes(began=saves.now()), frontend.note)
    if is_saved and (saved := read_game(frontend, path)).table[:5] != table[:5]:
        is_saved = False  # An import has put another run's table there.
    elif is_saved and saved.ended:
        return run.after(result_of(saved.match)), True
    with ExitStack() as cleanup:
        if is_saved:
            session = SavedGame(path, None, None, frontend.note, cleanup).resume(run=run)
        else:
            session = RunSession(table, match.rules, cleanup, name, run)
            session.begin(match)
        assert isinstance(session, RunSession)
        session.goes_on = not frontend.attended  # A program is not asked.
        yield from play(session, frontend)
    return (run.after(result_of(session.match)), session.goes_on) if session.match.result else (run, False)


def _finish(frontend: Frontend, name: str, run: Run) -> Flow[None]:
    shared = with_site(words.share(run))
    frontend.echo(_run_line(run))
    frontend.print_once([Text(), Text(words.verdict(run), "bold"), *(Text(line, "copy") for line in shared)])
    if not frontend.attended:
        return
    others = [each for other, each in runs.all_runs().items() if other != name]
    is_best = run.score > (before := Progress(others).best_score(run.tier)) > 0
    lead = [words.status(run), words.aftermath(run)]
    lead += [say("[gold]That is your best at this tier, which was {before}.[/]", before=before)] * is_best
    lead += [Text(), *(Text(line, "copy") for line in shared)]
    choices = [
        Choice(tr("Done")),
        Choice(tr(BUILD), key="b"),
        *[Choice(tr("Copy the lines"), key="y")] * frontend.can_copy,
    ]
    lead = lead if frontend.has_board else []
    while index := (
        yield from among_tiles(words.verdict(run), [], choices, lead, words.route(run), words.build_line(run))
    ):
        if index == 1:
            yield from read(tr(BUILD), words.build_text(run))
        else:
            lead = [*lead[:1], Text(frontend.copy(shared), "good"), *lead[2:]]


def watch_bot(frontend: Frontend, kind: str, seed: int | None, tier: int | None) -> None:
    """The bot has every upgrade to pick from, and neither reads nor changes your progress."""
    run = Run(random_seed() if seed is None else seed, tier or 1)
    for later, match in play_run(run, kind, isolated=True):
        frontend.echo(*(lines(match) if match else ()), *_step_lines(run, later))
        if not frontend.json:
            frontend.print([words.step_line(run, later)])
        run = later
    frontend.echo(_run_line(run))
    if not frontend.json:
        frontend.print([Text(), *(Text(line, "copy") for line in words.share(run))])


def _step_lines(run: Run, later: Run) -> list[Json]:
    """The lines that `--json` prints for the step from `run` to `later`."""
    if run.is_picking and later.picks[len(run.picks) :]:
        return [{"type": "pick", "offer": rewards_on_offer(run), "pick": later.picks[len(run.picks)]}]
    results = later.results[len(run.results) :]
    return [{"type": "result", "table": run.wins + 1, **result._asdict()} for result in results[:1]]


def _run_line(run: Run) -> Json:
    facts = {"won": run.is_won, "score": run.score, "wins": run.wins, "lives": run.lives, "best_turn": run.best_turn}
    return {"type": "run", "seed": run.seed, "tier": run.tier, **facts, "build": run.build}
