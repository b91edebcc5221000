"""A replay page in a browser, read as a person sees it: from what is drawn, not from the script's own state."""

import json
import math

_SHIPS = """() => [...document.querySelectorAll("#fleet .vessel")].map((ship) => {
    const { a, b, e, f } = ship.getCTM();
    return [+ship.dataset.ship, e, f, Math.atan2(b, a) * 180 / Math.PI];
})"""
_SETTLED = """async () => {
    const deadline = Date.now() + 120000;
    while (document.body.dataset.settled !== "true") {
        if (Date.now() > deadline) throw new Error("the page never came to rest");
        await new Promise((resume) => setTimeout(resume, 5));
    }
}"""
_FOLLOW_LINK = """(round) => location.hash === `#round=${round}` || new Promise((followed) => {
    addEventListener("hashchange", () => followed(), { once: true });
    location.hash = `#round=${round}`;
})"""


class Viewer:
    def __init__(self, page, path, link):
        self.page, self.path = page, path
        page.set_default_timeout(120_000)
        page.goto(path.as_uri() + link)
        self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def facts(self):
        """The open sheet's particulars."""
        return dict(
            zip(*(self.page.locator(f".facts {part}").all_text_contents() for part in ("dt", "dd")), strict=True)
        )

    def settle(self):
        self.page.evaluate(_SETTLED)
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.settle()

    def click(self, selector):
        self.page.locator(selector).first.click()
        return self.settle()

    def go_to(self, round):
        self.page.evaluate(_FOLLOW_LINK, round)
        return self.settle()

    def text(self, selector):
        return self.page.locator(selector).first.text_content()

    def count(self, selector):
        return self.page.locator(selector).count()

    @property
    def round(self):
        return int(self.page.get_attribute("#slider", "aria-valuenow"))

    @property
    def frame(self):
        return json.loads(self.page.get_attribute("#chart", "data-frame"))

    def ships(self):
        """Each ship on the chart: how far east and south she is, in hexes, and her heading."""
        box, frame = self.page.locator("#chart").bounding_box(), self.frame
        return {
            ship: (
                frame["x"] + (x - box["width"] / 2) / frame["scale"],
                frame["y"] + (y - box["height"] / 2) / frame["scale"],
                round(heading) % 360,
            )
            for ship, x, y, heading in self.page.evaluate(_SHIPS)
        }

    def point_of(self, at):
        """Where a hex is on the screen."""
        box, frame, (east, south) = self.page.locator("#chart").bounding_box(), self.frame, middle_of(at)
        return (
            box["x"] + box["width"] / 2 + (east - frame["x"]) * frame["scale"],
            box["y"] + box["height"] / 2 + (south - frame["y"]) * frame["scale"],
        )

    def everything(self):
        return {part: self.page.inner_html(part) for part in ("#stage", "header", "#deck", "#graphs", "aside")}


def middle_of(at):
    """As on hex paper: columns are three quarters of a hex's width apart, and odd ones half a hex lower."""
    return at[0] * math.cos(math.radians(30)), at[1] + at[0] % 2 / 2
