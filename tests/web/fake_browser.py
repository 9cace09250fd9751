"""Stands in for the user's browser, and writes the address that it is given into `opened.txt`."""

import sys
from pathlib import Path

Path("opened.txt").write_text(sys.argv[1])
