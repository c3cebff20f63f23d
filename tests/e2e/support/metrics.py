"""A scrape, parsed: `metrics.value("rollwatch_pool_machines", pool="worker")`."""

import re
from dataclasses import dataclass

_SAMPLE = re.compile(r"(\w+)(?:\{(.*)\})? (\S+)")
_LABEL = re.compile(r'(\w+)="((?:[^"\\]|\\.)*)"')
_ESCAPE = re.compile(r"\\(.)")


@dataclass(frozen=True)
class Sample:
    name: str
    labels: dict[str, str]
    value: float

    @property
    def series(self) -> tuple[str, tuple[tuple[str, str], ...]]:
        """What makes it the same series from one scrape to the next."""
        return self.name, tuple(sorted(self.labels.items()))


class Metrics:
    """The samples of Prometheus's text format. A malformed line or a repeated series is an error."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.samples = [_parse(line) for line in text.split("\n") if line and not line.startswith("#")]
        if len({sample.series for sample in self.samples}) != len(self.samples):
            raise ValueError(f"a series is repeated in:\n{text}")

    def select(self, name: str, /, **labels: str) -> list[Sample]:
        return [sample for sample in self.samples if sample.name == name and labels.items() <= sample.labels.items()]

    def value(self, name: str, /, **labels: str) -> float | None:
        """The one matching sample's value, or None if there is none."""
        found = self.select(name, **labels)
        if len(found) > 1:
            raise ValueError(f"more than one sample matches: {found}")
        return found[0].value if found else None

    def label_values(self, name: str, label: str, /, **labels: str) -> set[str]:
        return {sample.labels[label] for sample in self.select(name, **labels)}

    def states(self) -> dict[str, str]:
        """Each source's present state."""
        current = [sample.labels for sample in self.select("rollwatch_source_state") if sample.value == 1]
        return {labels["source"]: labels["state"] for labels in current}


def _parse(line: str) -> Sample:
    match = _SAMPLE.fullmatch(line)
    if match is None:
        raise ValueError(f"not a sample: {line!r}")
    labels = {name: _unescape(value) for name, value in _LABEL.findall(match[2] or "")}
    return Sample(match[1], labels, float(match[3]))


def _unescape(value: str) -> str:
    return _ESCAPE.sub(lambda escape: "\n" if escape[1] == "n" else escape[1], value)
