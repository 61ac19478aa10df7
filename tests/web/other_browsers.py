"""Firefox and WebKit as Debian builds them, which Playwright cannot drive.

Their two drivers find, click and type alike.
"""

import os
import socket
import subprocess
from contextlib import contextmanager

from marionette_driver.marionette import Marionette
from selenium import webdriver

from tests.support import program

#: No visit lasts until optimising WebAssembly pays, and the GPU would be simulated.
_THRIFTY_WEBKIT = {"JSC_useOMGJIT": "false", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def _running(*command, stdout=subprocess.DEVNULL, **settings):
    with subprocess.Popen(command, stdout=stdout, stderr=subprocess.DEVNULL, **settings) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    port = _free_port()
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port});\n')
    flags = "--headless", "--marionette", "--no-remote", "--profile", folder
    with _running(program("firefox-esr"), *flags, env=os.environ | {"HOME": str(folder)}):
        driver = Marionette("127.0.0.1", port=port)
        driver.start_session(timeout=120)
        driver.get = driver.navigate
        yield driver
        driver.delete_session()


@contextmanager
def webkit(folder):
    server = program("WebKitWebDriver")
    screen = program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"
    with _running(*screen, stdout=subprocess.PIPE, text=True) as display:
        own = {"DISPLAY": f":{display.stdout.readline().strip()}", "HOME": str(folder)}
        service = webdriver.WebKitGTKService(server, env=os.environ | _THRIFTY_WEBKIT | own)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver
