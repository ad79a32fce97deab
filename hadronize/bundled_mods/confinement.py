from hadronize import CANCEL, State, Tunneled


def before(event: object, state: State) -> object:
    # The new quark has already landed, so four before it are five now.
    if isinstance(event, Tunneled) and state.chambers[event.from_][event.flavor] >= 5:
        return CANCEL
    return None
