import hashlib
import pickle
from dataclasses import replace

import numpy as np
import pytest
import safetensors.numpy
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.blueprint import file as blueprint_file
from engine.blueprint.abstraction import V3
from engine.blueprint.file import DEFAULT_NAME, shipped_blueprints, write_blueprint
from engine.errors import InputError
from engine.tensor_file import write_tensor_file
from play.versions import adding, blueprints, switching
from play.versions.models import Change, Version, blueprint_folder
from tests.play.versions.blueprint_files import make_blueprint, write_file


def upload(client, content):
    form = {"file": SimpleUploadedFile("any name.bin", content)}
    return client.post("/admin/versions/version/add/", form, follow=True)


def written(folder, **changes):
    write_blueprint(replace(make_blueprint(), **changes), folder / "changed")
    return (folder / "changed").read_bytes()


def other_format(folder, kind="blueprint", version=1):
    blueprint = make_blueprint()
    tensors = {"rows": blueprint.rows, "strategy": blueprint.strategy}
    write_tensor_file(folder / "other", kind, version, blueprint.description, tensors)
    return (folder / "other").read_bytes()


def test_the_shipped_blueprints_register_themselves_once(db, home):
    assert blueprints.live_name() == DEFAULT_NAME
    adding.register_shipped()
    stored = {version.name: version.checksum for version in Version.objects.all()}
    assert stored == {
        path.stem: hashlib.sha256(path.read_bytes()).hexdigest() for path in shipped_blueprints()
    }


def test_an_upload_is_stored_as_it_came_and_is_not_live(first, administrator, tmp_path):
    content = write_file(tmp_path, "My Run").read_bytes()
    assert "stored as my-run" in upload(administrator, content).text
    version = Version.objects.get(name="my-run")
    assert version.path.read_bytes() == content
    assert (version.size, version.iterations, version.situations) == (len(content), 1234, 5678)
    assert blueprints.live_name() == "first"
    assert Change.objects.filter(event="added", version="my-run", by="root").count() == 1
    assert "here already, as my-run" in upload(administrator, content).text


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda folder: b"", "empty"),
        (lambda folder: written(folder)[:-100], "cut short"),
        (lambda folder: written(folder)[:50], "cut short"),
        (lambda folder: written(folder)[:-1] + b"\x07", "checksum does not match"),
        (lambda folder: pickle.dumps({"strategy": [1]}), "not a Bluffr blueprint"),
        (lambda folder: safetensors.numpy.save({"weights": np.zeros(3)}), "not a Bluffr blueprint"),
        (lambda folder: other_format(folder, kind="checkpoint"), "not a Bluffr blueprint"),
        (lambda folder: other_format(folder, version=99), "reads format 1"),
        (lambda folder: written(folder, rows=make_blueprint().rows + 1), "shapes do not fit"),
        (lambda folder: written(folder, strategy=make_blueprint().strategy // 2), "do not add up to 1"),
        (
            lambda folder: written(
                folder, description=make_blueprint().description.model_copy(update={"abstraction": V3})
            ),
            "shapes do not fit",
        ),
    ],
)
def test_a_bad_file_is_refused_with_the_reason_and_leaves_nothing(
    first, administrator, tmp_path, make, reason
):
    (refusal,) = upload(administrator, make(tmp_path)).context["form"].errors["file"]
    assert reason in refusal
    assert "deserializing" not in refusal
    assert list(Version.objects.all()) == [first]
    assert list(blueprint_folder().iterdir()) == [first.path]
    assert blueprints.live_blueprint().name == "first"


def test_an_oversized_file_is_refused_without_being_read_to_its_end(first, monkeypatch):
    for module in (adding, blueprint_file):
        monkeypatch.setattr(module, "SIZE_LIMIT", 1000)
    with pytest.raises(InputError, match="larger than the limit of 1,000 bytes"):
        adding.add_upload(iter(lambda: b"x" * 600, None), "root")


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(place=st.integers(0, 2000), junk=st.binary(min_size=1, max_size=8))
def test_bytes_put_in_anywhere_are_refused(first, place, junk):
    content = first.path.read_bytes()
    with pytest.raises(InputError):
        adding.add_upload([content[:place], junk, content[place:]], "root")


@pytest.mark.parametrize(
    ("name", "stored"),
    [("../runs/x", "runs-x"), ("<b>Ünï</b>", "b-n-b"), ("♠", "blueprint"), ("FIRST", "first-")],
)
def test_any_name_becomes_a_plain_and_distinct_one(first, tmp_path, name, stored):
    version = adding.add_upload([write_file(tmp_path, name).read_bytes()], "root")
    assert version.name.removesuffix(version.checksum[:12]) == stored
    assert version.path.parent == blueprint_folder()
    assert blueprints.blueprint_named(version.name).name == name
    assert blueprints.live_blueprint().name == "first"


def test_an_upgrade_brings_its_default_live_and_keeps_the_old_one(first, ship, tmp_path):
    ship(write_file(tmp_path, "first", raises=True))
    assert blueprints.live_name().startswith("first-")
    assert np.array_equal(blueprints.blueprint_named("first").strategy, make_blueprint().strategy)


@pytest.mark.parametrize("choice", ["first", "second"])
def test_an_upgrade_never_overrides_the_administrator(second, ship, tmp_path, choice):
    switching.make_live(Version.objects.get(name=choice), "root")
    ship(write_file(tmp_path, "newer"))
    assert Version.objects.filter(name="newer").exists()
    assert blueprints.live_name() == choice


def test_a_deleted_shipped_version_stays_deleted(ship, tmp_path):
    files = write_file(tmp_path, "new"), write_file(tmp_path, "old")
    ship(*files)
    switching.delete_version(Version.objects.get(name="old"), "root")
    ship(*files)
    assert [version.name for version in Version.objects.all()] == ["new"]


def test_lost_files_come_back_from_the_package_or_from_an_upload(first, second):
    content = second.path.read_bytes()
    first.path.unlink()
    second.path.write_bytes(content[:100])
    assert blueprints.live_blueprint().name == "first"
    assert adding.add_upload([content], "root") == second
    assert blueprints.blueprint_named("second").name == "second"


def test_a_shipped_file_that_is_cut_short_is_put_back_with_one_line(first, caplog):
    first.path.write_bytes(first.path.read_bytes()[:100])
    assert blueprints.live_blueprint().name == "first"
    assert [line for line in caplog.messages if "damaged" in line] == [
        "The file of first was missing or damaged, and has been put back"
    ]
