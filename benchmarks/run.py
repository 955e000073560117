"""Run the benchmarks named on the command line, or all of them. `make bench ONLY="judge sat"` calls this.

Every figure is a ratio to a peer, or to ourselves at another size, in the same run.
"""

import sys
from importlib import import_module

from harness import HERE

BENCHMARKS = {
    section.__name__: section
    for path in sorted(HERE.glob("bench_*.py"))
    for section in import_module(path.stem).SECTIONS
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
        sys.exit(f"no benchmark {', '.join(unknown)}: choose from {', '.join(BENCHMARKS)}")
    for name in sys.argv[1:] or BENCHMARKS:
        BENCHMARKS[name]()
