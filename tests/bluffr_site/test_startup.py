import os
import subprocess
import sys

from bluffr_site.startup import is_first_start


def test_a_start_is_the_first_until_a_kernel_has_been_compiled(tmp_path, monkeypatch):
    monkeypatch.setenv("BLUFFR_CACHE", str(tmp_path))

    def run(code):
        subprocess.run([sys.executable, "-c", code], env=os.environ, check=True)

    run("import engine.game.dice")
    assert is_first_start()
    run("from engine.game.dice import roll; roll(1, 2)")
    assert not is_first_start()
