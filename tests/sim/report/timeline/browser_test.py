"""Uses the timeline page as a person would, on runs of 1,000 blocks, in a wide window and in a narrow one.

Usage: browser_test.py LANEWISE_RUN SCENES [unittest's arguments]
"""

import functools
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import unittest

import browser

FLAGS = {
    "race": "--schedule in-order",
    "scan": "--schedule stall",
    "scan_without_tickets": "--schedule reverse --resident 3",
    "chain": "--schedule reverse",
    "chain_in_a_box": "--schedule reverse",
    "broken_chain": "--schedule in-order",
    "grid_barrier": "--schedule in-order",
}
RUNNER, SCENES = (pathlib.Path(argument).resolve() for argument in sys.argv[1:3])


@functools.cache
def folder():
    made = pathlib.Path(tempfile.mkdtemp(prefix="it's <a> page & "))
    unittest.addModuleCleanup(shutil.rmtree, made)
    shutil.copy(SCENES, made)
    return made


@functools.cache
def chromium():
    started = browser.Browser(folder() / "profile")
    unittest.addModuleCleanup(started.driver.quit)
    return started


@functools.cache
def run_scene(scene):
    """The page, and the report that came with it."""
    page = folder() / f"{scene}.html"
    ran = subprocess.run([RUNNER, "--runs", "1", *FLAGS[scene].split(), "--html", page,
                          folder() / SCENES.name, "--", scene],
                         cwd=folder(), capture_output=True, text=True, check=False)
    assert ran.returncode == (0 if scene == "scan" else 66), ran.stderr
    return page, ran.stderr


