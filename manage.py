#!/usr/bin/env python
"""Django's administrative commands."""

import sys

from bluffr_site.manage import run_django

if __name__ == "__main__":
    run_django(sys.argv)
