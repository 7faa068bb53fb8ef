"""What every benchmark reports: a figure beside a baseline from the same run."""

import statistics
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    what: str
    ours: float
    baseline: float
    baseline_is: str
    unit: str
    most: float
    """The target: the highest ratio to the baseline that is allowed."""

    @property
    def met(self):
        return self.ours <= self.baseline * self.most

    def __str__(self):
        ratio = f"{self.ours / self.baseline:.2f}×" if self.baseline else "–"
        return (
            f"| {self.what} | {_rounded(self.ours)} {self.unit} "
            f"| {_rounded(self.baseline)} {self.unit}, {self.baseline_is} "
            f"| {ratio} | {self.most:g}× | {'met' if self.met else 'MISSED'} |"
        )


class AtMost(Result):
    """Its target is a figure, whatever the baseline's."""

    @property
    def met(self):
        return self.ours <= self.most

    def __str__(self):
        return super().__str__().replace(f"| {self.most:g}× |", f"| {self.most:g} |")


def _rounded(figure):
    return f"{float(f'{figure:.3g}'):,g}"


def milliseconds(job):
    started = time.perf_counter()
    job()
    return (time.perf_counter() - started) * 1000


def interleaved(ours, baseline, pairs):
    """The median of each measurement, taken in turns so that both meet the same noise."""
    taken = [(ours(), baseline()) for _ in range(pairs)]
    return tuple(statistics.median(column) for column in zip(*taken, strict=True))
