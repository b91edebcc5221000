"""A compiler process: it reads routines from its input and writes their machine code, until anything goes wrong."""

import gc
import pickle
import signal
import sys

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(1_000_000)  # numba makes millions of objects, and keeps most of them
    answers, sys.stdout = sys.stdout.buffer, sys.stderr

    from navalsim.engine.compiler.build import build
    from navalsim.engine.compiler.cache import key_of

    while True:
        routine, key = pickle.load(sys.stdin.buffer)
        code = build(routine, key)
        if key_of(routine) != key:
            sys.exit("the source has changed since it was asked for")
        pickle.dump(code, answers)
        answers.flush()
