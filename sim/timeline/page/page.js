// The controls and the panels round the chart.

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const quiet = (text, title = "") => element("p", { className: "quiet", title }, text);
const link = (text, item) => element("button", { className: "link", onclick: () => goTo(item) }, text);

function listing(first, lines, marked) {
  return element("pre", {}, ...lines.map((text, index) => {
    const line = element("span", { className: first + index === marked ? "here" : "" }, text || " ");
    line.dataset.line = first + index;
    return line;
  }));
}

function details(item) {
  const [title, ...sentences] = phrases[item.kind](item).filter(Boolean);
  const frame = run.sites[item.site];
  const cause = causeOf(item);
  return [
    element("h3", {}, title),
    quiet([whoIs(item), whenIs(item), frame && fileName(frame)].filter(Boolean).join(" · "), frame?.file),
    element("p", {}, sentences.join(" ")),
    frame?.text && listing(frame.line, [frame.text.trim()]),
    cause && link("Go to that store", cause),
  ].filter(Boolean);
}

const chart = new Chart(byId("chart"));

function select(item) {
  chart.selected = item;
  byId("selected").replaceChildren(...(item ? details(item) : [quiet("Click anything on the timeline, or use the arrow keys there.")]));
  chart.draw();
}

function goTo(item) {
  if (item.block.launch !== chart.launch) showLaunch(item.block.launch);
  chart.reveal(item);
  select(item);
  byId("chart").focus();
}

function sideParts(finding, side, index) {
  const { thread, frames: [frame, ...callers] } = side;
  const isShown = finding.sides.slice(0, index).some(({ frames: [other] }) => other?.file === frame?.file && other?.line === frame?.line);
  const who = thread ? `block ${thread.block}, thread ${thread.thread} (wave ${thread.wave}, lane ${thread.lane})` : "host";
  return [
    element("div", { className: "line" },
            element("span", { className: "badge" }, sideLabel(finding, index)), element("b", {}, side.action),
            side.item ? link(who, side.item) : who,
            frame && element("span", { className: "quiet push", title: frame.file }, fileName(frame))),
    side.source && !isShown && listing(side.source.first, side.source.lines, frame.line),
    ...callers.filter((caller) => caller.function !== "operator()")
      .map((caller) => quiet(`called from ${fileName(caller)}`, caller.file)),
  ];
}

function findingCard(finding) {
  const launch = run.launches.find((each) => each.id === finding.launch);
  const repeats = finding.count > 1 && `${number(finding.count - 1)} more like it`;
  const card = element("article", { className: "card" },
    element("h3", {}, element("span", { className: finding.severity }, `${finding.severity}: ${finding.kind}: `), finding.message),
    launch ? element("button", { className: "link", onclick: () => showLaunch(launch) }, `in ${shortName(finding.kernel)}, launch ${launch.id}`)
           : quiet(finding.kernel && `in ${finding.kernel}`),
    element("p", {}, [finding.cause, repeats].filter(Boolean).join("; ")),
    ...finding.sides.flatMap((side, index) => sideParts(finding, side, index)));
  card.style.setProperty("--level", `var(--${finding.severity})`);
  return card;
}

function showWaits(launch) {
  const length = (wait) => (wait.kind === "stuck" ? launch.end : 0) + wait.to - wait.from;
  const longest = launch.waits.toSorted((a, b) => length(b) - length(a)).slice(0, 10);
  const entry = (wait) => element("p", {}, link(`block ${wait.block.index}, wave ${wait.wave}`, wait),
    ` for ${awaited(wait)}: `, wait.kind === "stuck" ? element("span", { className: "error" }, "never ends")
      : counted(wait.to - wait.from, "step") + (wait.by ? `, until block ${wait.by.block}` : ""));
  byId("waits").replaceChildren(element("h2", {}, "Longest waits in this launch"),
                                element("div", { className: "card" }, ...longest.map(entry)));
  byId("waits").hidden = longest.length === 0;
}

