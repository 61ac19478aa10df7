"""The only two folders in which Unpuzzle keeps anything unasked."""

import os
from pathlib import Path

import platformdirs


def cache() -> Path:
    return Path(os.environ.get("UNPUZZLE_CACHE") or platformdirs.user_cache_dir("unpuzzle"))


def data() -> Path:
    return platformdirs.user_data_path("unpuzzle")
