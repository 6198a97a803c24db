// Starts the page, and keeps the chart and the panels on the same launch and the same selection.

const chart = new Chart(byId("chart"));

/** `overlapping` are the items that a click could have meant. */
function select(item, overlapping = []) {
  chart.selected = item;
  showSelected(item, overlapping);
  chart.update();
}

/** Selects an item and brings it into view. If `closeUp` lists items, it also zooms to those and opens their waves. */
function goTo(item, closeUp) {
  if (item.block.launch !== chart.launch) showLaunch(item.block.launch);
  if (closeUp) chart.closeUp(closeUp);
  chart.reveal(item);
  select(item);
  byId("chart").focus({preventScroll: true});
  byId("chart").scrollIntoView({block: "nearest"});
}

/** Where a finding is on the chart, with the place to look first. */
function itemsOfFinding(finding) {
  const origin =
    finding.kind === "no-progress" && hangOrigin(run.launches.find((launch) => launch.id === finding.launch));
  return origin ? [origin] : finding.sides.map((side) => side.item).filter(Boolean);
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
  showHang(launch);
  showLookBacks(launch);
  showWaits(launch);
  chart.show(launch, byId("waves").checked);
  const origin = hangOrigin(launch);
  if (origin) chart.reveal(origin);
  select(origin);
}

function recolour() {
  readColours();
  if (chart.launch) showLegend(chart.launch);
  chart.update();
}

function showHeader() {
  const count = (severity) => run.findings.filter((finding) => finding.severity === severity).length;
  const levels = ["error", "warning"].filter(count);
  const verdict =
    run.ended ? levels.map((level) => counted(count(level), level)).join(", ") || "no findings" : "incomplete run";
  const passed = run.ended && byId("failure").textContent === "";
  Object.assign(byId("verdict"), {textContent: verdict, className: levels[0] ?? (passed ? "passed" : "")});
  document.title = `lanewise: ${verdict}`;
  byId("setting").textContent = [
    `wave ${run.wave_size} (${run.target})`,
    `schedule ${run.schedule}`,
    counted(run.launches.length + run.left_out.launches, "launch", "launches"),
    !run.checks && "memory not checked",
  ].filter(Boolean).join(" · ");

  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  prefersDark.onchange = recolour;
  byId("theme").onclick = () => {
    const {style} = document.documentElement;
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
  const findings =
    ["error", "warning"].flatMap((level) => run.findings.filter((finding) => finding.severity === level));
  byId("findings").append(element("h2", {}, "Findings"), ...findings.map(findingCard));
  byId("findings").hidden = findings.length === 0;
  if (run.launches.length === 0) {
    document.querySelector(".timeline").replaceChildren(element("p", {className: "notice"}, omissions()));
    byId("selection").hidden = true;
    return;
  }
  byId("launch").append(...run.launches.map((launch) => element("option", {}, launchTitle(launch))));
  listenToPointer();
  listenToControls();
  showLaunch(run.launches.find((launch) => launch.id === findings[0]?.launch) ??
             run.launches.reduce((best, launch) => (launch.waits.length >= best.waits.length ? launch : best)));
  const [item] = findings.length > 0 ? itemsOfFinding(findings[0]) : [];
  if (item) chart.reveal(item);
  select(item);
}

start();
