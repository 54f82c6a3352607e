"""For `python -m untypeset`, and the start of the executable."""

import sys

from untypeset.cli import main

if __name__ == "__main__":
    if getattr(sys, "frozen", False):  # the executable starts its workers as copies of itself
        from multiprocessing import freeze_support

        freeze_support()
    main()
