"""The benchmark: `make bench`, or `make bench BENCH_ARGS="serve dump"`. It prints figures and judges nothing."""

import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import cost
import generate
from support import objects, shapes
from support.api import path_of
from support.certs import authority, days, issue
from support.control_plane import ControlPlane
from support.kubeconfig import merge_kubeconfigs
from support.objects import Object
from support.rollwatch import Exporter
from support.tools import binary, tool


def load(cluster: ControlPlane, items: Iterable[Object]) -> None:
    batch = list(items)
    cluster.api.apply(*map(objects.namespace, {item["metadata"]["namespace"] for item in batch}))

    def create(item: Object) -> None:
        cluster.api.call("POST", path_of(item).rsplit("/", 1)[0], json=item)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(create, batch))


def serve(folder: Path) -> None:
    for units in (1, 10):
        with ControlPlane(folder / str(units)) as cluster:
            load(cluster, generate.typical(units))
            everything = ["get", "secrets,configmaps", "-A", "-o", "json", "--cache-dir", folder / "cache"]
            baseline, _ = cost.of_command([tool("kubectl"), "--kubeconfig", cluster.kubeconfig, *everything])
            with Exporter(folder, "--kubeconfig", cluster.kubeconfig) as exporter:
                print(f"serve, {units * 1215} objects: {cost.of_serving(exporter)} (kubectl: {baseline:.1f} s)")


def large_secrets(folder: Path) -> None:
    with ControlPlane(folder) as cluster:
        load(cluster, generate.large_secrets(300))
        with Exporter(folder, "--kubeconfig", cluster.kubeconfig) as exporter:
            print(f"serve, 300 Secrets of 1 MiB: {cost.of_serving(exporter)}")


def growth(folder: Path) -> None:
    with ControlPlane(folder) as cluster:
        load(cluster, generate.typical(1))
        with Exporter(folder, "--kubeconfig", cluster.kubeconfig, "--sync", "poll", "--interval", "1s") as exporter:
            print(f"MiB after 10, 20, ... 60 relists: {[_after_relists(exporter, n) for n in range(10, 61, 10)]}")
        with Exporter(folder, "--kubeconfig", cluster.kubeconfig) as exporter:
            exporter.wait_until_ready()
            signer, sizes = authority("churn-signer"), []
            for _ in range(6):
                for _ in range(20):
                    cluster.api.apply(*generate.renewals(50, signer))
                    exporter.get("/metrics").raise_for_status()
                sizes.append(round(cost.memory_mib(exporter.child.pid, "VmRSS"), 1))
            print(f"MiB after 1,000, 2,000, ... 6,000 renewals: {sizes}")


def turnover(folder: Path) -> None:
    with ControlPlane(folder) as cluster, Exporter(folder, "--kubeconfig", cluster.kubeconfig) as exporter:
        sizes = []
        for _ in range(6):
            for first in range(0, 5_000, 500):
                cluster.api.apply(*generate.expired(range(first, first + 500)))
                exporter.get("/metrics").raise_for_status()
            sizes.append(round(cost.memory_mib(exporter.child.pid, "VmRSS"), 1))
        print(f"MiB with 5,000 leaves, and after each of five times that all are replaced: {sizes}")


def _after_relists(exporter: Exporter, count: int) -> float:
    def has_relisted() -> bool:
        return (exporter.metrics().value("rollwatch_api_requests_total", source="nodes") or 0) >= count

    exporter.wait_until(has_relisted, f"{count} relists", timeout=600)
    return round(cost.memory_mib(exporter.child.pid, "VmRSS"), 1)


def scale(folder: Path) -> None:
    for certificates, nodes, requests in ((5_000, 200, 2_000), (50_000, 2_000, 20_000)):
        path = folder / f"{certificates}.json"
        with path.open("w") as file:
            file.writelines(json.dumps(item) for item in generate.large(certificates, nodes, requests))
        with Exporter(folder, "--from", path) as exporter:
            print(f"{certificates} certificates, {nodes} nodes, {requests} CSRs: {cost.of_serving(exporter)}")


def company(folder: Path) -> None:
    for count in (5_000, 50_000):
        path = folder / "company.json"
        with path.open("w") as file:
            file.writelines(json.dumps(item) for item in generate.with_company(count))
        with Exporter(folder, "--from", path) as exporter:
            print(f"{count} certificates, each with an Ingress and a Certificate: {cost.of_serving(exporter)}")


