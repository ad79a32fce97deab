"""Showing where a user's bot or mod went wrong."""

import sys


def user_traceback(error: BaseException) -> str:
    """The traceback of a user's code, without our own frames that called it."""
    import traceback

    trace = error.__traceback__
    while trace and str(trace.tb_frame.f_globals.get("__name__")).startswith("hadronize."):
        trace = trace.tb_next
    frames = traceback.format_tb(trace)[-12:] if trace else []
    return "".join(frames + traceback.format_exception_only(error)).rstrip() + how_to_install(error)


def how_to_install(error: BaseException) -> str:
    """Lines to add to the story of a failed import. pipx and uvx hide the packages that a user has elsewhere."""
    if not isinstance(error, ModuleNotFoundError) or not error.name or "." in error.name:
        return ""
    return (
        f"\nIf {error.name} is a package, add it to the Python that runs Hadronize, by its name on PyPI:"
        f"\n  under pipx:  pipx inject hadronize {error.name}"
        f"\n  under uvx:   uvx --with {error.name} --from ... hadronize ..."
        f"\n  otherwise:   {sys.executable} -m pip install {error.name}"
    )
