// Which rows and which steps are in view. Blocks run one after another, so the events of a large launch lie along a
// diagonal, and a move along one axis must sometimes take the other with it.

/** The other kinds are backgrounds, which say only that a block is resident or idle. */
const isEvent = (item) => !["block", "tile", "held", "unstarted"].includes(item.kind);

class Viewport {
  static margin = 18;
  static axis = 24;
  static closeUpSteps = 40;

  rows = [];
  top = 0;  // The scroll position that `view` goes with.

  constructor(scroller) {
    this.scroller = scroller;
    scroller.addEventListener("scroll", () => this.onScroll());
    new ResizeObserver(() => this.update()).observe(scroller);
  }

  get isNarrow() { return this.width < 520; }
  get gutter() { return this.isNarrow ? 96 : 150; }
  get scale() { return (this.width - this.gutter - 2 * Viewport.margin) / this.span; }
  get span() { return this.view.to - this.view.from; }
  x(time) { return this.gutter + Viewport.margin + (time - this.view.from) * this.scale; }
  timeAt(x) { return this.view.from + (x - this.gutter - Viewport.margin) / this.scale; }
  y(row) { return Viewport.axis + (row + 0.5) * this.rowHeight - this.top; }
  rowAt(y) { return Math.floor((y + this.top - Viewport.axis) / this.rowHeight); }
  rowOf({block, wave}) { return block.row + (block.isOpen && wave !== undefined ? wave + 1 : 0); }
  itemsOf(row) { return this.rows[row].block.items.filter((item) => this.rowOf(item) === row); }
  showsRow(row) { return this.y(row) >= Viewport.axis + 8 && this.y(row) <= this.height - 8; }
  showsTime(item) { return item.to >= this.view.from && item.from <= this.view.to; }
  get showsSelectedRow() { return this.selected !== undefined && this.showsRow(this.rowOf(this.selected)); }

  /** Their numbers, with those that are partly in view. */
  visibleRows() {
    const first = Math.max(this.rowAt(Viewport.axis), 0);
    const last = Math.min(this.rowAt(this.height), this.rows.length - 1);
    return Array.from({length: last - first + 1}, (_, index) => first + index);
  }

  visibleBlocks() { return [...new Set(this.visibleRows().map((row) => this.rows[row].block))]; }

  /** Whether the row has an event in the steps that are in view. */
  isBusy(row) {
    const {block} = this.rows[row];
    return this.showsTime({from: block.begin, to: block.end}) &&
      this.itemsOf(row).some((item) => isEvent(item) && this.showsTime(item));
  }

  show(launch, withWaves) {
    Object.assign(this, {launch, selected: undefined, zoomed: undefined});
    this.layOut(launch.blocks, withWaves);
    this.scrollTo(0);
  }

  /** Gives each wave of these blocks a row, or takes them away. The row of `anchor` stays where it is. */
  open(blocks, isOpen, anchor = this.currentPlace()) {
    const y = this.y(this.rowOf(anchor));
    this.layOut(blocks, isOpen);
    this.scrollTo(this.top + this.y(this.rowOf(anchor)) - y);
    this.scrollToEvents();
  }

  zoom(factor, centre) {
    const chosen = this.showsSelectedRow ? this.selected.to : undefined;
    const fixed = centre ?? (this.showsTime({from: chosen, to: chosen}) ? chosen : this.view.from + this.span / 2);
    const span = this.allowedSpan(this.span / factor);
    this.setView(fixed - (fixed - this.view.from) * span / this.span, span);
    this.scrollToEvents();
  }

  pan(pixels) {
    this.setView(this.view.from + pixels / this.scale, this.span);
    this.scrollToEvents();
  }

  /** Until the next zoom, the steps in view are those of the blocks in view. */
  fit() {
    this.zoomed = undefined;
    this.update();
  }

  /** Brings an item into view, at the same zoom. */
  reveal(item) {
    if (!this.showsRow(this.rowOf(item))) this.centreRow(this.rowOf(item));
    if (!this.showsTime(item)) this.setView(item.from - this.span / 2, this.span);
  }

