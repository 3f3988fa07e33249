import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def test_a_third_ruleset_plays_with_no_change_to_the_bot():
    command = [sys.executable, "-m", "pytest", "-q", "-p", "tests.third_ruleset.coins", HERE / "evening.py"]
    ran = subprocess.run(command, cwd=HERE.parents[1], capture_output=True, text=True, timeout=120)
    assert "1 passed" in ran.stdout, ran.stdout + ran.stderr
