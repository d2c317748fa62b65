import re

from engine.blueprint.abstraction import abstraction_named
from engine.folders import PROJECT_ROOT


def test_the_manual_has_the_command_that_the_files_description_tells_of(each_blueprint):
    manual, made = (PROJECT_ROOT / "docs/blueprint.md").read_text("utf-8"), each_blueprint.description
    [command] = re.findall(rf"`bluffr train ([^`]*) --out {each_blueprint.path.name}`", manual)
    options = dict(re.findall(r"--(\w+) (\S+)", command))
    assert abstraction_named(options["abstraction"]) == made.abstraction
    assert (int(options["iterations"]), int(options["seed"])) == (made.iterations, made.seed)
    assert (options.get("method") == "mccfr") == ("MCCFR" in made.method)
    assert ("harden" in options) == ("hardened" in made.method)
