"""The process behind `apart`. It reads one call from standard input, and writes its result or its exception."""

import os
import pickle
import sys
import traceback

from bot.apart import MEMORY, TOO_HEAVY
from rules.core import Refusal


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.nice(10)
    try:
        answer = pickle.load(sys.stdin.buffer)()
    except Refusal as why:
        answer = Refusal(str(why))
    except MemoryError:
        answer = Refusal(TOO_HEAVY)
    except Exception:
        answer = RuntimeError(traceback.format_exc())
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    main()
