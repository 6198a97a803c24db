// The canvas: it draws what is in view, and says what lies under the pointer.

class Chart extends Viewport {
  showsArrows = true;
  badges = [];

  constructor(scroller) {
    super(scroller);
    this.canvas = scroller.querySelector("canvas");
  }

  boxOf(item) {
    const clamp = (x) => Math.min(Math.max(x, this.gutter - 40), this.width + 40);
    const rows = item.block.isOpen && ["block", "barrier", "cut"].includes(item.kind) ? item.block.waves.length + 1 : 1;
    return {
      left: clamp(this.x(item.from)),
      right: clamp(this.x(item.to)),
      edge: this.gutter,
      shared: !item.block.isOpen,
      y: this.y(this.rowOf(item) + (rows - 1) / 2),
      height: rows * this.rowHeight
    };
  }

  /** All that lies under a point, with what the user most likely means first. */
  itemsAt(x, y) {
    const row = this.rowAt(y);
    if (!this.rows[row] || x < this.gutter || y < Viewport.axis) return [];
    const isUnder = (item) => {
      const box = this.boxOf(item);
      const reach = item.from === item.to ? 6 : 1;
      const isAside = item.kind === "look-back" ? y < box.y + 4 : item.kind === "tile" && box.shared && y > box.y - 4;
      return !isAside && Math.abs(y - box.y) <= box.height / 2 && x >= box.left - reach && x <= box.right + reach;
    };
    const rank = (item) =>
      item.from === item.to ? Math.abs(x - this.x(item.from)) - layers[item.kind] / 100 : 100 - layers[item.kind];
    const items = this.rows[row].block.items;
    const badge = this.badges.find((each) => each.row === row && Math.abs(x - each.x) <= each.width / 2);
    const under = [
      ...items.filter((item) => badge?.items.includes(item)),
      ...items.filter((item) => item.kind !== "finding" && isUnder(item))
        .sort((a, b) => rank(a) - rank(b) || lengthOf(a) - lengthOf(b)),
    ];
    return under.length > 1 ? under.filter((item) => item.kind !== "block") : under;
  }

  /** The step to zoom on at a point. A badge or a mark is wider than its step, and must not slip from the pointer. */
  zoomCentreAt(x, y) {
    const [item] = this.itemsAt(x, y);
    if (!item || item.from !== item.to) return this.timeAt(x);
    return (this.badges.find((badge) => badge.items.includes(item))?.items[0] ?? item).from;
  }

  /** A badge is centred on the step of its first item, and counts the others that would overlap it. */
  placeBadges(pen, sides) {
    const room = 44;
    this.badges = [];
    for (const item of sides.toSorted((a, b) => (b === this.selected) - (a === this.selected))) {
      const [row, x] = [this.rowOf(item), this.x(item.from)];
      const overlapped = this.badges.find((badge) => badge.row === row && Math.abs(badge.x - x) < room);
      if (overlapped)
        overlapped.items.push(item);
      else
        this.badges.push({row, x, items: [item]});
    }
    for (const badge of this.badges) {
      badge.label = badge.items[0].label + (badge.items.length > 1 ? ` +${badge.items.length - 1}` : "");
      badge.width = pen.measureText(badge.label).width + 8;
    }
  }

  draw() {
    const pen = sizeCanvas(this.canvas, this.width, this.height);
    const items = this.visibleBlocks()
                    .flatMap((block) => block.items)
                    .filter((item) => item.to >= this.timeAt(this.gutter) && item.from <= this.timeAt(this.width))
                    .sort((a, b) => layers[a.kind] - layers[b.kind]);
    this.placeBadges(pen, items.filter((item) => item.kind === "finding"));
    for (const item of items)
      if (item.kind !== "finding") painters[item.kind](pen, this.boxOf(item), item);
    this.drawArrows(pen, items);
    this.drawLinks(pen);
    for (const badge of this.badges) painters.finding(pen, this.boxOf(badge.items[0]), badge);
    this.drawSelection(pen);
    this.drawLabels(pen);
    this.drawAxis(pen, this.width);
  }

  pointOf(item, time) { return {x: this.x(time), y: this.y(this.rowOf(item))}; }

