"""The dashboards as files: generated, and valid for Grafana and for OpenShift's console."""

import json
import shutil
import subprocess
import sys

import pytest

from dashboard_checks import console_schema
from dashboard_checks.grafana_schema import GrafanaSchema
from dashboard_checks.reader import CONSOLE, GRAFANA, TILES, load, panels
from support.tools import REPOSITORY


@pytest.fixture(scope="module")
def grafana(tmp_path_factory):
    return GrafanaSchema(tmp_path_factory.mktemp("grafana"))


def check_drift(folder):
    return subprocess.run([sys.executable, folder / "generate.py", "--check"], capture_output=True, text=True)


def spoil(name, title, path, value):
    """The dashboard with one setting changed: that of the panel with this title, or else its own."""
    dashboard = load(name)
    holder = panels(dashboard)[title] if title else dashboard
    *parents, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in parents:
        holder = holder[step]
    holder[last] = value
    return dashboard


def test_the_files_are_what_the_generator_writes():
    done = check_drift(REPOSITORY / "dashboards")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("name", [GRAFANA, CONSOLE])
def test_an_edited_file_is_drift(name, tmp_path):
    copy = shutil.copytree(REPOSITORY / "dashboards", tmp_path / "dashboards")
    (copy / name).write_text((copy / name).read_text().replace("Healthy", "Fine"))
    done = check_drift(copy)
    assert (done.returncode, done.stderr.split()[0]) == (1, name)


def test_the_grafana_dashboard_is_valid(grafana):
    assert grafana.errors(load(GRAFANA)) == []


@pytest.mark.parametrize(
    ("title", "path", "value", "complaint"),
    [
        (None, "refreshh", "1m", "refreshh"),
        (None, "templating.list.1.type", "querry", "querry"),
        ("Warnings", "type", "stats", "stats_options"),
        ("Warnings", "gridPos.w", "six", "six"),
        ("Warnings", "options.colorMode", "backdrop", "backdrop"),
        ("Warnings", "options.reduceOptions.calcs.0", "latest", "latest"),
        ("Warnings", "fieldConfig.defaults.thresholds.mode", "relative", "relative"),
        ("Memory", "options.legend.placement", "below", "below"),
        ("Memory", "fieldConfig.defaults.unit", "octets", "octets"),
        ("Memory", "fieldConfig.defaults.custom.lineWidht", 2, "lineWidht"),
        ("Pools", "options.cellHeight", "small", "small"),
        ("Pools", "fieldConfig.defaults.custom.align", "start", "start"),
        ("Pools", "fieldConfig.overrides.0.matcher.id", "byTitle", "byTitle"),
        ("Pools", "fieldConfig.overrides.0.properties.0.id", "units", "units"),
        ("Pools", "fieldConfig.overrides.0.properties.0.value", "machines", "machines"),
        ("Pools", "transformations.0.id", "merger", "'merger' is not one of"),
        ("Pools", "transformations.2.options.orderByName", {}, "orderByName"),
    ],
)
def test_grafana_validation_can_fail(grafana, title, path, value, complaint):
    assert complaint in "\n".join(grafana.errors(spoil(GRAFANA, title, path, value)))


def test_the_console_dashboard_has_only_what_the_console_renders(grafana):
    dashboard = load(CONSOLE)
    assert console_schema.errors(dashboard) == []
    assert grafana.frame_errors(console_schema.without_settings(dashboard)) == []


@pytest.mark.parametrize(
    ("title", "path", "value", "complaint"),
    [
        ("Warnings", "type", "stat", "stat is not"),
        ("Memory", "type", "timeseries", "timeseries is not"),
        ("Warnings", "valueMaps.1.value", -1, "-1"),
        ("Warnings", "span", 24, "24"),
        ("Pools", "styles.0.alias", "", "''"),
        ("Pools", "targets.0.expr", 'up{cluster=~"$cluster"}', "$cluster"),
        ("Pools", "datasource", {"name": "thanos"}, "thanos"),
    ],
)
def test_console_validation_can_fail(title, path, value, complaint):
    assert complaint in "\n".join(console_schema.errors(spoil(CONSOLE, title, path, value)))


def test_every_panel_follows_the_data_source_variable():
    dashboard = load(GRAFANA)
    datasource, cluster = dashboard["templating"]["list"]
    assert (datasource["name"], datasource["type"], datasource["query"]) == ("datasource", "datasource", "prometheus")
    assert (cluster["name"], cluster["multi"], cluster["includeAll"]) == ("cluster", True, True)
    assert {user["datasource"]["uid"] for user in [cluster, *panels(dashboard).values()]} == {"${datasource}"}


@pytest.mark.parametrize("name", [GRAFANA, CONSOLE])
def test_the_answers_come_first_and_panels_do_not_overlap(name):
    everything = load(name)["panels"]
    assert [panel["title"] for panel in everything if panel["gridPos"]["y"] == 1] == TILES
    assert (
        len({panel["id"] for panel in everything}) == len({panel["title"] for panel in everything}) == len(everything)
    )
    boxes = [panel["gridPos"] for panel in everything]
    cells = [(box["x"] + x, box["y"] + y) for box in boxes for x in range(box["w"]) for y in range(box["h"])]
    assert len(cells) == len(set(cells))
    assert max(x for x, _ in cells) == 23


@pytest.mark.parametrize("name", [GRAFANA, CONSOLE])
def test_a_config_map_of_it_fits_kubectl_apply(name):
    # kubectl keeps a copy of what it applies in an annotation, and annotations are limited to 256 KiB.
    assert len(json.dumps((REPOSITORY / "dashboards" / name).read_text())) < 250 * 1024
