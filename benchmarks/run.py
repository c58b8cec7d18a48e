"""Prints the benchmarks as Markdown tables: all of them, or those named on the command line."""

import os
import platform
import sys

import battles
import board
import bulk
import calls
import orders
import pages
import release
import turns
import whole_boards

from riskmath.plot import Table

if __name__ == "__main__":
    for module in battles, bulk, board, turns, whole_boards, orders, release, calls, pages:
        if module.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(Table(module.HEADER, module.rows())._repr_markdown_(), end="\n\n", flush=True)
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
