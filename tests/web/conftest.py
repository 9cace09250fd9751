"""Headless Chromium, and `pazienza play --web` in a process of its own."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from selenium import webdriver

from boards import on_start_screen
from command_line import PAZIENZA

FAKE_BROWSER = [sys.executable, str(Path(__file__).with_name("fake_browser.py"))]


@pytest.fixture(scope="session")
def chromium():
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (program and driver):
        assert not os.environ.get("PAZIENZA_NEEDS_BROWSER"), "chromium or chromedriver is missing"
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    no_other_host = "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    for flag in "headless", "no-sandbox", "disable-dev-shm-usage", no_other_host:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome


@pytest.fixture
def browse(chromium):
    def load(address, width=1200, motion="reduce"):
        size = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": width < 500}
        chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        features = [{"name": "prefers-reduced-motion", "value": motion}]
        chromium.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        chromium.get(address)
        return chromium

    yield load
    chromium.get("about:blank")
    # A script's error would show here, and so would a request that the page's policy refused.
    assert [entry for entry in chromium.get_log("browser") if entry["source"] != "network"] == []


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Starts the command. Gives the process, with its `address`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BROWSER", f"{shlex.join(FAKE_BROWSER)} %s")
    # A process that is killed leaves its temporary files behind.
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    processes = []

    def start(words):
        command = [*PAZIENZA, "play", *words.split(), "--web"]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        processes.append(process)
        process.address = process.stdout.readline().strip()
        assert process.address, process.stderr.read()
        return process

    yield start
    for process in processes:
        if process.returncode is None:
            process.kill()
            assert "Traceback" not in process.communicate()[1]


@pytest.fixture
def start_screen(serve, browse):
    """Starts the command with no flag but `--web`, and gives its page."""

    def load(**screen):
        return on_start_screen(browse(serve("").address, **screen))

    return load
