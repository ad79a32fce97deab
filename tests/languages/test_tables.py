"""Tables at which each reads their own language. The host and its guests are joined in memory."""

import json
from contextlib import ExitStack, closing

import pytest

from hadronize.core.language import ENGLISH, set_own_language, speaking, tr
from hadronize.games import DEFAULT
from hadronize.net.guest import Refused, read
from hadronize.net.http import Request
from hadronize.net.orders import Order
from hadronize.net.switchboard import Switchboard
from hadronize.plugins.mods import load_rules
from hadronize.present.room import room_text
from hadronize.session.guest import GuestSession
from hadronize.session.hall import Hall, Limits
from hadronize.session.host import HostSession
from hadronize.session.prompts import Decision, GameOver
from hadronize.session.updates import Declined, Failed, Notice
from hadronize.store.rooms import RoomFile, SeatKey
from hadronize.store.served import claim_folder
from hadronize.web import serving
from hadronize.web.guests import HostedPage
from hadronize.web.paths import without_paths
from hadronize.web.standing import Routes
from tests.helpers import until
from tests.languages.made_up import CODE, translated, untranslated
from tests.session.tables import Clock, Wire, drain, table
from tests.web.messages import DUEL, Viewer

# The fields of a page's messages that hold words, besides those that hold words with roles.
SHOWN = "title facts note status text message question label detail why_not intro where progress problem exercise"


def shown(value, is_words=False):
    if isinstance(value, dict):
        return "\n".join(shown(each, key in SHOWN.split()) for key, each in value.items() if key != "board")
    if isinstance(value, list):
        is_text = all(isinstance(each, list) and list(map(type, each)) == [str, str] for each in value)
        if is_text:  # What is there to be copied is a link or a command.
            return "".join(words for words, role in value if role != "copy")
        return "\n".join(shown(each, is_words) for each in value)
    return value if is_words and isinstance(value, str) else ""


def assert_in(language, words):
    assert words
    if language == ENGLISH:
        assert "ø" not in words
    else:
        assert not untranslated(words), [line for line in words.splitlines() if untranslated(line)]


class Visitor:
    """A page, or with `page=False`, a terminal's connection."""

    address = "here"

    def __init__(self, door, name, language, code="ROOM", key=None, page=True):
        self.door, self.language, self.heard = door, language, []
        door.connect(self)
        key = key or f"{name}".ljust(16, "k")
        self.say("hello", version=1, records=4, orders=True, code=code, key=key, page=page, language=language)
        self.say("sit", name=name) if name else self.say("watch")

    def send(self, text):
        self.heard.append(json.loads(text))

    def close(self):
        pass

    def say(self, type, **more):
        self.door.receive(self, json.dumps({"type": type, **more}))

    def last(self, kind):
        return next((each for each in reversed(self.heard) if each["type"] == kind), None)

    def reply(self, kind, command, value=None):
        self.say("reply", key=self.last(kind)["key"], command=command, value=value)

    def was_told(self, english):
        words = english if self.language == ENGLISH else translated(english)
        return any(words in shown(each) for each in list(self.heard))


class Terminal(Wire):
    """A guest's session and its connection, in a process that speaks that language."""

    def __init__(self, cleanup, host, name, language):
        self.language, self.words = language, []
        self.session = GuestSession(DEFAULT, name, SeatKey("", stored=True), cleanup)
        super().__init__(host, self.session, name)

    def send(self, text):
        with speaking(self.language):
            try:
                self.session.deliver(read(text))
            except Refused as refusal:
                self.session.deliver(refusal)

    def look(self):
        with speaking(self.language):
            self.words += words_of(self.session)


def words_of(session):
    told = [update.text for update in drain(session) if isinstance(update, Notice | Declined)]
    room = room_text(state) if (state := session.room_state) else ()
    return [*told, getattr(session.prompt, "text", ""), *(line.plain for line in room)]


@pytest.fixture
def cleanup(made_up):
    with ExitStack() as stack:
        yield stack


def hosted(cleanup, clock, language, guests=2):
    set_own_language(language)
    seated = table("Al:ev", settings={"target": 6})
    room = RoomFile("", 0, "ROOM", 30)
    return HostSession(seated, load_rules(seated), cleanup, room, clock, guests=guests, page=HostedPage())


