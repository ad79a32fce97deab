"""Secret zones and sealed questions: what each seat is given, and the worlds that it can deal."""

import pickle
from collections import Counter
from functools import cache, partial
from random import Random

import pytest

import hadronize
from hadronize import BadInput, ModError, Played
from hadronize.bots.loading import stock_bot
from hadronize.bots.program import Program
from hadronize.bots.python import PythonBot
from hadronize.coach.advising import advise
from hadronize.coach.review import positions
from hadronize.core import match as matches
from hadronize.core import record
from hadronize.core.cards import OFFER, SPECTATOR
from hadronize.core.chance import Mulberry32
from hadronize.core.series import Series
from hadronize.games.hadronize.encoding import HadronizeEncoding
from hadronize.mods.seen import ViewerMatch, ViewerRecord
from hadronize.net.orders import RoomState
from hadronize.net.relay import Relay
from hadronize.search.trial import finish
from hadronize.web.guests import HostedPage
from tests.helpers import lines_of, read, record_text, run, write
from tests.mods.tables import SECRET_TABLES, Position, at_random, secret_table


class Twisted(Mulberry32):
    """A seed's deal, but for one draw."""

    def __init__(self, seed, at):
        super().__init__(seed, {})
        self.at = at

    def below(self, n):
        value = super().below(n)
        if len(self.drawn) == self.at:
            self.drawn[-1] = value = (value + n // 2) % n
        return value


def known_to(viewer, match):
    """What the seat may know once a turn is over, by the manual's words and not by the filter."""
    state, zones = match.state, match.rules.secret_zones

    def shown(place, cards):
        is_open = (place if isinstance(place, str) else place[0]) not in zones or place[1] == viewer
        return cards if is_open else len(cards)

    events = match.timeline[-1].events if match.timeline else ()
    public = [each for each in events if type(each).__name__ not in ("Moved", "Answered")]
    return tuple(state), [shown(*zone) for zone in state.extras.zones], public


def play_twin(table, seed, viewer, twist, monkeypatch):
    """The match at each turn's start, with draw number `twist` changed. The other seats answer by default."""
    monkeypatch.setattr(matches, "new_deal", lambda _: Twisted(seed, twist))
    match, pick = hadronize.new_match(3, seed=seed, **table), Random(seed)
    stops = [match.read_only()]
    while not match.result and match.state.turn < 8:
        turn, moves, question = match.state.turn, match.model.moves(match.state), match.state.question
        if match.seat == viewer or not question:
            move = pick.choice([each for each in moves if each < 100 or match.seat == viewer])
        else:
            move = question.default
        match.submit(move)
        stops += [match.read_only()] * (match.state.turn > turn)
    return stops


def sent_to(viewer, match):
    """All that the seat's guest, page, program, bot, coach and learner get of the game so far."""
    seat, (start, *rest) = None if viewer == SPECTATOR else viewer, record.lines(match)
    relay = Relay("0" * 16, match, [start, *rest], Series())
    sent = [
        *relay.backlog(None if seat is None else f"p{seat}"),
        HostedPage().scene(relay, seat, RoomState(match.table.game), played=bool(rest)),
    ]
    if seat is not None:
        seen = ViewerMatch(seat)(match)
        sent += [repr(seen.steps), HadronizeEncoding().observe(seen.state, seat)]
    if seat == match.seat:
        program = object.__new__(Program)
        program._answers, program._move_time, program._ask = True, None, record.encode

        def spy(state, context):
            world = context.model.deal(state, context.random)
            return repr((state, context.timeline, world, context.model.step(state, 0, context.random)))

        spy.answer_question = spy
        bots = program, PythonBot.of(spy, "spy"), stock_bot(match.table.game, "search:30")
        live = ViewerMatch(seat)(match)
        sent += [bot.seat(_as_match(match), seat)(match.state) for bot in bots]
        sent.append(finish(advise(live.table, live.rules, live.state, 30)))
    return sent


def _as_match(stop):
    match = object.__new__(hadronize.Match)
    vars(match).update(vars(stop))
    return match


@pytest.mark.parametrize("viewer", [0, SPECTATOR])
@pytest.mark.parametrize(("name", "seeds"), [("hands", 3), ("goal", 3), ("all", 1)])  # A search under all is slow.
def test_games_that_differ_only_in_what_a_seat_may_not_know_send_it_the_same(name, seeds, viewer, monkeypatch):
    table, compared = secret_table(name), 0
    sent_by_first = cache(partial(sent_to, viewer))  # Both twins are compared with the same stops of the first game.
    for seed in range(seeds):
        first = play_twin(table, seed, viewer, 0, monkeypatch)
        dealt = len(first[0].opening_chance)
        for twist in (dealt, dealt - 1):  # The last cards of the deal are the second and third seats'.
            twin = play_twin(table, seed, viewer, twist, monkeypatch)
            alike = []
            for one, other in zip(first, twin, strict=False):
                if known_to(viewer, one) != known_to(viewer, other) or one.result:
                    break
                alike.append((one, other))
            for one, other in (each for each in alike[3::3] if each[0].state != each[1].state):
                assert sent_by_first(one) == sent_to(viewer, other)
                compared += 1
    assert compared >= 3


def test_a_sealed_answer_changes_nothing_that_the_others_get_until_all_are_in():
    table, sent = secret_table("bid"), []
    seed = next(n for n in range(99) if at_random(3, n, **table).before(5).scores[0] > 1)
    for bid in range(3):
        match = at_random(3, seed, **table).branch(5)
        assert match.state.question.seat == 0
        match.submit(bid)
        sent.append([sent_to(viewer, match.read_only()) for viewer in (1, 2, SPECTATOR, 0)])
        match.submit(0), match.submit(0)
        assert f'"answer":"Bid {bid}"' in sent_to(SPECTATOR, match.read_only())[-2]
    assert sent[0][:3] == sent[1][:3] == sent[2][:3] and sent[0][3] != sent[1][3]


@pytest.mark.parametrize(("held", "options"), [("z-boson", ("Pass", "z-boson")), ("photon", ("Pass",)), ("", None)])
def test_a_seat_is_asked_whenever_it_could_hold_an_answer(held, options):
    question = Position(["", held], settings={"hands": "secret"}).play(1).question
    assert (question and question[:3]) == (options and (1, OFFER, options))


def test_nor_does_a_card_that_depends_on_the_rest_of_its_hand_give_that_away():
    source = """
        from hadronize import *
        when = lambda event, state, seat: state.cards("hand", seat).count("twin") > 1
        cards = [Card("twin", "Needs another.", lambda *_: CANCEL, count=2, before=Tunneled, when=when)]
        MOD = Mod("Pairs.", cards=cards, secret={"hand": "seat"})
        start = lambda state, context: context.draw(0)
    """
    for held in ("twin", "twin twin"):
        assert Position(["", held], mods=[write("twins.py", source)]).play(1).question.seat == 1


@pytest.mark.parametrize("name", SECRET_TABLES)
def test_a_dealt_world_fits_what_its_seat_knows_and_a_viewer_knows_only_what_is_so(name):
    table, rng, guessed = secret_table(name), Random(0), set()
    for seed in range(2):
        match = at_random(2, seed, **table)
        for seen, whole in zip(positions(match), [match.opening, *(step.state for step in match.steps)], strict=False):
            world = match.model.deal(seen, rng)
            assert tuple(world) == tuple(whole) and world.question == whole.question == seen.question
            assert match.model.moves(world) == match.model.moves(whole)
            for place, cards in seen.extras.zones:
                known = Counter(card for card in cards if card[0] != "?")
                for each in (whole.extras.cards(place), world.extras.cards(place)):
                    assert known <= Counter(each) and len(each) == len(cards) and "?" not in "".join(each)
            every = [Counter(card for _, cards in each.extras.zones for card in cards) for each in (world, whole)]
            assert "goal" in "".join(table["mods"]) or every[0] == every[1]
            assert not any("goal" in card for hand in world.extras.hands for card in hand)
            guessed.add(world.extras.zones != whole.extras.zones)
    assert name == "bid" or True in guessed


@pytest.mark.parametrize("seed", range(3))
def test_a_dealt_world_has_the_cards_that_a_question_has_shown(seed):
    source = """
        from hadronize import *
        cards = [Card(f"card-{number}", "Nothing.", lambda *_: None, before=Tunneled) for number in range(12)]
        def peek(state, context):
            if state.turn == 2:
                context.ask(1, "Which?", sorted(state.cards("hand", 0)))
        MOD = Mod("Spy.", cards=cards, secret={"hand": "seat"}, turn_start=peek)
        start = lambda state, context: (context.draw(0) for _ in range(3))
    """
    (match := hadronize.new_match(2, seed=seed, mods=[write("spy.py", source)])).submit(0)
    seen = ViewerMatch(1)(match).state
    assert seen.cards("hand", 0) == ("?",) * 3
    assert sorted(match.model.deal(seen, Random(seed)).cards("hand", 0)) == sorted(match.state.cards("hand", 0))


def test_a_drafted_card_stays_known_and_a_drawn_one_does_not():
    match = hadronize.new_match(2, seed=1, **secret_table("draft"))
    card = match.state.question.options[0]
    match.submit(0)
    assert ViewerMatch(0)(match).state.cards("hand", 1) == ("?", "?", card)


def test_a_draw_from_an_empty_deck_is_unseen_too():
    source = """
        from hadronize import *
        cards = [Card(name, "Nothing.", lambda *_: None) for name in "abc"]
        MOD = Mod("Churn.", cards=cards, secret={"hand": "seat"})
        def start(state, context):
            return [Moved(name, "deck", "discard") for name in "abc"]
        def after(event, state, context):
            return context.draw(1) if isinstance(event, Collapsed) else None
    """
    (match := hadronize.new_match(2, mods=[write("churn.py", source)])).submit(0)
    seen = ViewerMatch(0)(match).state
    assert (seen.cards("hand", 1), seen.cards("deck"), seen.cards("discard")) == (("?",), ("?", "?"), ())


@pytest.mark.parametrize("name", SECRET_TABLES)
def test_a_viewers_record_is_read_and_the_whole_follows_it(name):
    match = at_random(3, 5, **secret_table(name))
    viewer_record = ViewerRecord(match.rules, 1)
    lines = [each for line in record.lines(match) for each in viewer_record.add(line)]
    seen = lines[: len(match.steps) + 1]
    assert read(record.text(seen)).lines == seen and not any(line["chance"] for line in seen)
    assert record.text(lines[len(seen) :]) == record_text(match) == record.text(read(record.text(lines)).lines)


def test_an_undone_turn_leaves_a_viewer_as_it_found_them():
    match, watch = at_random(2, 3, **secret_table("hands")).branch(6), ViewerMatch(0)
    watch(match)
    match.undo(3)
    match.submit(1)
    assert watch(match).steps == ViewerMatch(0)(match).steps and len(watch(match).steps) == len(match.steps)


def test_a_bot_in_its_own_process_gets_no_secret_in_its_rules():
    table = secret_table("goal")
    games = [hadronize.new_match(2, seed=1, **table) for _ in range(2)]
    games[1].submit(0), games[1].rewind(1)  # The whole rules keep samples of the turns that they have played.
    assert len({pickle.dumps(ViewerMatch(0)(match).rules._repeats) for match in games}) == 1
    write("peek.py", "def choose(state, context):\n    assert state.cards('goal', 0) in ((), ('?goal',))\n    return 0")
    run("-s", 1, "-p", "Al:bot", "-p", "Bo:./peek.py", "--mod", "secret_goal.py")


def test_stock_bots_play_their_secret_cards_and_beat_one_that_does_not():
    games = [hadronize.play(["ev", lambda state: 0], seed=seed, **secret_table("hands")) for seed in range(6)]
    played = {each.card for game in games for turn in game.timeline for each in turn.events if type(each) is Played}
    assert len(played) >= 4 and sum(game.result.winner == 0 for game in games) >= 4


def test_a_game_without_secrets_has_a_version_2_record():
    start = record.start_line(hadronize.new_match(2, mods=["bosons"], settings={"hands": "open"}))
    (sheet,) = start["sheets"]
    assert (start["version"], sheet["settings"]) == (2, ["first_cards", "hand_size"]) and "secret" not in start
    assert sheet["about"].endswith("Every hand is face up.")


@pytest.mark.parametrize("order", [1, -1])
def test_a_mod_that_has_a_setting_named_hands_keeps_it(order):
    source = """
        from hadronize import *
        MOD = Mod("Mine.", settings={"hands": Setting(2, range(9), "how many")})
        after = lambda event, state: None
    """
    match = hadronize.new_match(2, mods=["bosons", write("mine.py", source)][::order], settings={"hands": 5})
    assert match.rules.settings["hands"] == 5 and not match.rules.has_secrets


@pytest.mark.parametrize(
    ("declared", "told"),
    [
        ("secret=['hand']", "secret is a dict"),
        ("secret={'hand': True}", "secret is a dict"),
        ("secret={'discard': 'all'}", "cannot be secret"),
        ("secret={'hnad': 'seat'}", "no mod has that zone. Did you mean 'hand'"),
        ("zones=['pot'], secret={'pot': 'seat'}", 'pot for its seat, but it has none. Use "all"'),
        ("secret=lambda settings: 1 / 0", "ZeroDivisionError"),
        ("", "sealed=True"),
    ],
)
def test_a_slip_in_declaring_a_secret_is_named(declared, told):
    source = (
        f"from hadronize import *\nMOD = Mod('x', {declared})\nstart = lambda s, c: c.ask_sealed([0], 'q', ['a', 'b'])"
    )
    with pytest.raises((BadInput, ModError), match=told):
        hadronize.new_match(2, mods=[write("slip.py", source)])


def test_until_the_end_neither_json_nor_a_replay_nor_a_review_shows_more_than_the_persons_share():
    flags = "-s", 7, "-p", "Al:human", "-p", "Bo:rng", "--mod", "bosons", "--set", "hands=secret"
    flags += "--set", "target=4"  # A review weighs every decision of the game.
    (theirs,) = hadronize.new_match(2, seed=7, mods=["bosons"]).state.cards("hand", 1)
    start, *_ = lines_of(run(*flags, "--json", typed="q\n").stdout)
    assert (start["seed"], start["viewer"], start["state"]["zones"]["hand"][1]) == (None, 0, ["?"])
    assert lines_of(run("replay", "--json").stdout) == [start]
    for shown in (run("replay").stdout, run("resume", typed="cards\nh\nq\n").stdout):
        assert "secret card" in shown and theirs not in shown and "seed" not in shown.lower()
    assert "no review until it is over" in run("review", code=2).stderr
    assert "Seed 7" in run("resume", typed="1\n" * 99).stdout and run("review").stdout


def test_a_learner_sees_only_its_own_cards():
    pytest.importorskip("pettingzoo")
    from hadronize import rl

    (env := rl.env(**secret_table("all"))).reset(seed=2)
    for agent in env.agent_iter(40):
        seen, _, ended, _, info = env.last()
        other = 1 - env.possible_agents.index(agent)
        assert env.observation_space(agent).contains(seen) and set(info["state"].cards("goal", other)) <= {"?goal"}
        env.step(None if ended else int(seen["action_mask"].argmax()))
