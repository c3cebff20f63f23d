"""Inputs for the dashboards to look at, and what the first row then says."""

import json

from support import objects
from support.certs import issue

HEALTHY = ["Healthy", "Yes", "0", "0"]
DOWN = ["Unknown", "No: exporter down", "Unknown", "Unknown"]
BLIND = ["Unknown", "No: blind spots", "Unknown", "Unknown"]


def healthy_dump(folder, *more):
    items = [objects.tls_secret("shop", name, issue(name)) for name in ("cart", "search")]
    path = folder / "dump.json"
    path.write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": [*items, *more]}))
    return path


def target(exporter, **labels):
    return {"targets": [exporter.address], "labels": labels}


def wait_for_scrapes(prometheus, targets):
    # Three each, so that a graph's range holds nothing from before the first.
    prometheus.wait_for(f"count(count_over_time(up[1h]) >= 3) == {targets}")
