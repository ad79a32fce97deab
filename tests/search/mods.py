"""Mods that the search has never seen."""

from tests.helpers import write


def shield():
    return write(
        "shield.py",
        """
        from hadronize import CANCEL, Card, Mod, Tunneled

        def start(state, context):
            for seat in range(len(state.scores)):
                yield context.draw(seat)

        def raise_shield(event, state, context):
            context.memory[str(context.seat)] = state.turn + 3 * len(state.scores)

        def before(event, state, context):
            if state.turn < context.memory.get(str(event.from_), 0):
                return CANCEL

        SHIELD = Card("shield", "Nobody can steal from you for three turns.", raise_shield, count=6)
        MOD = Mod("Everyone is dealt a shield.", cards=[SHIELD], hears=[Tunneled])
        """,
    )


def draft(name="draft.py", points=3):
    """The worse card is the default."""
    return write(
        name,
        f"""
        from hadronize import Card, Mod, Moved, Scored

        def start(state, context):
            for seat in range(len(state.scores)):
                yield Moved(context.ask(seat, "Draft one.", ["lose", "score"]), "deck", ("hand", seat))

        def scoring(points):
            return lambda event, state, context: Scored(context.seat, points)

        CARDS = [Card("lose", "Lose 1.", scoring(-1), count=6), Card("score", "Score.", scoring({points}), count=6)]
        MOD = Mod("Everyone drafts a card.", cards=CARDS)
        """,
    )
