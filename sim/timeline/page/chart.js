// The canvas: rows of blocks and waves, over a window of time.

const colours = {};

function readColours() {
  const probe = document.body.appendChild(document.createElement("i"));
  for (const name of ["card", "text", "quiet", "rule", "resident", "run", "wait", "arrow", "claim", "aggregate",
                      "prefix", "stale", "error", "warning", "accent"]) {
    probe.style.color = `var(--${name})`;
    colours[name] = getComputedStyle(probe).color;
  }
  probe.remove();
}

function sizeCanvas(canvas, width, height) {
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(pen, { font: "11px system-ui, sans-serif", textBaseline: "middle" });
}

// A painter draws an item in a box: `left`, `right`, and the middle `y` and `height` of its row.
const bar = (colour, height, drop = 0) => (pen, box) => {
  pen.fillStyle = colours[colour];
  pen.fillRect(box.left, box.y + drop - height / 2, Math.max(box.right - box.left, 1.5), height);
};

const shape = (colour, corners) => (pen, box) => {
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(box.left + x, box.y + y);
  pen.closePath();
  Object.assign(pen, { fillStyle: colours[colour], strokeStyle: colours.text });
  pen.fill();
  pen.stroke();
};

const hatched = (colour, height) => (pen, box) => {
  const top = box.y - height / 2;
  pen.save();
  pen.beginPath();
  pen.rect(box.left, top, Math.max(box.right - box.left, 1.5), height);
  Object.assign(pen, { fillStyle: colours.card, strokeStyle: colours[colour] });
  pen.fill();
  pen.stroke();
  pen.clip();
  for (let x = box.left - height; x < box.right; x += 5) {
    pen.moveTo(x, top + height);
    pen.lineTo(x + height, top);
  }
  pen.stroke();
  pen.restore();
};

const diamond = [[0, -5], [5, 0], [0, 5], [-5, 0]];
const triangle = [[0, -5], [5, 4], [-5, 4]];

/** In the order of painting, so that later kinds lie on top. */
const painters = {
  block: (pen, box) => bar("resident", box.height - 3)(pen, box),
  tile(pen, box, item) {
    const [height, drop] = box.shared ? [4, -box.height / 2 + 3.5] : [box.height - 5, 0];
    bar(item.state, height, drop)(pen, box);
    const label = item.state === "claim" ? "empty" : item.state;
    pen.fillStyle = colours.text;
    if (!box.shared && box.right - box.left > pen.measureText(label).width + 14) pen.fillText(label, Math.max(box.left, Chart.gutter) + 8, box.y);
  },
  held(pen, box) {
    pen.fillStyle = colours.quiet;
    for (let x = box.left; x < box.right; x += 4) pen.fillRect(x, box.y - 0.75, 1.5, 1.5);
  },
  run: bar("run", 8),
  cut: hatched("quiet", 12),
  "look-back": bar("accent", 2, 7),
  wait: bar("wait", 8),
  stuck: hatched("error", 10),
  barrier(pen, box) {
    pen.fillStyle = colours.text;
    pen.fillRect(box.left - 0.75, box.y - box.height / 2 + 2, 1.5, box.height - 4);
  },
  fence: shape("quiet", [[-2, -6], [2, -6], [2, 6], [-2, 6]]),
  update: shape("card", diamond),
  store: shape("text", diamond),
  claim: shape("claim", triangle),
  aggregate: shape("aggregate", diamond),
  prefix: shape("prefix", triangle.map(([x, y]) => [x, -y])),
  stale: shape("stale", [[-4, -4], [4, -4], [4, 4], [-4, 4]]),
  finding(pen, box, item) {
    const width = pen.measureText(item.label).width + 8;
    pen.fillStyle = colours[item.finding.severity];
    pen.beginPath();
    pen.roundRect(box.left - width / 2, box.y - 7.5, width, 15, 7.5);
    pen.fill();
    pen.fillStyle = colours.card;
    pen.fillText(item.label, box.left - width / 2 + 4, box.y + 0.5);
  },
};
const layers = Object.fromEntries(Object.keys(painters).map((kind, index) => [kind, index]));

function paintArrow(pen, from, to) {
  const bend = Math.max(14, Math.abs(to.x - from.x) / 2);
  Object.assign(pen, { strokeStyle: colours.arrow, fillStyle: colours.arrow });
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.bezierCurveTo(from.x + bend, from.y, to.x - bend, to.y, to.x - 4, to.y);
  pen.stroke();
  pen.beginPath();
  for (const [x, y] of [[0, 0], [-7, -3.5], [-7, 3.5]]) pen.lineTo(to.x + x, to.y + y);
  pen.fill();
}

class Chart {
  static gutter = 150;
  static margin = 18;
  static axis = 24;

  rows = [];
  showsArrows = true;

