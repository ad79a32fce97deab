"""Showing where a user's bot or mod went wrong."""


def user_traceback(error: BaseException) -> str:
    """The traceback of a user's code, without our own frames that called it."""
    import traceback

    trace = error.__traceback__
    while trace and str(trace.tb_frame.f_globals.get("__name__")).startswith("hadronize."):
        trace = trace.tb_next
    frames = traceback.format_tb(trace)[-12:] if trace else []
    return "".join(frames + traceback.format_exception_only(error)).rstrip()
