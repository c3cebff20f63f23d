"""The product, run as a user runs it: `run("check", "--demo")`, or `Exporter` for `serve`."""

import json
import os
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import requests

from support.metrics import Metrics
from support.objects import Object
from support.process import Process, free_port, http_session
from support.tools import binary

# Options that make a test short: the exporter gives up, retries and polls within seconds.
QUICK = ("--api-timeout", "2s", "--interval", "1s")


def environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """An environment with no options, no proxy and no way to the developer's own cluster."""
    return {"PATH": os.environ["PATH"], "HOME": "/nonexistent", **(extra or {})}


def run(
    *args: object, env: Mapping[str, str] | None = None, stdin: str = "", launcher: Sequence[object] = ()
) -> subprocess.CompletedProcess[str]:
    """Runs rollwatch to its end, whatever its exit status. `launcher` is a command to run it under."""
    command = [str(word) for word in (*launcher, binary(), *args)]
    return subprocess.run(
        command, env=environment(env), input=stdin, capture_output=True, text=True, timeout=120, check=False
    )


def check(*args: object, **options: Any) -> tuple[int, Object]:
    """The exit status and the report of `rollwatch check --output json`. Takes the options of `run`."""
    done = run("check", "--output", "json", *args, **options)
    if not done.stdout:
        raise RuntimeError(f"rollwatch exited {done.returncode} with no report:\n{done.stderr}")
    return done.returncode, json.loads(done.stdout)


def findings(report: Object, check: str) -> list[Object]:
    return [finding for finding in report["findings"] if finding["check"] == check]


def states(report: Object) -> dict[str, str]:
    return {source["name"]: source["state"] for source in report["sources"]}


class Exporter(Process):
    """A running `rollwatch serve` on a free loopback port: `address` is HOST:PORT, and `url` has the scheme.

    If the arguments turn TLS on, give the `ca_file` that trusts it. `http` is the client that `get` uses:
    set its `headers` or `cert` to send credentials.
    """

    def __init__(
        self,
        folder: Path,
        *args: object,
        env: Mapping[str, str] | None = None,
        ca_file: Path | None = None,
        launcher: Sequence[object] = (),
    ) -> None:
        self.port = free_port()
        self.address = f"127.0.0.1:{self.port}"
        self.url = f"{'https' if ca_file else 'http'}://{self.address}"
        self.http = http_session()
        self.http.verify = str(ca_file) if ca_file else True
        command = [*launcher, binary(), "serve", "--web.listen-address", self.address, *args]
        super().__init__(command, folder / f"rollwatch-{self.port}.log", environment(env))

    def get(self, path: str, **options: Any) -> requests.Response:
        return self.http.get(self.url + path, timeout=30, **options)

    def metrics(self) -> Metrics:
        response = self.get("/metrics")
        response.raise_for_status()
        return Metrics(response.text)

    def report(self) -> Object:
        response = self.get("/api/v1/report")
        response.raise_for_status()
        report: Object = response.json()
        return report

    def wait_until_ready(self) -> None:
        self.wait_until(lambda: self.get("/readyz").ok, "/readyz")

    def wait_for(self, condition: Callable[[Metrics], object], what: str, timeout: float = 60) -> Metrics:
        """Scrapes until `condition` holds, and returns that scrape."""

        def scrape() -> Metrics | None:
            metrics = self.metrics()
            return metrics if condition(metrics) else None

        return self.wait_until(scrape, what, timeout)

    def wait_for_state(self, source: str, state: str) -> Metrics:
        return self.wait_for(lambda metrics: metrics.states().get(source) == state, f"{source} to be {state}")