@pytest.mark.parametrize(("hosts", "guests"), [(CODE, ENGLISH), (ENGLISH, CODE)])
def test_a_host_and_a_terminal_guest_each_read_their_own(cleanup, hosts, guests):
    host, heard = hosted(cleanup, clock := Clock(), hosts), []
    host.order(Order("start"))
    bo = Terminal(cleanup, host, "Bo", guests)

    def settle():
        heard.extend(words_of(host))
        bo.look()

    settle()
    for order in (Order("start"), *[Order("react", {"reaction": "nice"})] * 2):
        bo.session.order(order)
    host.order(Order("react", {"reaction": "hello"}))
    settle()
    cy = Terminal(cleanup, host, "Cy", guests)
    settle()
    cy.cut()
    clock.now += 30
    settle()
    Wire(host, cy.session, "Cy")
    host.order(Order("clock", {"seconds": 120}))
    while not isinstance(host.prompt, GameOver):
        if isinstance(prompt := bo.session.prompt, Decision):
            bo.session.submit(prompt.moves[0])
            settle()
        clock.now += 120
        settle()
    host.order(Order("rules", {"game": "dreidel"}))
    host.order(Order("remove", {"name": "Bo"}))
    settle()
    assert_in(hosts, "\n".join(heard))
    assert_in(guests, "\n".join(bo.words))
    with speaking(guests):
        for words in (
            "Only the host can do that.",
            "Wait a moment before you react again.",
            "{name} is back.",
            "A bot moved for {name}.",
            "You have been removed from this room.",
        ):
            assert tr(words, name="Cy") in bo.words


@pytest.mark.parametrize("name", ["Al", "12", "a:b", "x" * 30, "Di"], ids=["taken", "digits", "colon", "long", "full"])
def test_a_refusal_crosses_in_english_and_is_read_in_the_guests_language(cleanup, name):
    host = hosted(cleanup, Clock(), CODE, guests=1)
    Visitor(host.room, "Bo", ENGLISH)
    assert_in(ENGLISH, Visitor(host.room, name, CODE, page=False).last("refused")["message"])
    assert_in(ENGLISH, Visitor(host.room, name, ENGLISH).last("refused")["message"])
    words = Visitor(host.room, name, CODE).last("refused")["message"]
    assert not untranslated(words, name)
    (failure,) = (each for each in drain(Terminal(cleanup, host, name, CODE).session) if isinstance(each, Failed))
    assert str(failure.error) == words


def test_what_a_terminal_is_sent_does_not_depend_on_the_hosts_language(cleanup):
    def sent(language):
        host = hosted(cleanup, clock := Clock(), language)
        guests = [Visitor(host.room, name, CODE, page=False) for name in ("Bo", "Al", "Cy", "Di", None)]
        guests += [Visitor(host.room, "Di", CODE, code, page=False) for code in ("WRONG", 7)]
        for reaction in ("nice", "nice", "no such", 7):
            guests[0].say("order", order="react", reaction=reaction)
        guests[4].say("order", order="react", reaction="nice")
        host.order(Order("react", {"reaction": "hello"}))
        host.order(Order("replace", {"name": "Cy"}))
        while drain(host) and not isinstance(host.prompt, GameOver):
            clock.now += 30
        host.order(Order("rules", {"game": "black-hole"}))
        assert guests[0].last("end") and guests[0].last("declined")
        return [[each | {"id": ""} for each in guest.heard] for guest in guests]

    assert sent(CODE) == sent(ENGLISH)


@pytest.mark.parametrize("hosts", [ENGLISH, CODE])
def test_pages_in_two_languages_share_a_table(cleanup, hosts):
    host = hosted(cleanup, clock := Clock(), hosts)
    watchers = [Visitor(host.room, None, language) for language in (CODE, ENGLISH)]
    bo, cy = Visitor(host.room, "Bo", CODE), Visitor(host.room, "Cy", ENGLISH)
    pages = [*watchers, bo, cy]
    heard = words_of(host)
    for page in pages:
        page.say("order", order="react", reaction="ouch")
    clock.now += 30
    heard += words_of(host)
    assert bo.was_told("Your time was up, so a bot moved for you.") and watchers[0].was_told("Take a seat to react.")
    assert all(page.was_told("Ouch!") for page in pages)

    host.room.disconnect(bo)
    cy.reply("table", "choose", 0)
    heard += words_of(host)
    clock.now += 30
    heard += words_of(host)
    pages.append(bo := Visitor(host.room, "Bo", ENGLISH))  # The page has been reloaded in another language.
    assert bo.was_told("A bot played for you while you were away.")
    pages.append(bo := Visitor(host.room, "Bo", CODE))
    while not isinstance(host.prompt, GameOver):
        clock.now += 30
        heard += words_of(host)
    assert bo.last("table")["ending"]
    for page in (bo, cy):  # A review is worded on another thread.
        page.reply("table", "review")
        until(lambda page=page: page.last("review"))
        host.room.disconnect(page)
    assert_in(hosts, "\n".join(heard))
    for page in pages:
        assert_in(page.language, shown(page.heard))


@pytest.mark.parametrize("asked", [None, "", "xx", "../eo", 7, ["eo"], "e" * 2000])
def test_a_page_that_asks_for_no_language_that_is_here_gets_english(cleanup, asked):
    page = Visitor(hosted(cleanup, Clock(), CODE).room, "Bo", asked)
    assert_in(ENGLISH, shown(page.heard))


