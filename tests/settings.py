"""The site's settings with a throwaway home folder, so that tests never touch a real one."""

import atexit
import os
import shutil
import tempfile

os.environ["BLUFFR_HOME"] = tempfile.mkdtemp(prefix="bluffr-tests-")
atexit.register(shutil.rmtree, os.environ["BLUFFR_HOME"], ignore_errors=True)
for name in ("DATABASE_URL", "REDIS_URL", "BLUFFR_TLS_PROXY"):
    os.environ.pop(name, None)

from bluffr_site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# No other thread sees a test's rows, so a task runs only where a test runs it.
RUNS_TASKS = False
