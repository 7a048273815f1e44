"""The `cairnsim` command."""

import signal
import sys

from . import _native


def main() -> None:
    # Python's own handler of Ctrl-C would not run until the native command returned.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["cairnsim", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
