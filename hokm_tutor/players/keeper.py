"""A worker's keeper: once its input closes, it ends the worker and clears up. It imports nothing of the tutor's.

The system closes that input however the worker's parent ends, so even a parent that is killed leaves nothing running.
"""

import os
import shutil
import sys
from contextlib import suppress

if __name__ == "__main__":
    worker, folder = int(sys.argv[1]), sys.argv[2]
    sys.stdin.read()
    with suppress(OSError):
        os.kill(worker if os.name == "nt" else -worker, 9)  # the minus takes in whatever the worker started
    shutil.rmtree(folder, ignore_errors=True)
