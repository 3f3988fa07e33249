"""The process behind `Workers`. It reads one call from standard input, and writes its result or its exception."""

import pickle
import sys
import traceback

from rules.core import Refusal


def main() -> None:
    if sys.platform == "linux":
        import resource

        memory = int(sys.argv[1]) << 20
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        answer = pickle.load(sys.stdin.buffer)()
    except Refusal as why:
        answer = Refusal(str(why))
    except MemoryError:
        answer = MemoryError()
    except Exception:
        answer = RuntimeError(traceback.format_exc())
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    main()
