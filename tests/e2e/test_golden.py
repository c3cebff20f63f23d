"""promtool's verdict on the recorded scrape, and on a fresh one with its process metrics."""

from support.tools import REPOSITORY, run_tool


def test_promtool_accepts_the_golden_scrape():
    assert run_tool("promtool", "check", "metrics", stdin=(REPOSITORY / "tests/golden/demo.prom").read_text()) == ""


def test_promtool_accepts_a_whole_scrape(serve):
    text = serve("--demo").get("/metrics").text
    assert "# TYPE process_cpu_seconds_total counter\nprocess_cpu_seconds_total " in text
    assert run_tool("promtool", "check", "metrics", stdin=text) == ""
