"""A TLS proxy on loopback before a real API server. It records each request, and lets a fault answer instead."""

import http.client
import json
import socket
import socketserver
import ssl
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Self
from urllib.parse import parse_qsl, urlencode, urlsplit

from cryptography import x509

from support.certs import LOOPBACK, Identity, authority, issue
from support.control_plane import ControlPlane
from support.kubeconfig import write_kubeconfig


def failure(code: int, reason: str) -> dict[str, object]:
    return {
        "kind": "Status",
        "apiVersion": "v1",
        "status": "Failure",
        "message": reason,
        "reason": reason,
        "code": code,
    }


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict[str, str]
    time: float

    @property
    def resource(self) -> str:
        return self.path.rsplit("/", 1)[-1]

    @property
    def is_watch(self) -> bool:
        return self.query.get("watch") in ("1", "true")

    @property
    def collection(self) -> tuple[str, str, str]:
        """What is being read, whichever page or version of it."""
        return self.path, self.query.get("fieldSelector", ""), self.query.get("labelSelector", "")


class Exchange(BaseHTTPRequestHandler):
    """One request (`asked`), and the ways to answer it."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "Proxy"

    def answer(self) -> None:
        url = urlsplit(self.path)
        self.asked = Request(self.command, url.path, dict(parse_qsl(url.query)), time.monotonic())
        self.server.requests.append(self.asked)
        self.server.fault(self)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = answer

    def ask_upstream(self, **query: str) -> http.client.HTTPResponse:
        """The real server's answer, uncompressed. Keyword arguments replace query parameters."""
        proxy = self.server
        token = proxy.cluster.token if self._credential() in proxy.accepted else "revoked"
        headers = {"Authorization": f"Bearer {token}", "Accept": self.headers.get("Accept", "*/*")}
        if proxy.user:
            headers["Impersonate-User"] = proxy.user
        upstream = http.client.HTTPSConnection("127.0.0.1", proxy.cluster.port, context=proxy.upstream_tls)
        target = f"{self.asked.path}?{urlencode(self.asked.query | query)}"
        upstream.request(self.command, target, headers=headers | {"Connection": "close"})
        return upstream.getresponse()

    def forward(self, edit: Callable[[bytes], bytes] = bytes, **query: str) -> None:
        """Relays the real answer. `edit` gets each line of it: a whole list, or one event of a watch."""
        with self.ask_upstream(**query) as response:
            kept = {name: value for name, value in response.getheaders() if name in ("Content-Type", "Retry-After")}
            self.begin(response.status, kept)
            for line in response:
                self.send(edit(line))
        self.end()

    def refuse(self, code: int, reason: str, headers: dict[str, str] | None = None) -> None:
        self.begin(code, headers)
        self.send(json.dumps(failure(code, reason)).encode())
        self.end()

    def begin(self, code: int = 200, headers: dict[str, str] | None = None) -> None:
        self.send_response(code)
        for name, value in {
            "Content-Type": "application/json",
            "Transfer-Encoding": "chunked",
            **(headers or {}),
        }.items():
            self.send_header(name, value)
        self.end_headers()

    def send(self, data: bytes) -> None:
        if data:
            self.server.sent.append(data)
            self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))

    def end(self) -> None:
        self.wfile.write(b"0\r\n\r\n")

    def hang(self) -> None:
        """Says nothing more until the client gives up."""
        self.rfile.read()
        self.hang_up()

    def hang_up(self) -> None:
        self.close_connection = True

    def log_message(self, format: str, *args: object) -> None:
        """Quiet: `Proxy.requests` is the log."""

    def _credential(self) -> str:
        if der := self.connection.getpeercert(binary_form=True):
            return x509.load_der_x509_certificate(der).subject.rfc4514_string()
        return self.headers.get("Authorization", "").removeprefix("Bearer ")


Fault = Callable[[Exchange], None]


class Proxy(socketserver.ThreadingTCPServer):
    """Serves while it is entered. Point the product at `kubeconfig`.

    A client whose token or certificate subject ("CN=name") is in `accepted` is passed on as the administrator,
    or as `user` if that is set; any other gets the real server's 401. `requests` is what was asked,
    `connections` when each connection was made, and `sent` the bodies of the answers.
    """

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, cluster: ControlPlane, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), Exchange)
        self.cluster = cluster
        self.url = f"https://127.0.0.1:{self.server_address[1]}"
        self.upstream_tls = ssl.create_default_context(cafile=cluster.ca_file)
        self.accepted = {"first-token"}
        self.user = ""
        self.fault: Fault = Exchange.forward
        self.requests: list[Request] = []
        self.connections: list[float] = []
        self.sent: list[bytes] = []
        self._folder = folder
        self._open: set[socket.socket] = set()
        self.serve_under(authority("proxy-ca"))
        self.kubeconfig = write_kubeconfig(folder / "proxy.kubeconfig", self.url, self.ca, {"token": "first-token"})

    def serve_under(self, ca: Identity) -> None:
        """From now on, serves a certificate of this CA. Clients' certificates stay the cluster CA's."""
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(*issue("proxy", issuer=ca, hosts=LOOPBACK).write(self._folder, "proxy"))
        tls.load_verify_locations(self.cluster.ca_file)
        tls.verify_mode = ssl.CERT_OPTIONAL
        self.ca, self._tls = ca, tls
        self.drop_connections()

    def accept_only(self, credential: str) -> None:
        """Every other token or certificate is revoked. Open watches are cut, so that they must show theirs again."""
        self.accepted = {credential}
        self.drop_connections()

    def inject(self, fault: Fault) -> None:
        """`fault` answers from now on. Open watches are cut, so that they meet it too."""
        self.fault = fault
        self.drop_connections()

    def heal(self) -> None:
        """New requests are forwarded again. One that hangs is left hanging: giving up on it is the client's job."""
        self.fault = Exchange.forward

    def drop_connections(self) -> None:
        for connection in list(self._open):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def finish_request(self, request: socket.socket, client_address: object) -> None:  # type: ignore[override]
        self.connections.append(time.monotonic())
        self._open.add(request)
        # Either side may go away at any time; the client then sees its connection close.
        with suppress(OSError, http.client.HTTPException), self._tls.wrap_socket(request.dup(), True) as connection:
            Exchange(connection, client_address, self)
        self._open.discard(request)

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.drop_connections()
        self.server_close()
