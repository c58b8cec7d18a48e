"""Firefox and WebKit behind one small interface. Each gets real keys and clicks."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from marionette_driver.marionette import Marionette
from selenium import webdriver
from support import require

PATIENCE = 120  # seconds; Python may still be loading
CONTROL, ENTER, RELEASE = "\ue009", "\ue007", "\ue000"


class Reader:
    host = "127.0.0.1"

    def __init__(self, driver):
        self.driver = driver

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def wait_for(self, expression):
        """Its first value that is not false."""
        deadline = time.monotonic() + PATIENCE
        while not (value := self.evaluate(expression)):
            assert time.monotonic() < deadline, f"{expression}\n{self.text('article')[:1500]}"
            time.sleep(0.05)
        return value

    def text(self, selector):
        return self.evaluate(f"document.querySelector({selector!r})?.innerText ?? ''")

    def height(self, selector):
        element = f"document.querySelector({selector!r})"
        return self.wait_for(f"{element}?.getBoundingClientRect().height")

    def wait_for_text(self, selector, text):
        self.wait_for(f"document.querySelector({selector!r})?.innerText.includes({text!r})")

    def find(self, selector):
        element = f"document.querySelector({selector!r})"
        self.wait_for(f"{element}?.getClientRects().length")
        self.evaluate(f"{element}.scrollIntoView({{block: 'center', behavior: 'instant'}})")
        return self.driver.find_element("css selector", selector)

    def type_over(self, selector, text):
        field = self.find(selector)
        field.click()
        field.send_keys(f"{CONTROL}a{RELEASE}")
        field.send_keys(text)

    def open(self, address):
        self._go(address)
        self.wait_for("!document.querySelector('.rm-explorer:not([data-ready])')")

    def _go(self, address):
        self.driver.get(address)

    @contextmanager
    def without_a_network(self):
        """For what the browser knows of it. The test also stops the server."""
        yield


class Firefox(Reader):
    # Offline, Firefox treats localhost more kindly than a real site.
    host = "book.test"

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def _go(self, address):
        self.driver.navigate(address)

    @contextmanager
    def without_a_network(self):
        self._as_the_browser("Services.cache2.clear(); Services.io.offline = true")
        try:
            yield
        finally:
            self._as_the_browser("Services.io.offline = false")

    def _as_the_browser(self, script):
        with self.driver.using_context("chrome"):
            self.driver.execute_script(script)


def _program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    require(path, f"{names[0]} was not found: .ci/run names the Debian packages")
    return path


@contextmanager
def _running(*command, **options):
    """What it writes to stderr is shown if the test fails."""
    with subprocess.Popen(command, encoding="utf-8", **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = {"marionette.port": port}
    for name in "network.dns.localDomains", "dom.securecontext.allowlist":
        settings[name] = f'"{Firefox.host}"'
    settings |= {"network.proxy.type": 0, "dom.security.https_first": "false"}
    lines = (f'user_pref("{name}", {value});\n' for name, value in settings.items())
    (folder / "user.js").write_text("".join(lines), encoding="utf-8")
    options = "--headless", "--marionette", "--remote-allow-system-access", "--profile", folder
    # As root, it refuses a home that another user owns, as in a container on GitHub.
    environment = os.environ | {"HOME": str(folder)}
    with _running(_program("firefox-esr", "firefox"), *options, env=environment):
        driver = Marionette("127.0.0.1", port=port)
        driver.start_session(timeout=PATIENCE)
        driver.set_window_rect(width=1200, height=900)
        yield Firefox(driver)
        driver.delete_session()


@contextmanager
def webkit(folder):
    server = _program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with _running(_program("Xvfb"), "-displayfd", "1", stdout=subprocess.PIPE) as screen:
        environment = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(folder)}
        service = webdriver.WebKitGTKService(server, env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(1200, 900)
            yield Reader(driver)
