import sys

from hokm_tutor.cli import main

sys.exit(main())
