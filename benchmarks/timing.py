import statistics
import subprocess
import sys
import time

HARDTURN = (sys.executable, "-m", "hardturn")


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def per_second(batch, at_least=1.0):
    """The rate of whatever `batch` counts, over at least so many seconds."""
    start, done = time.perf_counter(), 0
    while (spent := time.perf_counter() - start) < at_least:
        done += batch()
    return done / spent


def process_seconds(*command, runs=5):
    """The median wall time of a whole process."""
    quiet = {"check": True, "capture_output": True, "stdin": subprocess.DEVNULL}
    return statistics.median(seconds(lambda: subprocess.run(command, **quiet)) for _ in range(runs))


def percentile_95(samples):
    return statistics.quantiles(samples, n=20, method="inclusive")[-1] if len(samples) > 1 else samples[0]


def ms(duration):
    return f"{duration * 1000:,.1f} ms" if duration < 0.1 else f"{duration * 1000:,.0f} ms"
