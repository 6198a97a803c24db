// What the pointer, the keys and the controls do.

let lastClick;

/** Another click in the same place selects the next of the items there. */
function click(x, y) {
  const row = chart.rows[chart.rowAt(y)];
  if (x >= chart.gutter) {
    const items = chart.itemsAt(x, y);
    const isAgain = lastClick && lastClick.item === chart.selected && Math.hypot(x - lastClick.x, y - lastClick.y) <= 3;
    select(items[isAgain ? (items.indexOf(chart.selected) + 1) % items.length : 0], items);
    lastClick = {x, y, item: chart.selected};
  } else if (row && y > Viewport.axis) {
    chart.open([row.block], !row.block.isOpen, {block: row.block});
  }
}

function listenToPointer() {
  let drag;
  Object.assign(chart.canvas, {
    onpointerdown(event) {
      if (event.button !== 0) return;
      drag = {x: event.clientX, moved: false};
      chart.canvas.setPointerCapture(event.pointerId);
    },
    onpointermove(event) {
      if (drag && (drag.moved || Math.abs(event.clientX - drag.x) > 3)) {
        chart.pan(drag.x - event.clientX);
        drag = {x: event.clientX, moved: true};
      }
      showTooltip(drag ? [] : chart.itemsAt(event.offsetX, event.offsetY), event);
    },
    onpointerup(event) {
      if (drag && !drag.moved) click(event.offsetX, event.offsetY);
      drag = undefined;
      showTooltip([], event);
    },
    onpointercancel: () => (drag = undefined),
    onpointerleave: (event) => showTooltip([], event),
  });
  chart.canvas.addEventListener("wheel", (event) => {
    showTooltip([], event);
    if (event.ctrlKey || event.metaKey)
      chart.zoom(2 ** (-event.deltaY / 200), chart.zoomCentreAt(event.offsetX, event.offsetY));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY))
      chart.pan(event.deltaX);
    else if (event.shiftKey)
      chart.pan(event.deltaY);
    else
      return;
    event.preventDefault();
  }, {passive: false});
}

/** Of the first row that has items, from `start` on in a direction, the item nearest to a time. */
function nearestItem(start, direction, time) {
  const gap = (item) => (chart.showsTime(item) ? 0 : chart.launch.end) + Math.abs(item.from - time);
  for (let row = Math.min(Math.max(start, 0), chart.rows.length - 1); chart.rows[row]; row += direction) {
    const [nearest] = chart.itemsOf(row).sort((a, b) => gap(a) - gap(b));
    if (nearest) return nearest;
  }
  return undefined;
}

/** Once the selection is out of view, the keys go on from what the user sees instead. */
function move(next) {
  if (chart.showsSelectedRow && chart.showsTime(chart.selected))
    return next(chart.selected, chart.rowOf(chart.selected));
  const rows = chart.visibleRows().filter((row) => chart.showsRow(row));
  const candidates = chart.showsSelectedRow ? [chart.rowOf(chart.selected), ...rows] : rows;
  return nearestItem(candidates.find((row) => chart.isBusy(row)) ?? rows[0], 1, chart.view.from);
}

const moveInRow = (by) => move((item, row) => {
  const items = chart.itemsOf(row);
  return items[items.indexOf(item) + by];
});
const moveToRow = (by) => move((item, row) => nearestItem(row + by, Math.sign(by), item.from));
const rowsInPage = () => Math.max(chart.visibleRows().length - 2, 1);
const panKey = (direction) => () => chart.pan(direction * (chart.width - chart.gutter) / 4);

/** By the name of the key in lower case. Each returns the item to go to, if any. */
const keys = {
  arrowleft: () => moveInRow(-1),
  arrowright: () => moveInRow(1),
  arrowup: () => moveToRow(-1),
  arrowdown: () => moveToRow(1),
  pageup: () => moveToRow(-rowsInPage()),
  pagedown: () => moveToRow(rowsInPage()),
  home: () => nearestItem(0, 1, chart.launch.begin),
  end: () => nearestItem(chart.rows.length - 1, -1, chart.launch.end),
  a: panKey(-1),
  d: panKey(1),
  "shift+arrowleft": panKey(-1),
  "shift+arrowright": panKey(1),
  enter: () => chart.selected && chart.open([chart.selected.block], !chart.selected.block.isOpen),
  f: () => chart.selected?.cause,
  "+": () => chart.zoom(2),
  "=": () => chart.zoom(2),
  "-": () => chart.zoom(0.5),
  0: () => chart.fit(),
  escape: () => select(undefined),
};

function listenToControls() {
  const step = (by) => () => showLaunch(run.launches[byId("launch").selectedIndex + by]);
  byId("launch").onchange = step(0);
  byId("previous").onclick = step(-1);
  byId("next").onclick = step(1);
  byId("waves").onchange = ({target}) => chart.open(chart.launch.blocks, target.checked);
  byId("arrows").onchange = ({target}) => Object.assign(chart, {showsArrows: target.checked}).update();
  byId("in").onclick = keys["+"];
  byId("out").onclick = keys["-"];
  byId("fit").onclick = keys[0];
  byId("chart").onkeydown = (event) => {
    const key = event.key.toLowerCase();
    const name = [event.shiftKey && `shift+${key}`, key].find((each) => Object.hasOwn(keys, each));
    if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const item = keys[name]();
    if (item) goTo(item);
  };
}
