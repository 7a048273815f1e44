"""Progress bars and Ctrl-C during long calls, and the warnings that they give."""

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
# The seconds that the engine runs before it returns to Python, which can then handle Ctrl-C.
SIGNAL_INTERVAL = 0.1
# The seconds that a call takes before it shows a progress bar.
BAR_DELAY = 1.0


def bar(total: float | None, unit: str, progress: bool, waited: float = 0.0) -> "tqdm[NoReturn]":
    """A text progress bar, for terminals and notebooks. `waited` seconds have already passed."""
    from tqdm import tqdm

    shape = "{desc}{elapsed}" if total is None else None
    delay = max(BAR_DELAY - waited, 1e-3)
    return tqdm(
        total=total, unit=unit, disable=not progress, delay=delay, leave=False, bar_format=shape
    )


def run_interruptibly(work: Callable[[], T], label: str, progress: bool) -> T:
    """Runs `work`, which cannot be stopped, on another thread so that Ctrl-C ends the wait.

    After Ctrl-C the thread runs to its end, and its result is dropped.
    """
    future: Future[T] = Future()

    def attempt() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    if not wait([future], BAR_DELAY).done:
        with bar(None, "", progress, BAR_DELAY) as shown:
            shown.set_description(label, refresh=False)
            while not wait([future], SIGNAL_INTERVAL).done:
                shown.update()
    return future.result()


def warn(messages: Iterable[str], category: type[Warning]) -> None:
    """Gives each warning, and attributes it to the first caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        frame, level = frame.f_back, level + 1
    for message in messages:
        warnings.warn(message, category, stacklevel=level)
