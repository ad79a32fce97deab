"""Run by the site's Python as it starts, before the imports that are most of that start."""

import gc
import zipimport
from functools import lru_cache

gc.set_threshold(100_000)  # Imports make many objects, and no garbage.
# zipimport reads each module twice: to learn its file's name, and to run it.
zipimport._get_module_code = lru_cache(maxsize=1)(zipimport._get_module_code)
