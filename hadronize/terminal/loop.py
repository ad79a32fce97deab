"""The one loop: a session's updates go to a front end, and what the person does goes back."""

from hadronize.core.text import Text
from hadronize.session import updates
from hadronize.session.base import Session
from hadronize.session.prompts import Command, Decision, GameOver, Pause
from hadronize.terminal.frontend import Frontend, PlayOn
from hadronize.terminal.input.errors import Quit
from hadronize.terminal.invitation import Invitation
from hadronize.terminal.streams import warn

TICK = 0.02  # Seconds that the loop waits on a person, or on the network, before it looks at the other.


def run(session: Session, frontend: Frontend) -> None:
    update = None
    try:
        while not isinstance(update, updates.Closed):
            update = session.poll()
            try:
                if isinstance(update, updates.Thinking):
                    with session.news_to(frontend.note):
                        frontend.wait_for_bot(update.work)
                elif update:
                    _show(update, frontend)
                else:
                    _ask(session, frontend)
            except Quit:
                session.leave()
    finally:
        frontend.close()
        for update in session.unreported():
            if isinstance(update, updates.Notice):
                warn(update.text)
        if advice := session.how_to_go_on():
            warn(advice)


def _ask(session: Session, frontend: Frontend) -> None:
    prompt = session.prompt
    if isinstance(prompt, GameOver) and not frontend.attended:
        raise Quit

    # It sleeps on whichever side is expected to act, so that neither a key nor a guest's move has to wait.
    deciding = isinstance(prompt, Decision | Pause)
    action = frontend.ask(prompt, TICK if deciding else 0)
    if isinstance(action, Command):
        getattr(session, action.value)()
    elif isinstance(action, PlayOn):
        session.branch(action.turn)
    elif action is not None:
        session.submit(action)
    elif not deciding:
        session.wake.wait(TICK)


def _show(update: updates.Update, frontend: Frontend) -> None:
    match update:
        case updates.RoomOpened(title, addresses, again):
            which = "one of these" if addresses[1:] else "this"
            heading = f"The {title} room is open{' again' if again else ''}. Guests run {which}:"
            frontend.invite(Invitation(heading, addresses))
        case updates.Started(match, people, series):
            frontend.open(match, people, series)
        case updates.ExerciseSet(match, title):
            frontend.pose(match, title)
        case updates.Explained(lines, figures):
            frontend.explain(lines, figures=figures)
        case updates.Shared(shared):
            frontend.share(shared)
        case updates.Written(line):
            frontend.echo(line)
        case updates.Decided(_, number, hurry):
            frontend.show(number, hurry=hurry)
        case updates.Undone():
            frontend.undone()
        case updates.Hinted():
            frontend.hint()
        case updates.TutorStopped():
            warning = Text.assemble(
                ("Tutor: ", "bad"), f"that cuts your chance to win from {update.best:.1%} to {update.chosen:.1%}."
            )
            frontend.tell([warning, Text("Think again (h gives a hint), or repeat the move to play it anyway.")])
        case updates.Declined(text):
            frontend.tell([Text(text, "accent")])
        case updates.Notice(text):
            frontend.note(text)
        case updates.Finished(table, series):
            frontend.view.table = table
            frontend.finish(series)
        case updates.Failed(error):
            raise error
