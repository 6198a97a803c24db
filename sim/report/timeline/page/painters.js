// How each kind of item is drawn.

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
  Object.assign(canvas, {width: width * devicePixelRatio, height: height * devicePixelRatio});
  Object.assign(canvas.style, {width: `${width}px`, height: `${height}px`});
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(pen, {font: "11px system-ui, sans-serif", textBaseline: "middle"});
}

// A painter draws an item in a box: `left`, `right`, and the middle `y` and `height` of its row. Text must start to the
// right of `edge`. A `shared` row holds all the waves of its block.
const bar = (colour, height, drop = 0) => (pen, box) => {
  pen.fillStyle = colours[colour];
  pen.fillRect(box.left, box.y + drop - height / 2, Math.max(box.right - box.left, 1.5), height);
};

const shape = (colour, corners) => (pen, box) => {
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(box.left + x, box.y + y);
  pen.closePath();
  Object.assign(pen, {fillStyle: colours[colour], strokeStyle: colours.text});
  pen.fill();
  pen.stroke();
};

const hatched = (colour, height) => (pen, box) => {
  const top = box.y - height / 2;
  pen.save();
  pen.beginPath();
  pen.rect(box.left, top, Math.max(box.right - box.left, 1.5), height);
  Object.assign(pen, {fillStyle: colours.card, strokeStyle: colours[colour]});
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
    if (!box.shared && box.right - Math.max(box.left, box.edge) > pen.measureText(label).width + 14)
      pen.fillText(label, Math.max(box.left, box.edge) + 8, box.y);
  },
  held(pen, box) {
    pen.fillStyle = colours.quiet;
    for (let x = box.left; x < box.right; x += 4) pen.fillRect(x, box.y - 0.75, 1.5, 1.5);
  },
  unstarted(pen, box, item) {
    pen.strokeStyle = pen.fillStyle = colours.error;
    pen.setLineDash([4, 3]);
    pen.strokeRect(box.left, box.y - 8, box.right - box.left, 16);
    pen.setLineDash([]);
    pen.fillText(unstartedBlocks(item.block.launch), Math.max(box.left, box.edge) + 8, box.y);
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
  finding(pen, box, badge) {
    pen.fillStyle = colours[badge.items[0].finding.severity];
    pen.beginPath();
    pen.roundRect(box.left - badge.width / 2, box.y - 7.5, badge.width, 15, 7.5);
    pen.fill();
    Object.assign(pen, {fillStyle: colours.card, textAlign: "center"}).fillText(badge.label, box.left, box.y + 0.5);
    pen.textAlign = "left";
  },
};
const layers = Object.fromEntries(Object.keys(painters).map((kind, index) => [kind, index]));

function paintArrow(pen, from, to) {
  const bend = Math.max(14, Math.abs(to.x - from.x) / 2);
  Object.assign(pen, {strokeStyle: colours.arrow, fillStyle: colours.arrow});
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.bezierCurveTo(from.x + bend, from.y, to.x - bend, to.y, to.x - 4, to.y);
  pen.stroke();
  pen.beginPath();
  for (const [x, y] of [[0, 0], [-7, -3.5], [-7, 3.5]]) pen.lineTo(to.x + x, to.y + y);
  pen.fill();
}