def dimensions(folder: Path) -> None:
    for shape, largest in shapes.SHAPES.items():
        figures = []
        for count in (largest // 10, largest):
            (folder / "shape.json").write_text("".join(map(json.dumps, shape(count))))
            with Exporter(folder, "--from", folder / "shape.json") as exporter:
                seconds, peak = cost.of_first_scrape(exporter), cost.memory_mib(exporter.child.pid, "VmHWM")
            figures.append(f"{count}: {seconds:.3f} s, {peak:.1f} MiB")
        print(f"{shape.__name__}: {'; '.join(figures)}")


def worst_day(folder: Path) -> None:
    with ControlPlane(folder) as cluster:
        for first, count in ((0, 5_000), (5_000, 50_000)):
            load(cluster, generate.expired(range(first, count)))
            with Exporter(folder, "--kubeconfig", cluster.kubeconfig) as exporter:
                exporter.wait_until(lambda: exporter.get("/readyz").ok, "/readyz", timeout=600)
                synced = cost.memory_mib(exporter.child.pid, "VmHWM")
                delay = _usual_delay(cluster, exporter)
                for paths in (["/metrics"] * 4, ["/", "/api/v1/report"]):
                    with ThreadPoolExecutor(4) as pool:
                        list(pool.map(lambda path: exporter.get(path).raise_for_status(), paths))
                _scrape_slowly(cluster, exporter)
                print(f"{count} expired leaves: {synced:.1f} MiB synced, {delay:.2f} s from a change to its scrape")
                print(f"  after four scrapes at once, both reports and slow scrapers: {cost.of_serving(exporter)}")
            with Exporter(folder, "--kubeconfig", cluster.kubeconfig, "--at", days(-60).isoformat()) as exporter:
                cost.of_first_scrape(exporter)
                print(f"  while they were valid: {_usual_delay(cluster, exporter):.2f} s from a change to its scrape")


def _scrape_slowly(cluster: ControlPlane, exporter: Exporter) -> None:
    """Three clients that stop reading, each after another change."""
    with ExitStack() as stack:
        for _ in range(3):
            cluster.api.apply(objects.tls_secret("changes", "changed", issue("changed")))
            stack.enter_context(exporter.get("/metrics", stream=True, headers={"Accept-Encoding": "identity"}))
            time.sleep(6)


def _usual_delay(cluster: ControlPlane, exporter: Exporter) -> float:
    return statistics.median(_change_to_scrape(cluster, exporter) for _ in range(5))


def _change_to_scrape(cluster: ControlPlane, exporter: Exporter) -> float:
    """Wall time from the API server's answer to the end of a scrape that has the new certificate."""
    leaf = issue("changed")
    cluster.api.apply(objects.tls_secret("changes", "changed", leaf))
    began = time.monotonic()
    while leaf.fingerprint.encode() not in exporter.get("/metrics").content:
        pass
    return time.monotonic() - began


def fleet(folder: Path) -> None:
    with ExitStack() as stack:
        kubeconfigs = {}
        for number in range(20):
            cluster = stack.enter_context(ControlPlane(folder / str(number)))
            load(cluster, generate.typical(1))
            kubeconfigs[f"cluster-{number}"] = cluster.kubeconfig
        options = [word for name in kubeconfigs for word in ("--context", name)]
        with Exporter(folder, "--kubeconfig", merge_kubeconfigs(folder / "all", kubeconfigs), *options) as exporter:
            print(f"serve, 20 clusters of 1215 objects: {cost.of_serving(exporter)}")


def dump(folder: Path) -> None:
    for log_mib in (0, 2048):
        path = folder / "must-gather.tar.gz"
        size = generate.must_gather(path, 10, log_mib)
        seconds, peak = cost.of_command([binary(), "check", "--from", path])
        speed = (size + log_mib * generate.MIB) / seconds / 1e6
        print(f"check --from, {size / 1e6:.0f} MB of YAML, {log_mib} MiB of logs: {speed:.0f} MB/s, {peak:.1f} MiB")


SCENARIOS: list[Callable[[Path], None]] = [
    serve,
    large_secrets,
    growth,
    turnover,
    scale,
    company,
    dimensions,
    worst_day,
    fleet,
    dump,
]


def main() -> None:
    by_name = {scenario.__name__: scenario for scenario in SCENARIOS}
    if unknown := set(sys.argv[1:]) - set(by_name):
        sys.exit(f"no scenario {', '.join(unknown)}; choose from {', '.join(by_name)}")
    for name in sys.argv[1:] or by_name:
        with tempfile.TemporaryDirectory() as folder:
            by_name[name](Path(folder))


if __name__ == "__main__":
    main()
