"""What the tests of whole programs share. LANEWISE_PROGRAMS names the tools' folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAMS = Path(os.environ["LANEWISE_PROGRAMS"])


class in_a_folder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="my work ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, *words, **more):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("LANEWISE_")}
        environment |= {"PATH": f"{PROGRAMS}:{os.environ['PATH']}"} | more
        return subprocess.run([str(word) for word in words], cwd=self.folder, env=environment, text=True,
                              stdin=subprocess.DEVNULL, capture_output=True, check=False)

    def succeed(self, *words, **more):
        result = self.run_program(*words, **more)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def skip_under_asan(self, reason):
        symbols = self.succeed("nm", "-Du", PROGRAMS.parent / "lib/lanewise/liblanewise_runtime.so")
        if " U __asan_" in symbols:
            self.skipTest(reason)

    def errors(self, report):
        """Each error's kind, and the file and line of its first side."""
        return [(each["kind"], Path(each["sides"][0]["frames"][0]["file"]).name, each["sides"][0]["frames"][0]["line"])
                for each in json.loads((self.folder / report).read_text())["findings"] if each["severity"] == "error"]
