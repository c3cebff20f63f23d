"""The chart, rendered: `find(render(platform="openshift-platform"), "Deployment")`."""

import json
from typing import Any

import yaml

from support.objects import Object
from support.tools import REPOSITORY, run_tool

CHART = REPOSITORY / "deploy" / "chart"
MANIFESTS = REPOSITORY / "deploy" / "manifests"
NAMESPACE = "rollwatch"
PLATFORMS = ["kubernetes", "openshift-user-workload", "openshift-platform"]
PROFILES = ["everything", "platform-namespaces", "no-secrets"]


def template(values: Object, release: str = "rollwatch") -> str:
    return run_tool("helm", "template", release, CHART, "--namespace", NAMESPACE, "-f", "-", stdin=json.dumps(values))


def parse(text: str) -> list[Object]:
    return [document for document in yaml.safe_load_all(text) if document]


def render(**values: Any) -> list[Object]:
    return parse(template(values))


def find(items: list[Object], kind: str, name: str = "") -> Object:
    """The one object of that kind, or of that kind and name."""
    (found,) = [item for item in items if item["kind"] == kind and name in ("", item["metadata"]["name"])]
    return found


def pod_spec(workload: Object) -> Object:
    spec: Object = workload["spec"]["template"]["spec"]
    return spec
