from hadronize import Appeared, ModContext, State, Tunneled


def before(event: object, state: State, context: ModContext) -> Appeared | None:
    if isinstance(event, Appeared) and any(isinstance(past, Tunneled) for past in context.events):
        return Appeared(state.active, event.superposition)
    return None
