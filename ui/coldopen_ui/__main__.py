import sys

from coldopen_ui.cli import main

sys.exit(main())