  constructor(scroller) {
    this.scroller = scroller;
    this.canvas = scroller.querySelector("canvas");
    scroller.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(scroller);
  }

  show(launch, withWaves) {
    Object.assign(this, { launch, selected: undefined, zoomed: undefined });
    this.scroller.scrollTop = 0;
    this.open(launch.blocks, withWaves);
  }

  /** Gives each wave of these blocks a row, or takes them away. */
  open(blocks, isOpen) {
    for (const block of blocks) block.isOpen = isOpen && block.waves.length > 1;
    this.rows = [];
    for (const block of this.launch.blocks) {
      block.row = this.rows.push({ block }) - 1;
      if (block.isOpen) block.waves.forEach((runs, wave) => this.rows.push({ block, wave }));
      if (block.left_out_after) this.rows.push({ block, leftOut: block.left_out_after });
    }
    this.rowHeight = this.rows.length <= 16 ? 28 : 20;
    this.canvas.parentNode.style.height = `${Chart.axis + this.rows.length * this.rowHeight + 8}px`;
    this.draw();
  }

  rowOf({ block, wave }) { return block.row + (block.isOpen && wave !== undefined ? wave + 1 : 0); }
  itemsOf(row) { return this.rows[row].block.items.filter((item) => this.rowOf(item) === row); }
  rowAt(y) { return Math.floor((y + this.scroller.scrollTop - Chart.axis) / this.rowHeight); }
  y(row) { return Chart.axis + (row + 0.5) * this.rowHeight - this.scroller.scrollTop; }
  get scale() { return (this.scroller.clientWidth - Chart.gutter - 2 * Chart.margin) / (this.view.to - this.view.from); }
  x(time) { return Chart.gutter + Chart.margin + (time - this.view.from) * this.scale; }
  timeAt(x) { return this.view.from + (x - Chart.gutter - Chart.margin) / this.scale; }

  visibleRows() {
    return this.rows.slice(Math.max(this.rowAt(Chart.axis), 0), this.rowAt(this.scroller.clientHeight) + 1);
  }

  boxOf(item) {
    const clamp = (x) => Math.min(Math.max(x + 26 * (item.shift ?? 0), Chart.gutter - 20), this.scroller.clientWidth + 20);
    const rows = item.block.isOpen && ["block", "barrier", "cut"].includes(item.kind) ? item.block.waves.length + 1 : 1;
    return { left: clamp(this.x(item.from)), right: clamp(this.x(item.to)), shared: !item.block.isOpen,
             y: this.y(this.rowOf(item) + (rows - 1) / 2), height: rows * this.rowHeight };
  }

  itemAt(x, y) {
    const row = this.rowAt(y);
    if (!this.rows[row] || x < Chart.gutter || y < Chart.axis) return undefined;
    const distance = (item) => {
      const box = this.boxOf(item);
      const reach = item.from === item.to ? 6 : 1;
      const isNear = Math.abs(y - box.y) <= box.height / 2 && x >= box.left - reach && x <= box.right + reach;
      const isAside = item.kind === "look-back" ? y < box.y + 4 : item.kind === "tile" && box.shared && y > box.y - 4;
      if (!isNear || isAside) return Infinity;
      return item.from === item.to ? Math.abs(x - box.left) - layers[item.kind] / 100 : 100 - layers[item.kind];
    };
    const nearest = this.rows[row].block.items.reduce((best, item) => (distance(item) < distance(best) ? item : best));
    return distance(nearest) === Infinity ? undefined : nearest;
  }

  setView(from, span) {
    const { begin, end } = this.launch;
    const width = Math.min(Math.max(span, 4), Math.max(end - begin, 1));
    const start = Math.max(Math.min(from, end - width), begin);
    this.zoomed = { from: start, to: start + width };
    this.draw();
  }

  zoom(factor, centre) {
    const { from, to } = this.view;
    const chosen = this.selected?.to;
    const fixed = centre ?? (chosen >= from && chosen <= to ? chosen : (from + to) / 2);
    this.setView(fixed - (fixed - from) / factor, (to - from) / factor);
  }

  pan(pixels) { this.setView(this.view.from + pixels / this.scale, this.view.to - this.view.from); }

  /** Until the next zoom, the window of time follows the blocks that are scrolled into view. */
  fit() {
    this.zoomed = undefined;
    this.draw();
  }

  reveal(item) {
    const y = this.y(this.rowOf(item));
    const height = this.scroller.clientHeight;
    if (y < Chart.axis + 10 || y > height - 10) this.scroller.scrollTop += y - height / 2;
    if (!this.zoomed || (item.to >= this.zoomed.from && item.from <= this.zoomed.to)) return;
    const span = this.zoomed.to - this.zoomed.from;
    this.setView(item.from - span / 2, span);
  }