class WideWindow(unittest.TestCase):
    size = (1400, 900)

    def open(self, scene):
        page = chromium()
        page.open(run_scene(scene)[0], *self.size)
        self.addCleanup(lambda: self.assertEqual(page.errors(), []))
        self.assertEqual(page.value("chart.launch.grid"), 1000)
        return page

    def assert_holds(self, expression):
        self.assertIs(chromium().value(expression), True, expression)

    def test_badges_stay_on_their_step_as_they_are_zoomed_on(self):
        page = self.open("race")
        self.assert_holds("isInSight(chart.selected)")
        # Whichever badge is aimed at, and even at its edge.
        x, y = page.value("""(() => {
          const box = chart.boxOf(run.findings[2].sides[0].item), { left, top } = canvas.getBoundingClientRect();
          return [left + box.left + 5, top + box.y];
        })()""")
        for _ in range(4):
            page.wheel(x, y, -500, browser.CONTROL)
            self.assert_holds("isInSight(run.findings[2].sides[0].item) && hasBadge(run.findings[2].sides[0].item)")
        self.assertEqual(page.value("chart.view.to - chart.view.from"), 4)
        self.assert_holds("items().every((item) => !item.finding || chart.boxOf(item).left === chart.x(item.from))")

    def test_each_side_under_one_badge_can_be_clicked(self):
        page = self.open("race")
        point = page.value("pointOf(chart.selected)")
        picked = set()
        for _ in range(6):
            page.click(*point)
            picked.add(page.value("chart.selected.label"))
        self.assertEqual({"1a", "1b", "2a", "2b", "3a", "3b"}, picked)

    def test_a_findings_links_zoom_to_it_and_open_its_waves(self):
        for link, label in (("launch 2", "2a"), ("thread 0", "2b")):
            page = self.open("race")
            page.activate(page.find("#previous"))
            page.activate(page.find("#findings article:nth-of-type(2) .link", link))
            self.assertEqual(page.value("chart.selected?.label"), label)
            self.assertEqual(page.value("chart.view.to - chart.view.from"), 40)
            rows = page.value("run.findings[1].sides.map(({ item }) => chart.rows[chart.rowOf(item)].wave)")
            self.assertEqual(rows, [1, 0])
            self.assert_holds("isInSight(chart.selected) && hasBadge(chart.selected)")

    def test_go_to_that_store_selects_where_the_arrow_starts(self):
        page = self.open("scan")
        # The wait whose store came longest after the first word of the same state.
        delay = page.value("""(() => {
          const delay = ({ by }) => by.time - chart.launch.byIndex.get(by.block).marks.findLast(
            (mark) => ["aggregate", "prefix"].includes(mark.kind) && mark.time <= by.time).time;
          const waits = chart.launch.waits.filter((wait) => chart.launch.byIndex.has(wait.by?.block));
          goTo(waits.reduce((a, b) => (delay(b) > delay(a) ? b : a)));
          return delay(chart.selected);
        })()""")
        self.assertGreater(delay, 0)
        store, tile = page.value("[chart.selected.by, chart.selected.tile]")
        page.activate(page.find("#selected .link", "Go to that store"))
        selected = page.value("[chart.selected.block.index, chart.selected.wave, Math.floor(chart.selected.from)]")
        self.assertEqual(selected, [store["block"], store["wave"], store["time"]])
        self.assertRegex(page.text("#selected"), f"^Publishes the (aggregate|prefix) of tile {tile}\n")
        self.assert_holds("isInSight(chart.selected)")
        self.assert_holds("chart.launch.waits.every((wait) => !wait.cause || wait.cause.time === wait.by.time)")

    def test_scrolling_after_a_zoom_or_a_drag_shows_events(self):
        for gesture in ("zoom", "drag"):
            page = self.open("scan")
            x, y = page.chart_centre()
            if gesture == "zoom":
                page.wheel(x, y, -600, browser.CONTROL)
            else:
                page.drag(x, y, -60)
            span = page.value("chart.view.to - chart.view.from")
            for down in (300, 3000, 8000, -5000):
                before = page.value("blockAt(100)")
                page.wheel(x, y, down)
                self.assertGreater((page.value("blockAt(100)") - before) * down, 0)
                self.assertGreater(page.value("eventPixels()"), 0, (gesture, down))
                self.assertAlmostEqual(page.value("chart.view.to - chart.view.from"), span)

    def test_ticking_waves_keeps_the_place(self):
        page = self.open("scan")
        page.wheel(*page.chart_centre(), 6000)
        block = page.value("blockAt(34)")
        self.assertGreater(block, 200)
        for is_open in (True, False):
            page.activate(page.find("#waves"))
            self.assertEqual(page.value("chart.launch.blocks[0].isOpen"), is_open)
            self.assertAlmostEqual(page.value("blockAt(34)"), block, delta=1)

    def test_ticking_waves_keeps_the_selection_in_its_place(self):
        page = self.open("race")
        y = page.value("chart.y(chart.rowOf(chart.selected))")
        for _ in range(2):
            page.activate(page.find("#waves"))
            self.assertAlmostEqual(page.value("chart.y(chart.rowOf(chart.selected))"), y, delta=1)

    def test_arrow_keys_go_on_from_the_rows_in_sight(self):
        page = self.open("race")
        page.press("END", "ARROW_UP")
        self.assertEqual(page.value("chart.selected.block.index"), 998)
        self.assert_holds("isInSight(chart.selected)")
        page.press("HOME", "ARROW_DOWN")
        self.assertEqual(page.value("chart.selected.block.index"), 1)
        page.press("PAGE_DOWN")
        self.assertGreater(page.value("chart.selected.block.index"), 10)
        page.press("PAGE_UP")
        self.assertEqual(page.value("chart.selected.block.index"), 1)
        page.wheel(*page.chart_centre(), 6000)
        block = page.value("blockAt(34)")
        page.press("ARROW_RIGHT")
        self.assertAlmostEqual(page.value("chart.selected.block.index"), block, delta=1)

    def test_keys_pan_and_the_rows_follow(self):
        page = self.open("race")
        page.press("+")
        for key, direction in (("d", 1), ("a", -1), ("SHIFT+ARROW_RIGHT", 1), ("SHIFT+ARROW_LEFT", -1)):
            before = page.value("chart.view.from")
            page.press(key)
            self.assertGreater((page.value("chart.view.from") - before) * direction, 0, key)
        page.press(*"d" * 12)
        self.assertGreater(page.value("blockAt(34)"), 700)
        self.assertGreater(page.value("eventPixels()"), 0)

    def test_the_selected_card_stays_in_sight(self):
        for scene, last_link in (("race", "#findings .link"), ("scan", "#waits .link")):
            page = self.open(scene)
            in_sight = "isWhollyInSight(document.getElementById('selected'))"
            self.assert_holds(in_sight)
            page.activate(page.find_all(last_link)[-1])
            self.assert_holds(in_sight)
            self.assert_holds("isInSight(chart.selected)")
            self.assert_holds("document.documentElement.scrollWidth <= innerWidth")

    def test_each_of_overlapping_waits_can_be_clicked(self):
        page = self.open("scan")
        waits = page.value("""(() => {
          const over = (wait) => wait.block.items.filter(
            (item) => item.outcome && item.from < wait.to - 1 && item.to >= wait.to);
          const wait = chart.launch.waits.reduce((a, b) => (over(b).length > over(a).length ? b : a));
          goTo(wait);
          window.aim = () => pointOf(wait, (wait.to + Math.max(...over(wait).map((each) => each.from))) / 2);
          return over(wait).map((each) => chart.launch.waits.indexOf(each));
        })()""")
        self.assertGreater(len(waits), 1)
        point = page.value("aim()")
        page.click(*point)
        picked = set()
        for _ in range(max(len(page.find_all("#overlapping option")), len(waits))):
            page.click(*point)
            picked.add(page.value("chart.launch.waits.indexOf(chart.selected)"))
        self.assertLessEqual(set(waits), picked)
        page.find("#overlapping option", "Waits for tile").click()
        self.assertRegex(page.text("#selected"), "^Waits for tile")

    def test_the_furthest_look_backs_lead_to_their_waits_and_stores(self):
        page = self.open("scan")
        depths = page.value("run.launches[1].blocks.flatMap((block) => block.marks.map((mark) => mark.depth ?? 0))")
        listed = [int(depth) for depth in re.findall(r"(\d+) tiles back", page.text("#look-backs"))]
        self.assertEqual(listed, sorted(depths, reverse=True)[:10])

        page.activate(page.find("#look-backs .link"))
        self.assertIn(f"It finds a prefix {listed[0]} tiles back", page.text("#selected"))
        entry = page.find("#look-backs details")
        block = page.value("chart.launch.blocks.indexOf(chart.selected.block)")
        waits = page.value(f"chart.launch.blocks[{block}].waits")
        lines = entry.find_elements("css selector", "p")
        self.assertEqual(len(lines), len(waits))
        self.assertGreater(len(waits), 0)
        for line in lines:
            to_wait, to_store = line.find_elements("css selector", ".link")
            page.activate(to_wait)
            self.assert_holds("chart.selected.kind === 'wait' && isInSight(chart.selected)")
            store, tile = page.value("[chart.selected.by, chart.selected.tile]")
            waits.remove(next(wait for wait in waits if wait["by"] == store))
            page.activate(to_store)
            self.assertEqual(page.value("[chart.selected.tile, chart.selected.time]"), [tile, store["time"]])
            self.assert_holds("isInSight(chart.selected)")

    def test_the_list_of_launches_gives_their_grids(self):
        page = self.open("race")
        self.assertEqual([option.get_property("text") for option in page.find_all("#launch option")],
                         ["Launch 1 (1 block × 1 thread): warm_up",
                          "[3 findings] Launch 2 (1,000 blocks × 64 threads): race"])

    def test_a_grid_of_several_dimensions_is_named_as_in_its_report(self):
        page = self.open("chain_in_a_box")
        self.assertEqual(page.find_all("#launch option")[1].get_property("text"),
                         "[1 finding] Launch 2 ((20, 10, 5) blocks × (1, 2, 1) threads): chain")
        self.assertEqual(page.text("#hang"), "Block (12, 9, 4) seems to wait for block (11, 9, 4), which never started.")
        self.assertIn("block (12, 9, 4), wave 0, thread (0, 0, 0) ·", page.text("#selected"))
        self.assertEqual(page.text("#waits .link"), "block (12, 9, 4), wave 0")
        self.assertRegex(run_scene("chain_in_a_box")[1], r"block \(19, 9, 4\)\n  polls +thread \(0, 0, 0\) ")
        self.assertIn("block (19, 9, 4), thread (0, 0, 0) (wave 0, lane 0)", page.text("#findings"))
        page.chart_centre()
        page.click(*page.value("pointOf(chart.itemsOf(8)[0])"))
        self.assertIn("992 blocks: (0, 0, 0) to (11, 9, 4).", page.text("#selected"))

    def test_blocks_that_never_started_have_a_row(self):
        for scene, indices in (("chain", "0 to 991"), ("grid_barrier", "8 to 999")):
            page = self.open(scene)
            page.chart_centre()
            self.assertEqual(page.value("chart.rows.length"), 9)
            page.click(*page.value("pointOf(chart.itemsOf(8)[0])"))
            self.assertRegex(page.text("#selected"), f"^Never started\n992 blocks: {indices}\\.")

    def test_a_hang_leads_with_the_block_that_waits_for_one_that_never_started(self):
        for scene, block, reason in (
            ("chain", 992, "seems to wait for block 991, which never started."),
            ("scan_without_tickets", 997, "waits for block 996, which never started."),
            ("grid_barrier", 7, "waits for {word}. No running block changes that, and 992 blocks never started."),
            ("broken_chain", 501, "seems to wait for block 500, which has ended."),  # Not those that never started.
        ):
            page = self.open(scene)
            self.assertEqual(page.value("[chart.selected.kind, chart.selected.block.index]"), ["stuck", block])
            word = page.value("chart.selected.word")
            self.assertEqual(page.text("#hang"), f"Block {block} {reason.format(word=word)}")
            self.assertEqual(page.text("#waits .link"), f"block {block}, wave 0")
            self.assert_holds("isWhollyInSight(document.getElementById('hang')) && isInSight(chart.selected)")


class NarrowWindow(WideWindow):
    size = (400, 800)


class Replay(unittest.TestCase):
    def test_the_pages_command_gives_the_same_findings(self):
        for scene, count in (("race", 3), ("chain", 1)):
            file, report = run_scene(scene)
            page = chromium()
            page.open(file, *WideWindow.size)
            page.activate(page.find("#copy"))
            command = page.value("getSelection().toString()")
            replayed = subprocess.run(command, shell=True, cwd=folder(), capture_output=True, text=True, check=False)
            self.assertEqual(replayed.returncode, 66, replayed.stderr)
            self.assertEqual(replayed.stderr, report)
            titles = [title.text for title in page.find_all("#findings h3")]
            self.assertEqual(len(titles), count)
            for title in titles:
                self.assertIn(title, replayed.stderr)

    def test_source_lines_stay_text(self):
        page = chromium()
        page.open(run_scene("race")[0], *WideWindow.size)
        self.assertIn("// </script><b>stays text</b>", page.text("#findings"))


if __name__ == "__main__":
    if browser.missing():
        print(f"skipped: the browser tests need {', '.join(browser.missing())} (see ci/packages/browser)")
    else:
        unittest.main(argv=sys.argv[:1] + sys.argv[3:])
