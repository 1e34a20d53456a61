"""The `csp` command, which `python -m csp_engine` also runs."""

import os
import shutil
import signal
import sys
import sysconfig

from . import _native


def main() -> int:
    # The command has its own answer to Ctrl-C.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # MiniZinc is told to call the script, which under `-m` is not what was run.
    program = shutil.which("csp", path=os.path.dirname(sys.argv[0]))
    program = program or shutil.which("csp", path=sysconfig.get_path("scripts")) or sys.argv[0]
    return _native.command(["csp", *sys.argv[1:]], os.path.abspath(program))


if __name__ == "__main__":
    sys.exit(main())
