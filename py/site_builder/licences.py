"""The licences of everything that the site carries, as one text."""

import zipfile
from importlib.metadata import distribution

from .cache import ROOT
from .sources import PURE_PACKAGES, numpy_wheel


def licences(npm_folders: list[str]) -> str:
    files = {
        "Clew": ROOT / "LICENSE",
        **{path.stem: path for path in sorted((ROOT / "py/site_builder/licences").iterdir())},
        **{f"Fonts: {path.name}": path for path in sorted((ROOT / "py/clew").rglob("OFL*.txt"))},
    }
    for folder in npm_folders:
        # Pyodide's package has no licence file; ours is in licences/.
        if folder != "node_modules/pyodide":
            files[folder.removeprefix("node_modules/")] = next((ROOT / folder).glob("LICEN[CS]E*"))
    texts = {name: path.read_text(encoding="utf-8") for name, path in files.items()}
    for name in PURE_PACKAGES:
        licence = next(file for file in distribution(name).files or () if file.name.startswith("LICEN"))
        texts[name] = licence.read_text()
    with zipfile.ZipFile(numpy_wheel()) as wheel:
        for name in wheel.namelist():
            if ".dist-info/licenses/" in name and not name.endswith("/"):
                texts[f"NumPy: {name.partition('/licenses/')[2]}"] = wheel.read(name).decode()
    return (
        "\n\n".join(f"{'=' * 78}\n{name}\n{'=' * 78}\n\n{text.strip()}" for name, text in texts.items())
        + "\n"
    )
