"""The process behind `Workers`. It reads calls from standard input until that closes, and writes each one's outcome."""

import pickle
import sys
import traceback
from typing import BinaryIO

from rules.core import Refusal


def main() -> None:
    if sys.platform == "linux":
        import resource

        memory = int(sys.argv[1]) << 20
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with open(sys.stdin.fileno(), "rb", closefd=False) as calls:
        while calls.peek(1):
            pickle.dump(_outcome(calls), sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _outcome(calls: BinaryIO) -> object:
    """The next call's result, or an exception for the bot to raise."""
    try:
        return pickle.load(calls)()
    except Refusal as why:
        return Refusal(str(why))
    except MemoryError:
        return MemoryError()
    except Exception:
        return RuntimeError(traceback.format_exc())


if __name__ == "__main__":
    main()
