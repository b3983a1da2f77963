import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from modsite.config import Source
from modsite.data.sources import fetch
from modsite.errors import ModsiteError

CONTENT = b">a\nACGU\n" * 100
HASH = hashlib.sha256(CONTENT).hexdigest()


class Files(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(404 if self.path == "/gone" else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"/cut": CONTENT[:50], "/other": CONTENT.lower()}.get(self.path, CONTENT))


@pytest.fixture
def address(monkeypatch):
    monkeypatch.delenv("MODSITE_MIRROR", raising=False)
    with HTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_pinned_file_comes_from_its_address(address, tmp_path):
    fetch("a.fa", Source(url=f"{address}/a", sha256=HASH), tmp_path / "a.fa")
    assert (tmp_path / "a.fa").read_bytes() == CONTENT


def test_the_mirror_takes_the_place_of_the_address(address, tmp_path, monkeypatch):
    (tmp_path / "a.fa").write_bytes(CONTENT)
    monkeypatch.setenv("MODSITE_MIRROR", str(tmp_path))
    fetch("a.fa", Source(url=f"{address}/gone", sha256=HASH), tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("path", "cause"), [("gone", "HTTP 404"), ("cut", "cannot fetch"), ("other", "is pinned to")]
)
def test_a_failed_download_names_the_mirror_and_leaves_nothing(address, tmp_path, path, cause):
    with pytest.raises(ModsiteError, match=f"{cause}.*MODSITE_MIRROR"):
        fetch("a.fa", Source(url=f"{address}/{path}", sha256=HASH), tmp_path / "a.fa")
    assert not list(tmp_path.iterdir())
