"""usage: drive.py chromium|firefox-esr STEP...

Drives a headless browser, with real input events and no network. The steps, in order:

  open=FILE         load a page or a drawing
  size=WxH          the window's size; Firefox goes no narrower than about 450
  theme=dark|light  the reader's theme
  hover=SELECTOR    point at the element's middle; SELECTOR@0.1,0.5 is that far across and down
  click=SELECTOR    the same, and click
  tap=SELECTOR      the same with a finger
  type=TEXT         type it
  press=KEY         one of KEYS below
  say=EXPRESSION    print the value of this JavaScript; $(SELECTOR) and $$(SELECTOR) find elements
  shot=FILE.png     photograph the window
  print=FILE.pdf    print the page
"""
import base64
import json
import os
import pathlib
import socket
import subprocess
import sys
import tempfile
import time

# Each key's code for Chromium, and its character for Firefox.
KEYS = {"Tab": (9, "\ue004"), "Enter": (13, "\ue007"), "Escape": (27, "\ue00c"),
        "End": (35, "\ue010"), "Home": (36, "\ue011"), "Backspace": (8, "\ue003"),
        "ArrowLeft": (37, "\ue012"), "ArrowRight": (39, "\ue014")}
QUIET = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
PATIENCE = 120  # seconds


class Chromium:
    """Speaks the DevTools protocol, on descriptors 3 and 4."""

    def __init__(self, profile):
        ours, theirs = socket.socketpair()
        ours.settimeout(PATIENCE)
        flags = ["--headless", "--disable-gpu", "--no-first-run", "--no-proxy-server",
                 "--disable-background-networking", "--disable-component-update",
                 "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe",
                 f"--user-data-dir={profile}"] + ["--no-sandbox"] * (os.geteuid() == 0)
        self.process = subprocess.Popen(["sh", "-c", 'exec chromium "$@" 3<&0 4>&0', "sh", *flags],
                                        **{**QUIET, "stdin": theirs})
        theirs.close()
        self.socket, self.received, self.session = ours, b"", {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Page.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def wait_for(self, key, value):
        while True:
            while b"\0" not in self.received:
                self.received += self.socket.recv(1 << 20) or sys.exit("chromium has ended")
            text, self.received = self.received.split(b"\0", 1)
            message = json.loads(text)
            if message.get(key) == value:
                return message

    def call(self, method, **params):
        request = {"id": 1, "method": method, "params": params, **self.session}
        self.socket.sendall(json.dumps(request).encode() + b"\0")
        reply = self.wait_for("id", 1)
        if "error" in reply or "exceptionDetails" in reply["result"]:
            sys.exit(f"{method}: {reply}")
        return reply["result"]

    def open(self, url):
        self.call("Page.navigate", url=url)
        self.wait_for("method", "Page.loadEventFired")

    def size(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)

    def theme(self, name):
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": name}])

    def evaluate(self, script):
        return self.call("Runtime.evaluate", expression=script, awaitPromise=True,
                         returnByValue=True)["result"].get("value")

    def point(self, how, x, y):
        if how == "tap":
            self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
            self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
            return
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        for kind in ("mousePressed", "mouseReleased") if how == "click" else ():
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def press(self, key):
        text = "\r" if key == "Enter" else "" if key in KEYS else key
        for kind in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key, text=text,
                      windowsVirtualKeyCode=KEYS.get(key, [0])[0])

    def capture(self, how):
        return self.call("Page.captureScreenshot" if how == "shot" else "Page.printToPDF")["data"]

    def close(self):
        self.session = {}
        self.call("Browser.close")


