"""Whatever a pack holds, it is read or refused in one line, within a cap on CPU time and memory."""

import subprocess
import sys

from tests.packs import fuzzer


def test_no_file_hangs_the_reader_or_gives_a_traceback(tmp_path, thorough):
    rounds = 20_000 if thorough else 150
    command = [sys.executable, fuzzer.__file__, tmp_path, str(rounds)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=1800, check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout[-60:]
    results = dict(line.split(": ") for line in done.stdout.splitlines())
    assert results["carriage returns"] == "read"
    assert {results[f"seed {seed}"] for seed in range(rounds)} == {"read", "refused"}
