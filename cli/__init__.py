"""The `reason` command."""

import atexit
import gc
import os
import sys


def main() -> None:
    # Nothing here multiplies matrices, and starting OpenBLAS's threads is a large part of NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A large puzzle is millions of objects without cycles; looking for cycles, then or on exit, is wasted.
    gc.set_threshold(2_000_000)
    atexit.register(gc.freeze)
    # Once it has freed a block this large, glibc reuses smaller ones and stops faulting in fresh pages for
    # each game's arrays (see M_MMAP_THRESHOLD in mallopt(3)). The block itself is never touched.
    bytes(1 << 23)

    from reason_engine.cli.output import prepare_streams
    from reason_engine.cli.process import guarded, tidy_on_signals

    prepare_streams()
    match sys.argv[1:]:
        case ["solve", file] if file == "-" or not file.startswith("-"):
            # The judge's call has no options to parse, and Typer takes longer to start than it does to run.
            with guarded():
                from reason_engine.cli.inputs import Input
                from reason_engine.cli.solve import print_verdicts

                print_verdicts(Input(file))
        case _:
            with tidy_on_signals(), guarded():
                from reason_engine.cli.app import app

                app(prog_name="reason")
