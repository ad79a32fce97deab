"""Environments for reinforcement learning. They need the extra `rl`. What `__all__` lists is public."""

try:
    import gymnasium  # noqa: F401
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ImportError(f'hadronize.rl needs {error.name}. In a clone, run: pip install ".[rl]"') from None

from hadronize.rl.policy import as_bot
from hadronize.rl.turns import env
from hadronize.rl.vector import vector_env

__all__ = ["as_bot", "env", "vector_env"]
