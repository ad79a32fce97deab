"""Run by the site's Python as it starts, before the imports that are most of that start."""

import gc
import os
import zipimport
from functools import lru_cache

gc.set_threshold(100_000)  # Imports make many objects, and no garbage.
# zipimport reads each module twice: to learn its file's name, and to run it.
zipimport._get_module_code = lru_cache(maxsize=1)(zipimport._get_module_code)

# The game reads its catalogs as files, which it cannot do inside this archive.
os.environ["HADRONIZE_LOCALES"] = "/locales"
os.mkdir("/locales")  # noqa: PTH102
for name in __loader__._get_files():
    if name.endswith(".mo"):
        with open(f"/{name}", "wb") as file:  # noqa: PTH123
            file.write(__loader__.get_data(name))
