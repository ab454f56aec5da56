"""Python runs this as it starts. From here on, modules come from the packs that the build makes."""

import gc
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ExtensionFileLoader, ModuleSpec
    from types import ModuleType
    from typing import Any

    Table = dict[str, tuple[str, bytes]]
else:
    # Only what is built into Python can be imported until `Packed` is in place.
    from _frozen_importlib import ModuleSpec
    from _frozen_importlib_external import ExtensionFileLoader

    ModuleType = type(sys)

HOME = "/packed"
POSTPONED = (
    # Pyodide's event loop and installer, which are half of what it imports.
    "asyncio",
    "pyodide._package_loader",
    "pyodide.webloop",
    # NumPy imports these at once, but seldom needs them.
    "numpy.linalg",
    "pickle",
    "platform",
    # These only add docstrings, or do nothing here.
    "numpy._core._add_newdocs",
    "numpy._core._add_newdocs_scalars",
    "numpy._distributor_init",
)


class Packed:
    """Imports from {name: (path, marshalled code)}, and downloads a module's pack when it is first needed."""

    def __init__(self) -> None:
        self.modules: Table = {}
        self.pack_of: dict[str, str] = {}
        self.imported: set[str] = set()

    def add(self, table: "Table") -> None:
        for name, (path, content) in table.items():
            if not path.endswith(".py"):
                # Compiled modules and data can only be read from files.
                os.makedirs(f"{HOME}/{path}".rpartition("/")[0], exist_ok=True)  # noqa: PTH103
                with open(f"{HOME}/{path}", "wb") as file:  # noqa: PTH123
                    file.write(content)
                content = b""
            self.modules[name] = path, content

    def download(self, pack: str) -> None:
        import zlib

        from js import downloadPack

        try:
            content = zlib.decompress(downloadPack(pack).to_bytes(), wbits=16 + zlib.MAX_WBITS)
        except Exception as error:
            raise ConnectionError("a part of Clew could not be downloaded; check the connection") from error
        self.add(marshal.loads(content))

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.modules:
            if name not in self.pack_of:
                return None
            self.download(self.pack_of[name])
        self.imported.add(name)
        origin = f"{HOME}/{self.modules[name][0]}"
        loader: Any = ExtensionFileLoader(name, origin) if origin.endswith(".so") else self
        spec = ModuleSpec(name, loader, origin=origin, is_package=origin.endswith("/__init__.py"))
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """None asks for an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        spec: Any = module.__spec__
        exec(marshal.loads(self.modules[spec.name][1]), vars(module))


class Postponed(ModuleType):
    """Stands in for a module while Pyodide and NumPy start, and afterwards leads to the real one."""

    def __getattr__(self, name: str) -> "Any":
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is not self:
            return getattr(__import__(self.__name__, fromlist=[name]), name)

        def forward(*arguments: "Any", **keywords: "Any") -> "Any":
            is_starting = sys.modules.get(self.__name__) is self
            return None if is_starting else getattr(self, name)(*arguments, **keywords)

        return forward


def start() -> ModuleType:
    """`clew.app`, ready for the first click."""
    import numpy  # noqa: F401

    for name in POSTPONED:
        del sys.modules[name]
    # Pyodide has filled this in from a stand-in.
    del os.environ["LD_LIBRARY_PATH"]

    from clew import app

    app.warm_up()
    # The modules stay for good, so the collector need never look them over.
    gc.freeze()
    gc.enable()
    return app


def _take_over() -> Packed:
    gc.disable()
    finder = Packed()
    archive: Any = __spec__.loader
    finder.add(marshal.loads(archive.get_data("library.table")))
    # The build starts Python before there is a core.
    if os.path.exists("/core.table"):  # noqa: PTH110
        with open("/core.table", "rb") as file:  # noqa: PTH123
            core, contents = marshal.loads(file.read())
        finder.add(core)
        finder.pack_of = {name: pack for pack, names in contents.items() for name in names}
    # Built-in and frozen modules come first.
    sys.meta_path.insert(len(sys.meta_path) - 1, finder)
    sys.modules.update({name: Postponed(name) for name in POSTPONED})
    return finder


packed = _take_over()
