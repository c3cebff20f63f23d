"""Slow, idle and numerous clients: each is bounded, health routes keep answering, and the exporter recovers."""

import contextlib
import json
import select
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.certs import LOOPBACK, issue
from support.metrics import Metrics
from support.objects import secret
from support.process import http_session, wait_until

SCRAPES_AT_ONCE = 4
CONNECTIONS = 512


@pytest.fixture
def connect(cleanup):
    def open_connection(exporter, sending=b""):
        client = cleanup.enter_context(socket.socket())
        # A small window, so that the kernel cannot take an answer on a client's behalf.
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        client.settimeout(60)
        client.connect(("127.0.0.1", exporter.port))
        client.sendall(sending)
        return client

    return open_connection


def status(exporter, path):
    with http_session() as http:
        return http.get(exporter.url + path, timeout=30).status_code


def wait_until_closed(client):
    with contextlib.suppress(ConnectionError):
        while client.recv(65536):
            pass


def test_clients_that_never_finish_a_request_are_dropped(serve, connect, tmp_path):
    cert, key = issue("rollwatch", hosts=LOOPBACK).write(tmp_path, "tls")
    plain = serve("--demo")
    secured = serve("--demo", "--web.tls-cert-file", cert, "--web.tls-key-file", key, ca_file=cert)
    openings = (b"", b"GET /metrics HTTP/1.1\r\nHost: a", b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n")
    idle = [*(connect(plain, opening) for opening in openings), connect(secured), connect(secured, b"\x16\x03\x01")]
    dripping = connect(plain, b"GET /metrics HTTP/1.1\r\nSlow: ")
    assert (plain.get("/metrics").status_code, secured.get("/metrics").status_code) == (200, 200)

    def drip():
        with contextlib.suppress(ConnectionError):
            dripping.sendall(b"a")
            return False
        return True

    wait_until(drip, "a client that sends a byte now and then to be dropped")
    for client in idle:
        wait_until_closed(client)


def test_oversized_headers_are_refused(serve, connect):
    client = connect(serve("--demo"), b"GET /metrics HTTP/1.1\r\nLarge: " + b"a" * 66_000)
    assert client.recv(12) == b"HTTP/1.1 431"


def test_connections_past_the_limit_are_closed_until_others_leave(serve, connect):
    exporter = serve("--demo")
    exporter.http.close()
    clients = [connect(exporter) for _ in range(CONNECTIONS + 8)]
    wait_until_closed(clients[-1])
    clients[0].sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
    assert clients[0].recv(12).endswith(b" 200")
    # The rest stay open on this side, so only the exporter's own time-out frees their places.
    exporter.wait_until(lambda: status(exporter, "/metrics") == 200, "a scrape to succeed")


def test_many_scrapes_at_once_are_each_whole_or_refused(serve):
    exporter = serve("--demo")
    expected = exporter.metrics().select("rollwatch_finding")

    def scrape(_):
        with http_session() as http:
            return http.get(exporter.url + "/metrics", timeout=60), status(exporter, "/healthz")

    with ThreadPoolExecutor(32) as pool:
        answers = list(pool.map(scrape, range(96)))
    assert {health for _, health in answers} == {200}
    assert {200} <= {answer.status_code for answer, _ in answers} <= {200, 503}
    assert all(Metrics(answer.text).select("rollwatch_finding") == expected for answer, _ in answers if answer.ok)


@pytest.fixture
def large(serve, tmp_path):
    """An exporter whose scrape and report are each larger than a socket's buffers."""
    values = dict.fromkeys((f"{'k' * 100}{number}" for number in range(100)), issue("c" * 64).pem)
    secrets = [secret("openshift-example", f"{'n' * 100}{number}", values) for number in range(200)]
    (tmp_path / "large.json").write_text(json.dumps(secrets))
    return serve("--from", tmp_path / "large.json")


def stall(connect, exporter, path, count):
    """Clients whose answers have begun, and who read none of it."""
    clients = [connect(exporter, f"GET {path} HTTP/1.1\r\nHost: a\r\n\r\n".encode()) for _ in range(count)]
    wait_until(lambda: len(select.select(clients, [], [], 0)[0]) == count, "every answer to begin")
    return clients


def test_readers_that_stall_are_bounded_then_dropped(large, connect):
    stall(connect, large, "/metrics", SCRAPES_AT_ONCE)
    assert [status(large, path) for path in ("/healthz", "/readyz", "/metrics")] == [200, 200, 503]
    large.wait_until(lambda: status(large, "/metrics") == 200, "a scrape to succeed")


def test_readers_of_the_report_keep_neither_a_scrape_nor_the_exit_waiting(large, connect):
    stall(connect, large, "/api/v1/report", 2)
    assert status(large, "/metrics") == 200
    assert large.terminate() == 0
