"""Finds a Chromium for Playwright, or gets one."""

import os
import shutil
import subprocess
import sys

# Without these, Chromium looks up its maker's hosts at every start.
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find() -> str | None:
    """The browser named by CLEW_CHROMIUM or on the PATH; None leaves the choice to Playwright."""
    on_path = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("CLEW_CHROMIUM") or next(filter(None, on_path), None)


def provide() -> None:
    if find():
        return
    if sys.platform == "linux" and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium", "fonts-dejavu-core"], check=False)
    if not find():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    provide()