  draw() {
    if (!this.launch) return;
    const { clientWidth: width, clientHeight: height } = this.scroller;
    const pen = sizeCanvas(this.canvas, width, height);
    const rows = this.visibleRows();
    const blocks = [...new Set(rows.map((row) => row.block))];
    if (blocks.length === 0) return;
    const from = Math.min(...blocks.map((block) => block.begin));
    this.view = this.zoomed ?? { from, to: Math.max(from + 1, ...blocks.map((block) => block.end)) };

    const items = blocks.flatMap((block) => block.items)
      .filter((item) => item.to >= this.timeAt(Chart.gutter) && item.from <= this.timeAt(width))
      .sort((a, b) => layers[a.kind] - layers[b.kind]);
    const paint = (item) => painters[item.kind](pen, this.boxOf(item), item);
    items.filter((item) => item.kind !== "finding").forEach(paint);
    this.drawArrows(pen, items);
    this.drawLinks(pen);
    items.filter((item) => item.kind === "finding").forEach(paint);
    this.drawSelection(pen);
    this.drawLabels(pen, rows, height);
    this.drawAxis(pen, width);
  }

  drawArrows(pen, items) {
    for (const wait of items) {
      const block = wait.by && this.launch.byIndex.get(wait.by.block);
      const isSelected = wait === this.selected;
      if (!block || !(this.showsArrows || isSelected)) continue;
      Object.assign(pen, { lineWidth: isSelected ? 2 : 1, globalAlpha: isSelected ? 1 : 0.7 });
      paintArrow(pen, { x: this.x(wait.by.time + 0.5), y: this.y(this.rowOf({ block, wave: wait.by.wave })) },
                 { x: this.x(wait.to), y: this.y(this.rowOf(wait)) });
    }
    Object.assign(pen, { lineWidth: 1, globalAlpha: 1 });
  }

  /** Joins the sides of the selected finding. */
  drawLinks(pen) {
    const finding = this.selected?.finding;
    if (!finding) return;
    pen.beginPath();
    for (const { item } of finding.sides) if (item) pen.lineTo(this.x(item.from), this.y(this.rowOf(item)));
    pen.strokeStyle = colours[finding.severity];
    pen.setLineDash([4, 3]);
    pen.stroke();
    pen.setLineDash([]);
  }

  drawSelection(pen) {
    if (!this.selected) return;
    const box = this.boxOf(this.selected);
    const pad = this.selected.kind === "finding" ? 14 : box.left === box.right ? 8 : 2;
    Object.assign(pen, { strokeStyle: colours.accent, lineWidth: 2 });
    pen.beginPath();
    pen.roundRect(box.left - pad, box.y - box.height / 2, box.right - box.left + 2 * pad, box.height, 4);
    pen.stroke();
  }

  drawLabels(pen, rows, height) {
    pen.fillStyle = colours.card;
    pen.fillRect(0, 0, Chart.gutter, height);
    pen.fillStyle = colours.rule;
    pen.fillRect(Chart.gutter, 0, 1, height);
    for (const row of rows) {
      const { block, wave, leftOut } = row;
      if (leftOut) {
        pen.fillStyle = colours.warning;
        pen.fillText(`⋮  ${counted(leftOut, "block")} left out`, 7, this.y(this.rows.indexOf(row)));
        continue;
      }
      const y = this.y(this.rowOf(row));
      const isSelected = this.selected && this.rowOf(this.selected) === this.rowOf(row);
      pen.fillStyle = colours[isSelected ? "accent" : wave === undefined ? "text" : "quiet"];
      if (wave !== undefined) {
        pen.fillText(`wave ${wave}`, 32, y);
        continue;
      }
      if (block.waves.length > 1) pen.fillText(block.isOpen ? "▾" : "▸", 7, y);
      pen.fillText(`block ${block.index}${block.tile === undefined ? "" : ` · tile ${block.tile}`}`, 20, y, Chart.gutter - 24);
    }
  }

  drawAxis(pen, width) {
    pen.fillStyle = colours.card;
    pen.fillRect(0, 0, width, Chart.axis);
    const least = Math.max(80 / this.scale, 1);
    const spacing = [1, 2, 5, 10].map((factor) => factor * 10 ** Math.floor(Math.log10(least))).find((each) => each >= least);
    pen.fillStyle = colours.quiet;
    pen.fillText("step", 20, Chart.axis / 2);
    const first = Math.ceil((this.view.from - this.launch.begin) / spacing) * spacing;
    for (let step = first; step + this.launch.begin <= this.view.to; step += spacing) {
      const x = Math.round(this.x(step + this.launch.begin));
      pen.fillRect(x, 6, 1, Chart.axis - 6);
      if (x + 4 + pen.measureText(number(step)).width < width) pen.fillText(number(step), x + 4, Chart.axis / 2);
    }
    pen.fillStyle = colours.rule;
    pen.fillRect(0, Chart.axis - 1, width, 1);
  }
}