const legend = {
  run: "runs", held: "at a barrier", barrier: "barrier", wait: "polls", arrow: "store that ends a wait",
  stuck: "never ends", store: "store", update: "atomic update", fence: "fence", stale: "stale load",
  claim: "tile claimed", aggregate: "aggregate", prefix: "prefix", "look-back": "look-back", cut: "not recorded",
};

/** Only the kinds that the launch has. */
function showLegend(launch) {
  const samples = new Map(launch.blocks.flatMap((block) => block.items).map((item) => [item.kind, item]));
  samples.set("arrow", launch.waits.find((wait) => wait.by));
  byId("legend").replaceChildren(...Object.entries(legend).filter(([kind]) => samples.get(kind)).map(([kind, label]) => {
    const swatch = element("canvas");
    const pen = sizeCanvas(swatch, 24, 18);
    const [left, right] = samples.get(kind).from === samples.get(kind).to ? [12, 12] : [1, 23];
    if (kind === "arrow") paintArrow(pen, { x: 0, y: 4 }, { x: 24, y: 13 });
    else painters[kind](pen, { left, right, y: kind === "look-back" ? 2 : 9, height: 18 });
    return element("li", {}, swatch, label);
  }));
}

function showLaunch(launch) {
  const index = run.launches.indexOf(launch);
  byId("launch").selectedIndex = index;
  byId("launch").title = launch.kernel;
  byId("previous").disabled = index === 0;
  byId("next").disabled = index === run.launches.length - 1;
  byId("about").textContent = launchFacts(launch);
  byId("notice").textContent = omissions(launch);
  byId("waves").checked = launch.blocks.reduce((rows, block) => rows + block.waves.length + 1, 0) <= 48;
  showLegend(launch);
  showWaits(launch);
  chart.show(launch, byId("waves").checked);
  select(undefined);
}

function showTooltip(item, { clientX, clientY }) {
  const tooltip = byId("tooltip");
  tooltip.hidden = !item;
  if (!item) return;
  tooltip.replaceChildren(...details(item));
  Object.assign(tooltip.style, { left: 0, top: 0 });
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  tooltip.style.left = `${Math.max(Math.min(clientX + 14, innerWidth - width - 8), 0)}px`;
  tooltip.style.top = `${clientY + 16 + height > innerHeight ? clientY - height - 12 : clientY + 16}px`;
}

function listenToPointer() {
  let drag;
  Object.assign(chart.canvas, {
    onpointerdown(event) {
      drag = { x: event.clientX, moved: false };
      chart.canvas.setPointerCapture(event.pointerId);
    },
    onpointermove(event) {
      if (drag && (drag.moved || Math.abs(event.clientX - drag.x) > 3)) {
        chart.pan(drag.x - event.clientX);
        drag = { x: event.clientX, moved: true };
      }
      showTooltip(!drag && chart.itemAt(event.offsetX, event.offsetY), event);
    },
    onpointerup(event) {
      const isClick = drag && !drag.moved;
      const block = chart.rows[chart.rowAt(event.offsetY)]?.block;
      drag = undefined;
      if (isClick && event.offsetX >= Chart.gutter) select(chart.itemAt(event.offsetX, event.offsetY));
      else if (isClick && block && event.offsetY > Chart.axis) chart.open([block], !block.isOpen);
    },
    onpointercancel: () => (drag = undefined),
    onpointerleave: (event) => showTooltip(undefined, event),
  });
  chart.canvas.addEventListener("wheel", (event) => {
    showTooltip(undefined, event);
    if (event.ctrlKey || event.metaKey) chart.zoom(2 ** (-event.deltaY / 200), chart.timeAt(event.offsetX));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) chart.pan(event.deltaX);
    else return;
    event.preventDefault();
  }, { passive: false });
}

function moveInRow(by) {
  const items = chart.itemsOf(chart.selected ? chart.rowOf(chart.selected) : 0);
  return items[items.indexOf(chart.selected) + by];
}

