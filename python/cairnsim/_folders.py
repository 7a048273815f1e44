"""The folders that a simulation writes its results to."""

import os
import shutil
import tempfile
import weakref
from pathlib import Path


def require_empty(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise FileExistsError(f"{folder} is not empty; choose another folder")


def copy_run(folder: Path, to: Path) -> None:
    require_empty(to)
    # On Windows, the lock of a run that is under way cannot be read.
    shutil.copytree(folder, to, ignore=shutil.ignore_patterns("lock"), dirs_exist_ok=True)


class TemporaryFolder:
    """A folder that is deleted when this object is collected, but never by a forked process."""

    def __init__(self) -> None:
        self.name = tempfile.mkdtemp(prefix="cairnsim-")
        weakref.finalize(self, self._delete, self.name, os.getpid())

    @staticmethod
    def _delete(name: str, maker: int) -> None:
        if os.getpid() == maker:
            shutil.rmtree(name, ignore_errors=True)