@pytest.fixture
def server(cleanup):
    """Its hall, its entrance and its log."""
    set_own_language(ENGLISH)
    claim_folder(cleanup)
    log = []
    hall = cleanup.enter_context(closing(Hall(Limits(1, 10), clock := Clock(), log.append, HostedPage())))
    return hall, cleanup.enter_context(closing(Switchboard(hall.find, clock, log.append))), log


def test_an_owner_runs_a_servers_room_from_its_menu(server, monkeypatch):
    monkeypatch.setattr("hadronize.net.admission.RateLimit.count", lambda self, now: None)  # The clock stands still.
    hall, door, log = server
    al = Visitor(door, "Al", CODE, code := hall.make({}, "here"))

    def choose(*labels):
        al.say("reply", command="room")
        for label in labels:
            offered = [choice["label"] for choice in al.last("menu")["choices"]]
            al.reply("menu", "choose", offered.index(label if label == "Bo" else translated(label)))

    choose("Start")
    until(lambda: al.was_told("Not yet: the game needs 1 more player."))
    bo = Visitor(door, "Bo", ENGLISH, code)
    choose("Add a bot", "Easy")
    until(lambda: al.was_told("easy bot") and bo.was_told("easy bot"))
    choose("Turn clock", "2 minutes")
    until(lambda: al.was_told("2 minutes") and bo.was_told("2 minutes"))
    choose("Game and rules", "Black Hole", "Standard")
    until(lambda: al.was_told("The next game is") and bo.was_told("The next game is Black Hole."))
    choose("Start")
    until(lambda: al.was_told("There are too many players"))
    choose("React", "Thanks!")
    until(lambda: bo.was_told("Al: Thanks!"))
    for label, leaving in (("Move my seat", "document"), ("Remove someone", "menu")):
        hall.find(code).link = "http://127.0.0.1/ROOM"
        choose(label, *["Bo"] * (leaving == "menu"))
        for kind in (leaving, "menu"):
            al.reply(kind, "back")
    stranger = Visitor(door, "Di", CODE, "1234")
    assert_in(CODE, shown(al.heard + stranger.heard))
    assert_in(ENGLISH, "\n".join([shown(bo.heard), *log]))


def test_a_servers_home_page_lists_rooms_and_refuses_in_the_pages_language(server):
    hall, door, _ = server

    def call(path, **asked):
        request = Request("POST", path, {"content-type": "application/json"}, "here", json.dumps(asked).encode())
        return json.loads(Routes(hall, "", None).respond(request).body)

    code = call("/api/rooms", language=CODE)["code"]
    for name in ("Al", "Bo", "Cy"):
        Visitor(door, name, ENGLISH, code)
    for language, asked in ((CODE, {"language": CODE}), (ENGLISH, {})):
        assert_in(language, shown(call("/api/mine", seats=[{"code": code, "key": "Al".ljust(16, "k")}], **asked)))
        assert_in(language, call("/api/rooms", **asked)["error"])


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("xx, eo-FR;q=0.9, en;q=0.8", CODE), ("eo;q=0.5,en", ENGLISH), ("eo;q=0", ENGLISH), ("eo;q=x,*,,", ENGLISH)],
)
def test_a_wrong_address_is_answered_in_the_browsers_language(made_up, accepted, language):
    answer = serving.answer(Request("GET", "/no.such", {"accept": "text/html", "accept-language": accepted}, "here"))
    page = answer.body.decode()
    assert f'<html lang="{language}">' in page and answer.headers["Content-Language"] == language
    assert_in(language, page.partition("<p>")[2].partition("</p>")[0])


def test_a_page_that_is_reloaded_in_another_language_stays_at_its_game(made_up, cleanup):
    page = Viewer()
    cleanup.callback(page.app.close)
    page.choose(*DUEL, [], "8")
    before = page.reply("choose", 0)
    assert_in(ENGLISH, shown(page.heard))
    page.heard.clear()
    page.send({"type": "hello", "language": made_up, **before["place"]})
    assert page.scene["turn"] == before["turn"]
    page.reply("choose", 0)
    assert_in(made_up, shown(page.heard))


def test_a_path_is_named_though_no_space_follows_it(made_up, home):
    assert (
        without_paths(f"{home / 'puzzles.json'}を読めません") == f"{translated('The list of your puzzles')}を読めません"
    )
    assert without_paths(f"「{home / 'runs'}に」") == f"「{translated('your storage')}に」"


def test_web_opens_the_page_in_the_language_of_its_flag(made_up, start):
    running = start("web", "--no-open", "--port", 0, "--lang", made_up)
    until(lambda: running.out.count("\n") == 2)
    assert f"?lang={made_up}\n" in running.out
    assert_in(made_up, running.out)
