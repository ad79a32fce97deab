from hadronize import Hadronized, State, Tunneled


def after(event: object, state: State) -> Hadronized | None:
    if isinstance(event, Tunneled):
        held = state.chambers[event.to][event.flavor]
        if held > event.count:
            return Hadronized(event.to, event.flavor, held)
    return None