  /** The arrows of the selection stand out, and are drawn even if their other end is out of view. */
  drawArrows(pen, items) {
    const draw = (wait) => paintArrow(pen, this.pointOf(wait.cause, wait.cause.from), this.pointOf(wait, wait.to));
    const inView = this.showsArrows ? items.filter((item) => item.cause) : [];
    pen.globalAlpha = Math.min(Math.max(40 / inView.length, 0.06), 0.7);  // Hundreds would hide all else.
    inView.forEach(draw);
    const own = this.selected?.kind === "look-back" ?
      waitsOf(this.selected) :
      this.launch.waits.filter((wait) => wait === this.selected || wait.cause === this.selected);
    Object.assign(pen, {lineWidth: own.length > 3 ? 1 : 2, globalAlpha: 1});
    own.filter((wait) => wait.cause).forEach(draw);
    pen.lineWidth = 1;
  }

  /** Joins the sides of the selected finding. */
  drawLinks(pen) {
    const finding = this.selected?.finding;
    if (!finding) return;
    pen.beginPath();
    for (const {item} of finding.sides)
      if (item) pen.lineTo(this.x(item.from), this.y(this.rowOf(item)));
    pen.strokeStyle = colours[finding.severity];
    pen.setLineDash([4, 3]);
    pen.stroke();
    pen.setLineDash([]);
  }

  drawSelection(pen) {
    if (!this.selected) return;
    const box = this.boxOf(this.selected);
    const badge = this.badges.find((each) => each.items[0] === this.selected);
    const pad = badge ? badge.width / 2 + 3 : box.left === box.right ? 8 : 2;
    Object.assign(pen, {strokeStyle: colours.accent, lineWidth: 2});
    pen.beginPath();
    pen.roundRect(box.left - pad, box.y - box.height / 2, box.right - box.left + 2 * pad, box.height, 4);
    pen.stroke();
  }

  drawLabels(pen) {
    pen.fillStyle = colours.card;
    pen.fillRect(0, 0, this.gutter, this.height);
    pen.fillStyle = colours.rule;
    pen.fillRect(this.gutter, 0, 1, this.height);
    for (const row of this.visibleRows()) {
      const {block, wave, leftOut} = this.rows[row];
      const isSelected = this.selected && this.rowOf(this.selected) === row;
      const write = (text, x, colour) => {
        pen.fillStyle = colours[isSelected ? "accent" : colour];
        pen.fillText(text, x, this.y(row), this.gutter - x - 4);
      };
      if (leftOut) {
        write(`⋮  ${this.isNarrow ? number(leftOut) : counted(leftOut, "block")} left out`, 7, "warning");
      } else if (block.isUnstarted) {
        write("never started", this.isNarrow ? 7 : 20, "error");
      } else if (wave !== undefined) {
        write(`wave ${wave}`, 32, "quiet");
      } else {
        if (block.waves.length > 1) write(block.isOpen ? "▾" : "▸", 7, "text");
        const noun = this.isNarrow && !isLine(this.launch.grid_shape) ? "" : "block ";
        const tile = block.tile === undefined || this.isNarrow ? "" : ` · tile ${block.tile}`;
        write(noun + nameOf(block) + tile, 20, "text");
      }
    }
  }

  drawAxis(pen, width) {
    pen.fillStyle = colours.card;
    pen.fillRect(0, 0, width, Viewport.axis);
    const least = Math.max(80 / this.scale, 1);
    const spacing =
      [1, 2, 5, 10].map((factor) => factor * 10 ** Math.floor(Math.log10(least))).find((each) => each >= least);
    pen.fillStyle = colours.quiet;
    pen.fillText("step", 20, Viewport.axis / 2);
    const first = Math.ceil((this.view.from - this.launch.begin) / spacing) * spacing;
    for (let step = first; step + this.launch.begin <= this.view.to; step += spacing) {
      const x = Math.round(this.x(step + this.launch.begin));
      pen.fillRect(x, 6, 1, Viewport.axis - 6);
      if (x + 4 + pen.measureText(number(step)).width < width) pen.fillText(number(step), x + 4, Viewport.axis / 2);
    }
    pen.fillStyle = colours.rule;
    pen.fillRect(0, Viewport.axis - 1, width, 1);
  }
}
