"""Time and peak memory of the import and the four defaults on a generated library (POSIX).

python -m benchmarks.scale 100000 FOLDER
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from benchmarks import generate


def measure(name: str, library: Path, *arguments: object) -> None:
    command = [sys.executable, "-m", "bibsight", "--library", library, *arguments]
    started = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    gigabytes = usage.ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)
    outcome = " FAILED" if status else ""
    print(f"| {name}{outcome} | {seconds:.1f} | {cpu:.1f} | {gigabytes:.1f} |", flush=True)


def main(size: int, folder: Path) -> None:
    if not (folder / "more.jsonl").exists():
        generate.write(size, folder, held_back=500)
    library = folder / "library"
    shutil.rmtree(library, ignore_errors=True)
    print(f"| {size:,} papers | seconds | CPU seconds | peak GB |\n|---|---|---|---|")
    measure("import", library, "import", folder / "papers")
    measure("journals", library, "journals", "train")
    measure("authors", library, "authors", "resolve")
    measure("citations", library, "citations", "forecast", "--format", "jsonl")
    measure("reading", library, "reading", "recommend", "--like", f"g{size - 1}")
    measure("import 500 more", library, "import", folder / "more.jsonl")
    measure("resolve them", library, "authors", "resolve")


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