function moveToRow(by) {
  if (!chart.selected) return moveInRow(1);
  const gap = (item) => Math.abs(item.from - chart.selected.from);
  for (let row = chart.rowOf(chart.selected) + by; chart.rows[row]; row += Math.sign(by)) {
    const [nearest] = chart.itemsOf(row).sort((a, b) => gap(a) - gap(b));
    if (nearest) return nearest;
  }
  return undefined;
}

/** Each returns the item to go to, if any. */
const keys = {
  ArrowLeft: () => moveInRow(-1), ArrowRight: () => moveInRow(1),
  ArrowUp: () => moveToRow(-1), ArrowDown: () => moveToRow(1),
  Enter: () => chart.selected && chart.open([chart.selected.block], !chart.selected.block.isOpen),
  f: () => chart.selected && causeOf(chart.selected), F: () => keys.f(),
  "+": () => chart.zoom(2), "=": () => chart.zoom(2), "-": () => chart.zoom(0.5), 0: () => chart.fit(),
  Escape: () => select(undefined),
};

function listenToControls() {
  const step = (by) => () => showLaunch(run.launches[byId("launch").selectedIndex + by]);
  byId("launch").onchange = step(0);
  byId("previous").onclick = step(-1);
  byId("next").onclick = step(1);
  byId("waves").onchange = ({ target }) => chart.open(chart.launch.blocks, target.checked);
  byId("arrows").onchange = ({ target }) => Object.assign(chart, { showsArrows: target.checked }).draw();
  byId("in").onclick = keys["+"];
  byId("out").onclick = keys["-"];
  byId("fit").onclick = keys[0];
  byId("chart").onkeydown = (event) => {
    if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const item = keys[event.key]();
    if (item) goTo(item);
  };
}

function recolour() {
  readColours();
  if (chart.launch) showLegend(chart.launch);
  chart.draw();
}

function showHeader() {
  const count = (severity) => run.findings.filter((finding) => finding.severity === severity).length;
  const levels = ["error", "warning"].filter(count);
  const verdict = run.ended ? levels.map((level) => counted(count(level), level)).join(", ") || "no findings" : "incomplete run";
  const passed = run.ended && byId("failure").textContent === "";
  Object.assign(byId("verdict"), { textContent: verdict, className: levels[0] ?? (passed ? "passed" : "") });
  document.title = `lanewise: ${verdict}`;
  byId("setting").textContent = [
    `wave ${run.wave_size} (${run.target})`, `schedule ${run.schedule}`,
    counted(run.launches.length + run.left_out.launches, "launch", "launches"), !run.checks && "memory not checked",
  ].filter(Boolean).join(" · ");

  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  prefersDark.onchange = recolour;
  byId("theme").onclick = () => {
    const { style } = document.documentElement;
    style.colorScheme = (style.colorScheme ? style.colorScheme === "dark" : prefersDark.matches) ? "light" : "dark";
    recolour();
  };
  byId("copy").onclick = () => {
    getSelection().selectAllChildren(byId("replay"));
    navigator.clipboard?.writeText(byId("replay").textContent);
  };
}

/** Opens on the worst finding, or else on the launch with the most waits. */
function start() {
  readColours();
  showHeader();
  const findings = ["error", "warning"].flatMap((level) => run.findings.filter((finding) => finding.severity === level));
  byId("findings").append(element("h2", {}, "Findings"), ...findings.map(findingCard));
  byId("findings").hidden = findings.length === 0;
  if (run.launches.length === 0) {
    document.querySelector(".timeline").replaceChildren(element("p", { className: "notice" }, omissions()));
    byId("selected").parentNode.hidden = true;
    return;
  }
  byId("launch").append(...run.launches.map((launch) => element("option", {}, launchTitle(launch))));
  listenToPointer();
  listenToControls();
  showLaunch(run.launches.find((launch) => launch.id === findings[0]?.launch) ??
             run.launches.reduce((best, launch) => (launch.waits.length >= best.waits.length ? launch : best)));
  const item = findings[0]?.sides.find((side) => side.item)?.item;
  if (item) chart.reveal(item);
  select(item);
}

start();
