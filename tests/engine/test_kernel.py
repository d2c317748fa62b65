import numpy as np
import pytest

from engine import kernel
from tests.damage import DAMAGES


def test_the_cache_key_follows_a_change_in_an_indirect_callee(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel, "PROJECT_ROOT", tmp_path)
    folder = tmp_path / "engine"
    folder.mkdir()
    sources = {
        "top": "from engine.middle import f",
        "middle": "from engine import (\n    bottom,\n)",
        "bottom": "",
        "other": "",
    }

    def key_after(**changes):
        for name, source in (sources | changes).items():
            (folder / f"{name}.py").write_text(source)
        kernel._read_module.cache_clear()
        return kernel._source_digest.__wrapped__(folder / "top.py")

    assert key_after() == key_after(other="x = 1")
    assert key_after() != key_after(bottom="x = 1")


def test_a_module_that_moved_does_not_find_the_code_of_its_old_place(tmp_path):
    modules = [tmp_path / folder / "rollouts.py" for folder in ("search", "blueprint")]
    for module in modules:
        module.parent.mkdir()
        module.write_text("x = 1")
    assert kernel._source_digest(modules[0]) != kernel._source_digest(modules[1])


def test_a_kernel_may_allocate_even_if_one_that_may_not_compiles_it_first():
    @kernel.kernel(cache=False)
    def allocating(count):
        return np.ones(count).sum()

    @kernel.kernel(cache=False, _nrt=False)
    def lean(count):
        return allocating(count)

    assert lean(3) == 3


def add_one(number):
    return number + 1


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", DAMAGES)
def test_damaged_code_is_compiled_again_with_one_line(tmp_path, monkeypatch, caplog, suffix, damage):
    def was_cached():
        compiled = kernel.kernel(add_one)
        assert compiled(1) == 2
        return bool(compiled.stats.cache_hits)

    monkeypatch.setenv("BLUFFR_CACHE", str(tmp_path))
    assert [was_cached(), was_cached()] == [False, True]
    (path,) = tmp_path.glob(f"code/*/*.{suffix}")
    path.write_bytes(DAMAGES[damage](path.read_bytes()))
    assert [was_cached(), was_cached()] == [False, True]
    assert ["damaged" in line for line in caplog.messages] == [True]


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, monkeypatch, caplog):
    (tmp_path / "code").touch()
    monkeypatch.setenv("BLUFFR_CACHE", str(tmp_path))
    assert kernel.kernel(add_one)(1) == 2
    assert "cannot be kept" in caplog.text
