"""What docs/migrating.md says of rollwatch is so: its queries run, and its labels, alerts and options exist."""

import re
import shlex

import pytest
import yaml

from support.monitoring import Prometheus
from support.rollwatch import Exporter, run
from support.tools import REPOSITORY

PAGE = (REPOSITORY / "docs" / "migrating.md").read_text()


def ours(heading):
    """Each piece of code in the last column of the table under a heading."""
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    cells = [line.rsplit(" | ", 1)[-1] for line in section.splitlines() if line.startswith("| ")]
    pieces = [piece.replace(r"\|", "|") for cell in cells for piece in re.findall(r"`([^`]+)`", cell)]
    assert pieces, f"nothing under {heading}"
    return pieces


@pytest.fixture(scope="module")
def scraped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    with Exporter(folder, "--demo") as exporter:
        exporter.wait_until_ready()
        with Prometheus(folder, exporter.address) as prometheus:
            prometheus.wait_until_ready()
            prometheus.wait_for("up == 1")
            yield prometheus


@pytest.mark.parametrize("query", ours("Queries"))
def test_each_query_returns_rows(scraped, query):
    rows = scraped.query(query)
    assert rows
    if grouping := re.search(r"by \((\w+)\)", query):
        assert all(grouping[1] in row.labels for row in rows)


def test_each_label_is_on_certificates(scraped):
    labels = [piece for piece in ours("Labels") if "NAME" not in piece]
    matchers = [label if "=" in label else f'{label}!=""' for label in labels]
    assert [each for each in matchers if not scraped.query(f"rollwatch_certificate_expires_in_seconds{{{each}}}")] == []


def test_each_alert_exists():
    groups = yaml.safe_load((REPOSITORY / "alerts" / "rules.yaml").read_text())["groups"]
    alerts = {rule.get("alert") for group in groups for rule in group["rules"]}
    assert set(ours("Alerts")) - {"fingerprint"} - alerts == set()


@pytest.mark.parametrize("option", [piece for piece in ours("Options") if piece.startswith("--")])
def test_each_option_exists_and_takes_its_example(option):
    flag, *example = shlex.split(option)
    assert flag in re.findall(r"--[\w.-]*\w", run("serve", "--help").stdout)
    if example:
        done = run("list", "--demo", flag, *example)
        assert done.returncode == 0, done.stderr


def test_the_json_list_has_what_the_labels_lack():
    listed = run("list", "--demo", "--output", "json").stdout
    assert all(f'"{field}"' in listed for field in ("serial", "subject", "issuer"))
