"""Long calls: their progress, and Ctrl-C."""

import inspect
import threading
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeVar

if TYPE_CHECKING:
    from tqdm import tqdm

T = TypeVar("T")
# In seconds: how often the engine comes up for air, and how long a call goes without a bar.
BREATH = 0.1
QUIET = 1.0


def bar(total: float | None, unit: str, progress: bool, waited: float = 0.0) -> "tqdm[NoReturn]":
    """A text bar, which a terminal and a notebook both show."""
    from tqdm import tqdm

    shape = "{desc}{elapsed}" if total is None else None
    delay = max(QUIET - waited, 1e-3)
    return tqdm(
        total=total, unit=unit, disable=not progress, delay=delay, leave=False, bar_format=shape
    )


def patiently(work: Callable[[], T], label: str, progress: bool) -> T:
    """For work that cannot be stopped. On Ctrl-C it is left to end by itself, and is dropped."""
    future: Future[T] = Future()

    def attempt() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    if not wait([future], QUIET).done:
        with bar(None, "", progress, QUIET) as shown:
            shown.set_description(label, refresh=False)
            while not wait([future], BREATH).done:
                shown.update()
    return future.result()


def warn(messages: Iterable[str], category: type[Warning]) -> None:
    """Points at the user's line, however deep in the package this is."""
    frame, level = inspect.currentframe(), 1
    while frame and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        frame, level = frame.f_back, level + 1
    for message in messages:
        warnings.warn(message, category, stacklevel=level)
