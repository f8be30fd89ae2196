"""The whole C API, under its C names. Nothing here checks a pointer or a lifetime."""

from .constants import *  # noqa: F401, F403
from .functions import *  # noqa: F401, F403
from .structs import *  # noqa: F401, F403
