"""Serves a built site on this machine, the way GitHub Pages does: under a sub-path, and gzipped."""

import gzip
import sys
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit

DIST = Path(__file__).resolve().parents[2] / "dist"
_COMPRESSED = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


@lru_cache(maxsize=64)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6)


class Handler(BaseHTTPRequestHandler):
    server: "SiteServer"

    def do_GET(self) -> None:
        path, prefix = unquote(urlsplit(self.path).path), self.server.prefix
        file = (self.server.root / (path.removeprefix(prefix) or "index.html")).resolve()
        if path != prefix and path in ("/", prefix[:-1]):
            self.reply(302, b"", {"Location": prefix})
        elif path.startswith(prefix) and file.is_relative_to(self.server.root.resolve()) and file.is_file():
            self.send_file(file)
        else:
            self.reply(404, b"Not found", {})

    do_HEAD = do_GET

    def send_file(self, file: Path) -> None:
        content = file.read_bytes()
        media_type = {**_COMPRESSED, ".png": "image/png"}.get(file.suffix, "application/octet-stream")
        # Files in folders are named by their content.
        age = 0 if file.parent == self.server.root.resolve() else 600
        headers = {"Content-Type": media_type, "Cache-Control": f"max-age={age}"}
        if file.suffix in _COMPRESSED and "gzip" in self.headers.get("Accept-Encoding", ""):
            content, headers["Content-Encoding"] = _gzipped(content), "gzip"
        self.reply(200, content, headers)

    def reply(self, status: int, content: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {"Content-Length": str(len(content)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content if self.command == "GET" else b"")

    def log_message(self, format: str, *arguments: object) -> None:
        """Requests are not worth printing."""


class SiteServer(ThreadingHTTPServer):
    def __init__(
        self, root: Path = DIST, port: int = 0, prefix: str = "/clew/", handler: type[Handler] = Handler
    ) -> None:
        super().__init__(("127.0.0.1", port), handler)
        self.root, self.prefix = root, prefix
        self.url = f"http://127.0.0.1:{self.server_port}{prefix}"

    def start(self) -> "SiteServer":
        """Serve in the background until `stop`."""
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def stop(self) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser hangs up whenever a tab closes."""
        if not isinstance(sys.exception(), ConnectionError):
            raise


def main() -> None:
    try:
        server = SiteServer(port=int(sys.argv[1]) if sys.argv[1:] else 8000)
    except OSError:
        server = SiteServer()
    print(f"Clew is at {server.url} (Ctrl+C stops it)", flush=True)
    try:
        server.serve_forever()
    except KeyboardInterrupt:
        server.server_close()


if __name__ == "__main__":
    main()
