"""Hadronize, a quark game for two to six players. What `__all__` lists is public; nothing else is."""

__version__ = "1.2.0"

# Nothing loads until a name is asked for, so that the command can take over Ctrl-C first.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from hadronize.api.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name == "__all__" or not name.startswith("_"):
            from importlib import import_module

            public = import_module("hadronize.api.public")
            globals().update({each: getattr(public, each) for each in public.__all__}, __all__=public.__all__)
        if name not in globals():
            raise AttributeError(f"module 'hadronize' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*__getattr__("__all__"), *globals()})


del TYPE_CHECKING
