"""Writes rollwatch.json and rollwatch-console.json beside this file."""

import argparse
import json
import sys
from pathlib import Path

import console
import grafana

OUTPUTS = {"rollwatch.json": grafana.dashboard, "rollwatch-console.json": console.dashboard}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    check = parser.parse_args().check
    status = 0
    for name, build in OUTPUTS.items():
        path = Path(__file__).with_name(name)
        text = json.dumps(build(), indent=2) + "\n"
        if not check:
            path.write_text(text, encoding="utf-8")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            print(f"{name} is out of date: run python3 dashboards/generate.py", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
