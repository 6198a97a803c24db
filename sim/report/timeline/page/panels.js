// The cards and lists round the chart.

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const quiet = (text, title = "") => element("p", {className: "quiet", title}, text);
const action = (text, onclick) => element("button", {className: "link", onclick}, text);
const link = (text, item) => action(text, () => goTo(item));
const waitLink = (text, wait) => closeUpLink(text, [wait, wait.cause].filter(Boolean));
const closeUpLink = (text, items) => action(text, () => goTo(items[0], items));

function listing(first, lines, marked) {
  return element("pre", {}, ...lines.map((text, index) => {
    const line = element("span", {className: first + index === marked ? "here" : ""}, text || " ");
    line.dataset.line = first + index;
    return line;
  }));
}

function details(item) {
  const [title, ...sentences] = phrases[item.kind](item).filter(Boolean);
  const frame = run.sites[item.site];
  const ended = item.block.launch.waits.find((wait) => wait.cause === item);
  const owner = item.kind === "stuck" && ownerOf(item);
  return [
    element("h3", {}, title),
    quiet([whoIs(item), whenIs(item), frame && fileName(frame)].filter(Boolean).join(" · "), frame?.file),
    element("p", {}, sentences.join(" ")),
    item.cause && link("Go to that store", item.cause),
    ended && link("Go to a wait that it ended", ended),
    owner && link("Go to that block", owner.block.items.find((each) => each.kind === "stuck") ?? owner.block.items[0]),
    frame?.text && listing(frame.line, [frame.text.trim()]),
  ].filter(Boolean);
}

function showSelected(item, overlapping) {
  const hint = quiet("Click anything on the timeline, or use the arrow keys there.");
  byId("selected").replaceChildren(...(item ? details(item) : [hint]));
  byId("selected").scrollTop = 0;

  const option = (each, index) => {
    const [title] = phrases[each.kind](each);
    const wave = each.wave === undefined ? "" : ` (wave ${each.wave})`;
    return element("option", {selected: each === item}, `${index + 1} of ${overlapping.length} here: ${title}${wave}`);
  };
  const choice = byId("overlapping");
  choice.replaceChildren(...overlapping.map(option));
  choice.hidden = overlapping.length < 2;
  choice.onchange = () => select(overlapping[choice.selectedIndex], overlapping);
}

function sideParts(finding, side, index) {
  const {party, frames: [frame, ...callers]} = side;
  const isShown = finding.sides.slice(0, index).some(({frames: [other]}) =>
                                                       other?.file === frame?.file && other?.line === frame?.line);
  return [
    element("div", {className: "line"}, element("span", {className: "badge"}, sideLabel(finding, index)),
            element("b", {}, side.action), side.item ? closeUpLink(party, [side.item]) : party,
            frame && element("span", {className: "quiet push", title: frame.file}, fileName(frame))),
    side.source && !isShown && listing(side.source.first, side.source.lines, frame.line),
    ...callers.filter((caller) => caller.function !== "operator()")
      .map((caller) => quiet(`called from ${fileName(caller)}`, caller.file)),
  ];
}

function findingCard(finding) {
  const launch = run.launches.find((each) => each.id === finding.launch);
  const items = itemsOfFinding(finding);
  const repeats = finding.count > 1 && `${number(finding.count - 1)} more like it`;
  const card =
    element("article", {className: "card"},
            element("h3", {}, element("span", {className: finding.severity}, `${finding.severity}: ${finding.kind}: `),
                    finding.message),
            launch ? action(`in ${shortName(finding.kernel)}, launch ${launch.id}`,
                            () => (items.length > 0 ? goTo(items[0], items) : showLaunch(launch))) :
                     quiet(finding.kernel && `in ${finding.kernel}`),
            element("p", {}, [finding.cause, repeats].filter(Boolean).join("; ")),
            ...finding.sides.flatMap((side, index) => sideParts(finding, side, index)));
  card.style.setProperty("--level", `var(--${finding.severity})`);
  return card;
}

function showHang(launch) {
  const wait = hangOrigin(launch);
  byId("hang").replaceChildren(...(wait ? [closeUpLink(`Block ${nameOf(wait.block)}`, [wait]), hangReason(wait)] : []));
}

const listLength = 10;

