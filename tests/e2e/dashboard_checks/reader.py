"""Runs a dashboard's queries on a Prometheus, and reads the answers by the dashboard's own settings."""

import json
import math
import time
from dataclasses import dataclass

from support.metrics import Sample
from support.monitoring import Prometheus
from support.objects import Object
from support.tools import REPOSITORY

GRAFANA = "rollwatch.json"
CONSOLE = "rollwatch-console.json"
TILES = ["Is anything wrong?", "Could it see everything?", "Critical findings", "Warnings"]


def load(name: str) -> Object:
    return json.loads((REPOSITORY / "dashboards" / name).read_text())


def panels(dashboard: Object) -> dict[str, Object]:
    return {panel["title"]: panel for panel in dashboard["panels"] if panel["type"] != "row"}


def columns(table: Object) -> set[str]:
    """The labels that a table shows."""
    if "styles" in table:
        names = {style["pattern"] for style in table["styles"]}
    else:
        names = set(table["transformations"][-1]["options"]["indexByName"])
    return {name for name in names if not name.startswith("Value")}


def is_placeholder(row: Sample) -> bool:
    return math.isnan(row.value)


@dataclass(frozen=True)
class Page:
    """A dashboard opened on a Prometheus, with some clusters chosen or else All."""

    name: str
    prometheus: Prometheus
    clusters: tuple[str, ...] = ()

    @property
    def panels(self) -> dict[str, Object]:
        return panels(load(self.name))

    def rows(self, title: str, target: int = 0) -> list[Sample]:
        """A table's or tile's rows, or the newest point of each line of a graph."""
        panel = self.panels[title]
        query = self._interpolate(panel["targets"][target]["expr"])
        if panel["type"] not in ("timeseries", "graph"):
            return self.prometheus.query(query)
        end = round(time.time(), 3)
        lines = self.prometheus.get("/api/v1/query_range", query=query, start=end - 2, end=end, step=1)
        return [Sample("", line["metric"], float(line["values"][-1][1])) for line in lines["data"]["result"]]

    def cells(self, title: str, *labels: str) -> list[tuple[str, ...]]:
        return sorted(tuple(row.labels.get(label, "") for label in labels) for row in self.rows(title))

    def tile(self, title: str) -> tuple[str, str]:
        """Its text and colour."""
        (row,) = self.rows(title)
        panel, number = self.panels[title], f"{row.value:g}"
        if panel["type"] == "singlestat":
            texts = {mapping["value"]: mapping["text"] for mapping in panel["valueMaps"]}
            passed = [step for step in panel["options"]["fieldOptions"]["thresholds"] if step["value"] < row.value]
            return texts.get(number, number), passed[-1]["color"]
        defaults = panel["fieldConfig"]["defaults"]
        if mapped := defaults["mappings"][0]["options"].get(number):
            return mapped["text"], mapped["color"]
        passed = [step for step in defaults["thresholds"]["steps"] if (step["value"] or 0) <= row.value]
        return number, passed[-1]["color"]

    def answers(self) -> list[str]:
        return [self.tile(title)[0] for title in TILES]

    def colours(self) -> list[str]:
        return [self.tile(title)[1] for title in TILES]

    def _interpolate(self, query: str) -> str:
        if self.name == CONSOLE:
            return query
        (variable,) = (each for each in load(self.name)["templating"]["list"] if each["name"] == "cluster")
        return query.replace("$cluster", f"({'|'.join(self.clusters)})" if self.clusters else variable["allValue"])
