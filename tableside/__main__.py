import sys

from tableside.cli.main import main

sys.exit(main())
