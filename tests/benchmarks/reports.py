"""Times whole commands, as ratios within one run, on Linux or macOS.

python -m tests.benchmarks.reports [NAME ...]
"""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
IMPORTS = [sys.executable, "-c", "import pandas, altair, mkdocs.commands.build"]
REPORTGEN = [sys.executable, "-m", "reportgen"]
# Each job with its usual size, then a larger one. `inputs` has a function of each name.
JOBS = {
    "categories": (50, 1_000_000),
    "codebook": (20, 200),
    "six_models": (2_000, 20_000),
    "numbers": (2_000, 20_000),
    "sets": (2_000, 20_000),
    "crowd": (10_000, 100_000),
    "senses": (2_000, 20_000),
    "trees": (20_000, 200_000),
    "spans": (20_000, 200_000),
}
HEDGING = ROOT / "data/hedging"
MOST_TIMES_THE_IMPORTS = {("hedging", 120): 5, ("categories", 1_000_000): 15}


def prepare(name, size, folder):
    """Writes a job's files, and gives the arguments that name them.

    In a process of its own, since a child's peak memory starts from its parent's.
    """
    command = [sys.executable, "-m", "tests.benchmarks.inputs", name, str(size), folder]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()


def measure(command, folder=None):
    """Seconds on the clock, and peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    said = process.stderr.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(said)
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def build(name, size, runs):
    """The least time of several builds with its memory, then the largest page and site in MB."""
    with tempfile.TemporaryDirectory() as folder:
        arguments = [HEDGING] if name == "hedging" else prepare(name, size, folder)
        seconds, memory = min(
            measure([*REPORTGEN, "build", *arguments], folder) for _ in range(runs)
        )
        sizes = {p: p.stat().st_size / 1e6 for p in Path(folder, "report/site").rglob("*.*")}
        page = max(size for path, size in sizes.items() if path.suffix in (".html", ".js"))
        return seconds, memory, page, sum(sizes.values())


def preview():
    """Seconds for the first build of `serve`, and for those after a page and a model changed."""
    from reportgen import reuse
    from reportgen.publish.report import build_report
    from reportgen.read import Options

    with tempfile.TemporaryDirectory() as folder:
        study, builds = shutil.copytree(HEDGING, Path(folder, "study")), reuse.Builds()
        page, replies = study / "introduction.md", study / "runs/zero-shot.csv"
        changes = {
            "first build": lambda: None,
            "a page changed": lambda: page.write_text(page.read_text("utf-8") + "More.", "utf-8"),
            "a model changed": lambda: replies.write_text(
                replies.read_text("utf-8").replace("neutral", "hedge", 3), "utf-8"
            ),
        }
        for said, change in changes.items():
            change()
            start = time.perf_counter()
            with builds.next():
                build_report([study], Options(), Path(folder, "report"))
            yield said, time.perf_counter() - start


def export(suffix):
    with tempfile.TemporaryDirectory() as folder:
        command = [*REPORTGEN, "appendix", HEDGING, "-o", f"appendix.{suffix}"]
        return min(measure(command, folder) for _ in range(2))


def verdict(ratio, most):
    return "" if most is None else f"{most:g}×: {'met' if ratio <= most else 'MISSED'}"


def main(names):
    # As pip does for the libraries that this is compared with.
    compileall.compile_dir(ROOT / "reportgen", quiet=1)
    imports = min(measure(IMPORTS)[0] for _ in range(7))
    print(f"Importing pandas, Altair and MkDocs: {imports:.2f} s\n")
    print(
        "| Job | Size | Seconds | × the imports | × the usual | MB | Page, MB | Site, MB | Target |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|--:|---|")
    for name, sizes in {"hedging": (120,), **JOBS}.items():
        usual = None
        for size in sizes if name in names or not names else ():
            runs = 1 if name == "codebook" else 5 if size <= 120 else 2
            seconds, memory, page, site = build(name, size, runs)
            usual = usual or (seconds, site)
            ratios = f"{seconds / imports:.1f} | {seconds / usual[0]:.1f}"
            row = f"{name} | {size:,} | {seconds:.1f} | {ratios} | {memory:,.0f} | {page:.1f}"
            if name == "codebook" and size != sizes[0]:
                target = verdict(max(seconds / usual[0], site / usual[1]), size / sizes[0])
            else:
                target = verdict(seconds / imports, MOST_TIMES_THE_IMPORTS.get((name, size)))
            print(f"| {row} | {site:.0f} | {target} |", flush=True)
    for said, seconds in preview() if "serve" in names or not names else ():
        print(
            f"| serve, {said} | | {seconds:.1f} | {seconds / imports:.1f} | | | | | |", flush=True
        )
    for suffix in ("html", "pdf", "docx", "zip") if "appendix" in names or not names else ():
        seconds, memory = export(suffix)
        row = f"appendix.{suffix} | | {seconds:.1f} | {seconds / imports:.1f} | | {memory:,.0f}"
        print(f"| {row} | | | |")


if __name__ == "__main__":
    main(sys.argv[1:])
