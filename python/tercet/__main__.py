"""The `tercet` command, as the wheel installs it."""

import signal
import sys

from tercet import _native


def main() -> int:
    # The command handles Ctrl-C itself, and would otherwise pass it on to Python as well.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["tercet", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
