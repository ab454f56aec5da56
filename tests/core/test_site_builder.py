from site_builder.licences import licences
from site_builder.sources import PYODIDE, core_sources, libraries_imported, library_sources


def test_imports_inside_functions_are_found_and_those_for_the_command_are_not():
    source = b"from . import grid\ndef late():\n    import csv, numpy.linalg\n    from PIL import Image\n"
    assert libraries_imported(source) == ["csv", "numpy.linalg"]


def test_the_page_gets_whole_libraries_and_the_cores_data_but_no_tests_and_no_command():
    library, core = library_sources(), core_sources()
    assert {"unittest.mock", "numpy.random._generator", "pydyf", "png"} <= library.keys()
    assert not [name for name in library if ".tests." in name]
    assert "clew.link" in core and any(name.endswith(".ttf") for name in core)
    assert not [name for name in core if name.startswith("clew.cli")]


def test_pyodide_keeps_its_guard_against_a_crash_on_ios():
    """Release 314.0.8 lacks it: there, iOS 18 is given a WebAssembly trampoline that crashes it."""
    script = (PYODIDE / "pyodide.asm.mjs").read_text(encoding="utf-8")
    assert "iPad|iPhone" in script.partition("function getPyEMTrampolinePtr")[2][:200]


def test_the_notices_cover_what_is_compiled_into_pyodide():
    text = licences(["node_modules/preact"])
    for name in ("libffi", "expat", "zstd", "python-incorporated", "pydyf", "preact"):
        assert f"=\n{name}\n=" in text
