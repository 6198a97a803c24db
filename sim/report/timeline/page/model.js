// Turns the run's data into items. Each has a kind, a block, a span of time [from, to] and perhaps a wave.

const run = JSON.parse(document.getElementById("data").textContent);

const point = (time) => ({from: time + 0.5, to: time + 0.5});
const lengthOf = (item) => item.to - item.from;

const lineOf = (site) => `${run.sites[site]?.file}:${run.sites[site]?.line}`;

function waveItems(block, runs, wave) {
  const barriers = block.marks.filter((mark) => mark.kind === "barrier");
  const items = runs.map(([from, to]) => ({kind: "run", wave, from, to}));
  let next = 0;
  for (const barrier of barriers) {
    while (next < runs.length && runs[next][0] < barrier.time) ++next;
    const goesOn = next > 0 && next < runs.length;
    if (goesOn && runs[next - 1][1] < barrier.time)
      items.push({kind: "held", wave, from: runs[next - 1][1], to: barrier.time + 0.5, site: barrier.site});
  }
  return items;
}

function markItem(mark) {
  if (mark.kind !== "look-back") return {...mark, ...point(mark.time)};
  return {...mark, from: mark.time, to: mark.end === undefined ? undefined : mark.end + 1};
}

/** A tile's state lasts from the first mark that says so until the next state, or the block's end. */
function tileItems(block) {
  const firsts = new Map();
  for (const mark of block.marks) {
    const key = `${mark.kind} ${mark.tile}`;
    if (["claim", "aggregate", "prefix"].includes(mark.kind) && !firsts.has(key)) firsts.set(key, mark);
  }
  return [...firsts.values()].map((mark, index, all) => ({
                                    kind: "tile",
                                    state: mark.kind,
                                    tile: mark.tile,
                                    site: mark.site,
                                    from: mark.time + 0.5,
                                    to: index + 1 < all.length ? all[index + 1].time + 0.5 : block.end,
                                  }));
}

function blockItems(block) {
  // The atomic that takes a ticket is shown as the claim.
  const claims = new Set(block.marks.filter((mark) => mark.kind === "claim").map((mark) => lineOf(mark.site)));
  const isTicket = (mark) => mark.kind === "update" && claims.has(lineOf(mark.site));
  const waitItem = (wait) => ({
    ...wait,
    kind: wait.outcome === "unfinished" ? "stuck" : "wait",
    from: wait.begin + 0.5,
    to: wait.end + 0.5,
  });
  return [
    {kind: "block", from: block.begin, to: block.end},
    ...block.waves.flatMap((runs, wave) => waveItems(block, runs, wave)),
    ...tileItems(block),
    ...block.marks.filter((mark) => !isTicket(mark)).map(markItem),
    ...block.waits.map(waitItem),
    ...(block.cut === undefined ? [] : [{kind: "cut", from: block.cut, to: block.end}]),
  ].map((item) => ({...item, to: item.to ?? block.cut ?? block.end, block}));
}

const sideLabel = (finding, side) => `${run.findings.indexOf(finding) + 1}${String.fromCharCode(97 + side)}`;

/** The item for the very store that ended a wait, if its block was kept. It is made if no mark stands for it. */
function storeThatEnded(wait) {
  const block = wait.by && wait.block.launch.byIndex.get(wait.by.block);
  if (!block) return undefined;
  const {wave, time, site} = wait.by;
  const stores =
    block.items.filter((item) => item.wave === wave && ["store", "update", "aggregate", "prefix"].includes(item.kind));
  const exact =
    stores.find((item) => item.time === time && item.site === site) ?? stores.find((item) => item.time === time);
  if (exact) return exact;
  // All the words of a tile's state share the mark of the first, which can be many steps earlier.
  const first = stores.findLast((item) => !item.isLaterWord && item.time < time && item.tile !== undefined &&
                                  item.tile === wait.tile);
  const isKnown = first && !(block.cut <= time);
  const made = {
    block,
    wave,
    time,
    site,
    ...point(time),
    ...(isKnown ? {kind: first.kind, tile: first.tile, isLaterWord: true} : {kind: "store"})
  };
  block.items.push(made);
  return made;
}

/** The blocks that never started share a row, which stands in for one more block. */
function unstartedRow(launch) {
  const block = {launch, isUnstarted: true, waves: []};
  block.items = [{kind: "unstarted", block, from: launch.begin, to: launch.end}];
  return block;
}

const waitsOf = (lookBack) => lookBack.block.items.filter((item) => item.outcome && item.wave === lookBack.wave &&
                                                            item.begin >= lookBack.time && item.from <= lookBack.to);

function prepareLaunch(launch) {
  launch.byIndex = new Map(launch.blocks.map((block) => [block.index, block]));
  launch.findings = run.findings.filter((finding) => finding.launch === launch.id);
  launch.unstarted = launch.started < launch.grid ? unstartedRow(launch) : undefined;
  for (const block of launch.blocks) {
    block.launch = launch;
    block.items = blockItems(block);
    block.tile = block.marks.find((mark) => mark.tile !== undefined)?.tile;
  }
  for (const finding of launch.findings) {
    finding.sides.forEach((side, index) => {
      const block = side.at && launch.byIndex.get(side.at.block);
      if (!block) return;
      side.item = {
        kind: "finding",
        block,
        wave: side.at.wave,
        site: side.at.site,
        ...point(side.at.time),
        finding,
        side,
        label: sideLabel(finding, index)
      };
      block.items.push(side.item);
    });
  }
  launch.waits = launch.blocks.flatMap((block) => block.items.filter((item) => item.outcome));
  for (const wait of launch.waits) wait.cause = storeThatEnded(wait);
  for (const block of launch.blocks) block.items.sort((a, b) => a.from - b.from);
}

run.launches.forEach(prepareLaunch);