function showList(id, title, launch, entries) {
  const among = launch.blocks.length < launch.started ? "of the blocks shown" : "in this launch";
  byId(id).replaceChildren(element("h2", {}, `${title} ${among}`), element("div", {className: "card"}, ...entries));
  byId(id).hidden = entries.length === 0;
}

/** How long a wait took and who ended it, as text and a link. */
function waitOutcome(wait) {
  if (wait.kind === "stuck") return [element("span", {className: "error"}, "never ends")];
  const store = wait.by && `block ${blockName(wait.block.launch, wait.by.block)}'s store`;
  return [
    counted(lengthOf(wait), "step"), store && ", until ", wait.cause ? closeUpLink(store, [wait.cause, wait]) : store
  ];
}

function showWaits(launch) {
  const length = (wait) => (wait.kind === "stuck" ? launch.end : 0) + lengthOf(wait);
  const isOrigin = (wait) => wait === hangOrigin(launch);
  const longest =
    launch.waits.toSorted((a, b) => isOrigin(b) - isOrigin(a) || length(b) - length(a)).slice(0, listLength);
  showList("waits", "Longest waits", launch,
           longest.map((wait) => element("p", {}, waitLink(`block ${nameOf(wait.block)}, wave ${wait.wave}`, wait),
                                         ` for ${awaited(wait)}: `, ...waitOutcome(wait))));
}

function lookBackEntry(lookBack, index) {
  const waits = waitsOf(lookBack).sort((a, b) => lengthOf(b) - lengthOf(a));
  const summary = [
    closeUpLink(`tile ${lookBack.tile} (block ${nameOf(lookBack.block)}, wave ${lookBack.wave})`, [lookBack]),
    `: ${counted(lookBack.depth, "tile")} back, ${counted(waits.length, "wait")}`
  ];
  if (waits.length === 0) return element("p", {}, ...summary);
  return element(
    "details", {open: index === 0 && waits.length <= listLength}, element("summary", {}, ...summary),
    ...waits.map((wait) => element("p", {}, waitLink(`waits for ${awaited(wait)}`, wait), ": ", ...waitOutcome(wait))));
}

function showLookBacks(launch) {
  const finished = launch.blocks.flatMap((block) => block.items.filter((item) => item.depth !== undefined));
  const furthest = finished.sort((a, b) => b.depth - a.depth || lengthOf(b) - lengthOf(a)).slice(0, listLength);
  showList("look-backs", "Furthest look-backs", launch, furthest.map(lookBackEntry));
}

const legend = {
  run: "runs",
  held: "at a barrier",
  barrier: "barrier",
  wait: "polls",
  arrow: "store that ends a wait",
  stuck: "never ends",
  store: "store",
  update: "atomic update",
  fence: "fence",
  stale: "stale load",
  claim: "tile claimed",
  aggregate: "aggregate",
  prefix: "prefix",
  "look-back": "look-back",
  cut: "not recorded",
};

/** Only the kinds that the launch has. */
function showLegend(launch) {
  const samples = new Map(launch.blocks.flatMap((block) => block.items).map((item) => [item.kind, item]));
  samples.set("arrow", launch.waits.find((wait) => wait.cause));
  byId("legend").replaceChildren(
    ...Object.entries(legend).filter(([kind]) => samples.get(kind)).map(([kind, label]) => {
      const swatch = element("canvas");
      const pen = sizeCanvas(swatch, 24, 18);
      const [left, right] = samples.get(kind).from === samples.get(kind).to ? [12, 12] : [1, 23];
      if (kind === "arrow")
        paintArrow(pen, {x: 0, y: 4}, {x: 24, y: 13});
      else
        painters[kind](pen, {left, right, y: kind === "look-back" ? 2 : 9, height: 18});
      return element("li", {}, swatch, label);
    }));
}

function showTooltip([item, ...beneath], {clientX, clientY}) {
  const tooltip = byId("tooltip");
  tooltip.hidden = !item;
  if (!item) return;
  tooltip.replaceChildren(
    ...details(item), quiet(beneath.length > 0 && `${number(beneath.length)} more here: each click selects the next.`));
  Object.assign(tooltip.style, {left: 0, top: 0});
  const {offsetWidth: width, offsetHeight: height} = tooltip;
  tooltip.style.left = `${Math.max(Math.min(clientX + 14, innerWidth - width - 8), 0)}px`;
  tooltip.style.top = `${clientY + 16 + height > innerHeight ? clientY - height - 12 : clientY + 16}px`;
}
