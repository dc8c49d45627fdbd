"""The `wavering` command."""

import os
import sys
from collections.abc import Sequence

from wavering.cli.arguments import parser
from wavering.cli.terminal import printable
from wavering.core.faults import BadInput


def main(argv: Sequence[str] | None = None) -> int:
    args = parser().parse_args(argv)
    try:
        args.run(args)
        sys.stdout.flush()
    except BadInput as error:
        print(*map(printable, error.lines()), sep="\n", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