class Firefox:
    """Speaks Marionette, on a port of the loopback address that the browser chooses."""

    def __init__(self, profile):
        settings = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0,
                    "network.captive-portal-service.enabled": False,
                    "network.connectivity-service.enabled": False, "fission.autostart": False,
                    "dom.ipc.processPrelaunch.enabled": False}
        (profile / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items()))
        self.process = subprocess.Popen(
            ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile],
            env={**os.environ, "HOME": str(profile), "MOZ_REMOTE_ALLOW_SYSTEM_ACCESS": "1"},
            **QUIET)
        port, deadline = profile / "MarionetteActivePort", time.monotonic() + PATIENCE
        while not (port.exists() and port.read_text()) and time.monotonic() < deadline:
            time.sleep(0.1)
        address = ("127.0.0.1", int(port.read_text()))
        self.stream = socket.create_connection(address, PATIENCE).makefile("rwb")
        self.receive()
        self.call("WebDriver:NewSession")

    def receive(self):
        size = b"".join(iter(lambda: self.stream.read(1) or sys.exit("firefox has ended"), b":"))
        return json.loads(self.stream.read(int(size)))

    def call(self, method, **params):
        request = json.dumps([0, 1, method, params]).encode()
        self.stream.write(b"%d:%s" % (len(request), request))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            sys.exit(f"{method}: {error['message']}")
        return (result or {}).get("value")

    def open(self, url):
        self.call("WebDriver:Navigate", url=url)

    def size(self, width, height):
        self.call("WebDriver:SetWindowRect", width=width, height=height)

    def theme(self, name):
        self.call("Marionette:SetContext", value="chrome")
        setting = "layout.css.prefers-color-scheme.content-override"
        self.evaluate(f"Services.prefs.setIntPref('{setting}', {int(name == 'light')})")
        self.call("Marionette:SetContext", value="content")

    def evaluate(self, script):
        return self.call("WebDriver:ExecuteScript", script="return " + script, args=[])

    def point(self, how, x, y):
        kind = "touch" if how == "tap" else "mouse"
        actions = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        if how != "hover":
            actions += [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.call("WebDriver:PerformActions", actions=[
            {"type": "pointer", "id": kind, "parameters": {"pointerType": kind},
             "actions": actions}])

    def press(self, key):
        value = KEYS[key][1] if key in KEYS else key
        self.call("WebDriver:PerformActions", actions=[{"type": "key", "id": "keys", "actions": [
            {"type": "keyDown", "value": value}, {"type": "keyUp", "value": value}]}])

    def capture(self, how):
        if how == "shot":
            return self.call("WebDriver:TakeScreenshot", full=False)
        return self.call("WebDriver:Print")

    def close(self):
        self.call("Marionette:Quit", flags=["eForceQuit"])


def evaluate(browser, expression):
    """Waits for two frames first, so that the page has answered the step before."""
    return browser.evaluate(f"""new Promise(done =>
        requestAnimationFrame(() => requestAnimationFrame(done))).then(() => {{
            const $ = selector => document.querySelector(selector);
            const $$ = selector => [...document.querySelectorAll(selector)];
            return {expression};
        }})""")


def locate(browser, argument):
    selector, _, shares = argument.partition("@")
    return evaluate(browser, f"""((element, across, down) => {{
        element.scrollIntoView({{block: 'center', inline: 'nearest'}});
        const box = element.getBoundingClientRect();
        return [box.left + across * box.width, box.top + down * box.height];
    }})($({json.dumps(selector)}), {shares or "0.5, 0.5"})""")


def take(browser, step, argument):
    if step == "open":
        browser.open(pathlib.Path(argument).resolve().as_uri())
    elif step == "size":
        browser.size(*map(int, argument.split("x")))
    elif step == "theme":
        browser.theme(argument)
    elif step in ("hover", "click", "tap"):
        browser.point(step, *locate(browser, argument))
    elif step in ("type", "press"):
        for key in argument if step == "type" else [argument]:
            browser.press(key)
    elif step == "say":
        print(evaluate(browser, f"[{argument}].flat().join(' ')"), flush=True)
    elif step in ("shot", "print"):
        evaluate(browser, "0")
        pathlib.Path(argument).write_bytes(base64.b64decode(browser.capture(step)))
    else:
        sys.exit(__doc__)


def main(name, *steps):
    with tempfile.TemporaryDirectory() as profile:
        browser = {"chromium": Chromium, "firefox-esr": Firefox}[name](pathlib.Path(profile))
        try:
            browser.size(1280, 900)
            for step in steps:
                take(browser, *step.split("=", 1))
        finally:
            browser.close()
            browser.process.wait(PATIENCE)


if __name__ == "__main__":
    main(*sys.argv[1:])