  /** Opens the waves of the items' blocks, and zooms to the first item and to those that fit in view with it. */
  closeUp(items) {
    this.open(items.map((item) => item.block), true);
    const [first] = items;
    const reach = (this.height - Viewport.axis) / this.rowHeight / 2 - 1;
    const near = items.filter((item) => item === first || Math.abs(this.rowOf(item) - this.rowOf(first)) < reach);
    this.centreRow(this.rowOf(first));
    const from = Math.min(...near.map((item) => item.from));
    const to = Math.max(...near.map((item) => item.to));
    const span = Math.max((to - from) * 1.5, Viewport.closeUpSteps);
    this.setView((from + to - span) / 2, span);
  }

  update() {
    if (!this.launch) return;
    Object.assign(this,
                  {width: this.scroller.clientWidth, height: this.scroller.clientHeight, top: this.scroller.scrollTop});
    const started = this.visibleBlocks().filter((block) => !block.isUnstarted);
    const spans = started.length > 0 ? started : [this.launch];
    const from = Math.min(...spans.map((each) => each.begin));
    this.view = this.zoomed ?? {from, to: Math.max(from + 1, ...spans.map((each) => each.end))};
    this.draw();
  }

  /** What the user is looking at. */
  currentPlace() {
    if (this.showsSelectedRow) return this.selected;
    const rows = this.visibleRows().filter((row) => this.showsRow(row));
    return this.rows[rows.find((row) => this.isBusy(row)) ?? rows[0]];
  }

  layOut(blocks, isOpen) {
    for (const block of blocks) block.isOpen = isOpen && block.waves.length > 1;
    this.rows = [];
    for (const block of [...this.launch.blocks, this.launch.unstarted].filter(Boolean)) {
      block.row = this.rows.push({block}) - 1;
      if (block.isOpen) block.waves.forEach((_, wave) => this.rows.push({block, wave}));
      if (block.left_out_after) this.rows.push({block, leftOut: block.left_out_after});
    }
    this.rowHeight = this.rows.length <= 16 ? 28 : 20;
    this.scroller.firstElementChild.style.height = `${Viewport.axis + this.rows.length * this.rowHeight + 8}px`;
  }

  allowedSpan(span) { return Math.min(Math.max(span, 4), Math.max(this.launch.end - this.launch.begin, 1)); }

  setView(from, wanted) {
    const span = this.allowedSpan(wanted);
    const start = Math.max(Math.min(from, this.launch.end - span), this.launch.begin);
    this.zoomed = {from: start, to: start + span};
    this.update();
  }

  scrollTo(top) {
    this.scroller.scrollTop = top;
    this.update();
  }

  centreRow(row) { this.scrollTo(this.top + this.y(row) - (this.height + Viewport.axis) / 2); }

  scrollToEvents() {
    const rows = this.visibleRows();
    if (rows.some((row) => this.isBusy(row)) || (this.showsSelectedRow && this.showsTime(this.selected))) return;
    const busy = [...this.rows.keys()].filter((row) => this.isBusy(row));
    const nearest = busy.find((row) => row > rows[0]) ?? busy.at(-1);
    if (nearest !== undefined) this.centreRow(nearest);
  }

  /** The steps in view stay for as long as they show something, so that rows can be compared. */
  onScroll() {
    const direction = Math.sign(this.scroller.scrollTop - this.top);
    this.update();
    if (!this.zoomed || direction === 0 || (this.showsSelectedRow && this.showsTime(this.selected))) return;
    const rows = direction > 0 ? this.visibleRows() : this.visibleRows().reverse();
    const ahead = rows.slice(Math.floor(rows.length / 3));
    if (ahead.some((row) => this.isBusy(row))) return;
    const middle = Math.floor(rows.length / 2);
    const events = [...rows.slice(middle), ...rows.slice(0, middle).reverse()]
                     .map((row) => this.itemsOf(row).filter(isEvent))
                     .find((items) => items.length > 0);
    if (events) this.setView(events[0].from - this.span / 2, this.span);
  }
}
