"""Drives a timeline page in headless Chromium with real mouse and key events, and reads what its canvas shows."""

import importlib.util
import itertools
import os
import shutil

# Several of these keep Chromium off the network.
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-smooth-scrolling"]
CONTROL = 2  # Among the modifiers of the DevTools protocol.

# What expressions may use, beside the page's own names.
PRELUDE = """
const canvas = document.querySelector("#chart canvas");
const items = () => chart.launch.blocks.flatMap((block) => block.items);
const isHit = (element, x, y) => element.contains(document.elementFromPoint(x, y));
const pointOf = (item, time = (item.from + item.to) / 2) => {
  const { left, top } = canvas.getBoundingClientRect();
  return [left + chart.x(time), top + chart.y(chart.rowOf(item))];
};
const isInSight = (item) => {
  const time = Math.min(Math.max(chart.view.from, item.from), item.to);
  return time >= chart.view.from && time <= chart.view.to && chart.y(chart.rowOf(item)) > 24 &&
         isHit(canvas, ...pointOf(item, time));
};
const isWhollyInSight = (element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return isHit(element, left + 5, top + 5) && isHit(element, right - 5, bottom - 5);
};
const pixelsOf = (names, left, top, width, height) => {
  const wanted = names.map((name) => colours[name].match(/\\d+/g).map(Number));
  const { data } = canvas.getContext("2d").getImageData(left, top, width, height);
  let count = 0;
  for (let at = 0; at < data.length; at += 4)
    count += wanted.some(([r, g, b]) => data[at] === r && data[at + 1] === g && data[at + 2] === b);
  return count;
};
const hasBadge = (item) => pixelsOf(["error"], chart.x(item.from) - 5, chart.y(chart.rowOf(item)) - 7, 10, 14) > 40;
const eventPixels = () => pixelsOf(["run", "wait"], chart.x(chart.view.from), 24, canvas.width, canvas.height);
const blockAt = (y) => chart.rows[chart.rowAt(y)].block.index;
"""


def missing():
    """The names of what the tests need and this machine lacks."""
    programs = [name for name in ("chromium", "chromedriver") if not shutil.which(name)]
    return programs + ([] if importlib.util.find_spec("selenium") else ["Python's selenium"])


class Browser:
    def __init__(self, profile):
        from selenium import webdriver
        from selenium.webdriver.chrome.service import Service

        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + [f"--user-data-dir={profile}"] + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.visits = itertools.count()

    def open(self, page, width, height):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                    {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
        # At the same address, the page would be reloaded with its scroll positions.
        self.driver.get(f"{page.as_uri()}?{next(self.visits)}")
        self.settle()

    def settle(self):
        """Waits until the chart has stopped scrolling, and has been drawn."""
        self.driver.execute_async_script("""
          const state = () => [scrollY, document.getElementById("chart")?.scrollTop].join();
          const wait = (before, frames) => requestAnimationFrame(() =>
            frames === 0 ? arguments[0]() : wait(state(), state() === before ? frames - 1 : 2));
          wait(state(), 2);""")

    def errors(self):
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]

    def value(self, expression):
        return self.driver.execute_script(f"{PRELUDE} return {expression};")

    def find_all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def find(self, selector, text=""):
        return next(element for element in self.find_all(selector) if text in element.get_property("textContent"))

    def text(self, selector):
        return self.find(selector).text

    def activate(self, element):
        """Scrolls to an element as far as is needed, and clicks it."""
        self.click(*self.driver.execute_script("""
          arguments[0].scrollIntoView({ block: "nearest" });
          const { left, top } = arguments[0].getBoundingClientRect();
          return [left + 6, top + 8];""", element))

    def mouse(self, kind, x, y, **details):
        self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, **details})

    def click(self, x, y):
        self.drag(x, y, 0)

    def drag(self, x, y, right):
        self.mouse("mousePressed", x, y, button="left", clickCount=1)
        if right:
            self.mouse("mouseMoved", x + right, y, button="left", buttons=1)
        self.mouse("mouseReleased", x + right, y, button="left", clickCount=1)
        self.settle()

    def wheel(self, x, y, down, modifiers=0):
        self.mouse("mouseWheel", x, y, deltaX=0, deltaY=down, modifiers=modifiers)
        self.settle()

    def chart_centre(self):
        return self.value("""(canvas.scrollIntoView({ block: "nearest" }),
          [pointOf(items()[0], (chart.view.from + chart.view.to) / 2)[0],
           canvas.getBoundingClientRect().top + canvas.height / 2])""")

    def press(self, *keys):
        """Each is a character or the name of one of Selenium's keys, or SHIFT+ and one of those."""
        from selenium.webdriver.common.keys import Keys

        for key in keys:
            parts = [key] if len(key) == 1 else key.split("+")
            self.find("#chart").send_keys(*(getattr(Keys, part, part) for part in parts))
            self.settle()
