"""A real Prometheus and Alertmanager on loopback."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from support.metrics import Sample
from support.objects import Object
from support.process import Process, free_port, http_session
from support.tools import tool


class Server(Process):
    """What the two have in common: a YAML configuration, an `address` (HOST:PORT), a `url` and a JSON API."""

    def __init__(self, program: str, folder: Path, config: Object, storage_flag: str, *flags: str) -> None:
        port = free_port()
        self.address = f"127.0.0.1:{port}"
        self.url = f"http://{self.address}"
        self._http = http_session()
        folder = folder / f"{program}-{port}"
        folder.mkdir(parents=True)
        (folder / "config.yaml").write_text(yaml.safe_dump(config))
        command = [
            tool(program),
            f"--config.file={folder / 'config.yaml'}",
            f"--web.listen-address={self.address}",
            f"{storage_flag}={folder / 'data'}",
            *flags,
        ]
        super().__init__(command, folder / "log")

    def wait_until_ready(self) -> None:
        self.wait_until(lambda: self._http.get(f"{self.url}/-/ready", timeout=30).ok, f"{self.command[0]} to be ready")

    def get(self, path: str, **params: object) -> Any:
        """The JSON at an API path. A refusal, such as for bad PromQL, raises with the server's words."""
        response = self._http.get(
            self.url + path, params={key: str(value) for key, value in params.items()}, timeout=30
        )
        if not response.ok:
            raise RuntimeError(f"{path} {params}: {response.status_code} {response.text}")
        return response.json()


class Alertmanager(Server):
    """By default it notifies nobody; `config` replaces top-level keys, such as `inhibit_rules`."""

    def __init__(self, folder: Path, config: Object | None = None) -> None:
        silent = {"route": {"receiver": "nobody"}, "receivers": [{"name": "nobody"}]}
        no_peers = "--cluster.listen-address="
        super().__init__("prometheus-alertmanager", folder, silent | (config or {}), "--storage.path", no_peers)

    def alerts(self) -> list[Object]:
        """The alerts that it holds, each with `labels`, `annotations` and `status`."""
        return list(self.get("/api/v2/alerts"))


class Prometheus(Server):
    """Scrapes `targets` (HOST:PORT) as the job `rollwatch`, and evaluates `rule_files`, every second.

    `job` adds keys to that scrape config; `config` replaces top-level keys. The first scrape takes about 5 s.
    """

    def __init__(
        self,
        folder: Path,
        *targets: str,
        rule_files: Sequence[Path] = (),
        alertmanager: Alertmanager | None = None,
        job: Object | None = None,
        config: Object | None = None,
    ) -> None:
        scrape = {"job_name": "rollwatch", "static_configs": [{"targets": list(targets)}]}
        defaults: Object = {
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
            "scrape_configs": [scrape | (job or {})],
            "rule_files": [str(path) for path in rule_files],
        }
        if alertmanager:
            defaults["alerting"] = {"alertmanagers": [{"static_configs": [{"targets": [alertmanager.address]}]}]}
        resend = "--rules.alert.resend-delay=1s"
        super().__init__("prometheus", folder, defaults | (config or {}), "--storage.tsdb.path", resend)

    def query(self, expression: str) -> list[Sample]:
        """An instant vector."""
        result = self.get("/api/v1/query", query=expression)["data"]["result"]
        return [Sample(row["metric"].pop("__name__", ""), row["metric"], float(row["value"][1])) for row in result]

    def wait_for(self, expression: str, timeout: float = 60) -> list[Sample]:
        """Queries until there is a result: `wait_for("up == 1")`."""
        return self.wait_until(lambda: self.query(expression), expression, timeout)

    def alerts(self) -> list[Object]:
        """Pending and firing alerts, each with `labels`, `annotations` and `state`."""
        return list(self.get("/api/v1/alerts")["data"]["alerts"])
