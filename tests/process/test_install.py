"""Installing into a clean environment outside the checkout, from a wheel and from a git URL."""

import asyncio
import re
import shutil
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from tests.process.host import ADA

ROOT = Path(__file__).parents[2]


def call(*command):
    ran = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.fixture
def source(tmp_path):
    """Only what the Dockerfile copies, so that a file which it forgets fails here."""
    source = tmp_path / "source"
    source.mkdir()
    for names in re.findall(r"^COPY ([^-].*) \S+$", (ROOT / "Dockerfile").read_text(), re.MULTILINE):
        for path in (ROOT / name for name in names.split()):
            if path.is_dir():
                shutil.copytree(path, source / path.name, ignore=shutil.ignore_patterns("__pycache__"))
            else:
                shutil.copy(path, source)
    return source


def install(python, requirement, source):
    """Replace the bot in an environment. The source is moved away, so that nothing can be read from it."""
    pip = (sys.executable, "-m", "pip", "--python", python)
    if python.with_name("titas").exists():
        call(*pip, "uninstall", "--yes", "titas-bot")
    call(*pip, "install", "--no-compile", "--constraint", source / "constraints.txt", requirement)
    moved = source.rename(source.with_name(f"{source.name}-moved"))
    assert "doctor" in call(python.with_name("titas"), "--help")
    return moved


def wheel_of(source):
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", source.parent, source)
    return next(source.parent.glob("*.whl"))


def git_url_of(source):
    git = ("git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for step in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "--message", "A release")):
        call(*git, *step)
    return f"git+file://localhost{source}"


async def plays_with_its_data_files(host):
    await host.start()
    await host.gather()
    assert "saved" in (await host.slash(ADA, "character pregen", name="Guard")).text
    assert "Longsword" in (await host.slash(ADA, "rules", topic="Longsword")).text
    assert "2d6" in (await host.slash(ADA, "odds", dice="2d6")).text
    await host.stop()
    assert "ERROR" not in host.logged


async def test_from_a_wheel_and_then_with_the_demo_from_a_git_url(host, source):
    """Both use one environment, as installing the libraries is most of the work."""
    host.python = source.parent / "venv" / "bin" / "python"
    call(sys.executable, "-m", "venv", "--without-pip", host.python.parents[1])
    source = install(host.python, wheel_of(source), source)
    await plays_with_its_data_files(host)
    assert (await host.titas("demo", "--no-browser")).fails("The demo is not installed")

    install(host.python, f"titas-bot[demo] @ {git_url_of(source)}", source)
    host.database = host.folder / "second.db"
    await plays_with_its_data_files(host)
    await host.start_demo()
    address = re.search(r"http://127\.0\.0\.1:\S+", host.logged)[0]
    async with asyncio.timeout(30), aiohttp.ClientSession() as browser, browser.get(address) as page:
        assert "<html" in await page.text()
    await host.stop()
