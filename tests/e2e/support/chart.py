"""The chart, rendered: `find(render(platform="openshift-platform"), "Deployment")`."""

import json
from pathlib import Path
from typing import Any

import yaml

from support.manual import example
from support.objects import Object
from support.tools import REPOSITORY, run_tool

CHART = REPOSITORY / "deploy" / "chart"
MANIFESTS = REPOSITORY / "deploy" / "manifests"
NAMESPACE = "rollwatch"
PLATFORMS = ["kubernetes", "openshift-user-workload", "openshift-platform"]
PROFILES = ["everything", "platform-namespaces", "no-secrets"]
# The kinds that are declared as data, by the names of their sources.
DECLARED = {
    f"{front['plural']}.{front['group']}": front
    for path in (REPOSITORY / "knowledge" / "kinds").glob("*.yaml")
    for file in yaml.safe_load_all(path.read_text())
    for front in file["fronts"]
}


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


def manual_values() -> Object:
    """The example of `knowledge` and `probeFronts` in docs/install.md."""
    values: Object = yaml.safe_load(example("install.md", "Helm values", "yaml"))
    return values


def config_maps(items: list[Object]) -> dict[str, dict[str, str]]:
    """The files of the rendered ConfigMaps, for `start_arguments`."""
    return {item["metadata"]["name"]: item.get("data", {}) for item in items if item["kind"] == "ConfigMap"}


def with_knowledge_under(root: Path, arguments: list[str]) -> list[str]:
    return [argument.replace("--knowledge=", f"--knowledge={root}") for argument in arguments]


def pod_spec(workload: Object) -> Object:
    spec: Object = workload["spec"]["template"]["spec"]
    return spec
