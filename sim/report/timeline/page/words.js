// What the page says of each item. All of it is put into the page as text, never as markup.

const number = (value) => value.toLocaleString("en-US");
const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;
const fileName = (frame) => frame.file.split("/").pop() + (frame.line ? `:${frame.line}` : "");
const awaited = (wait) => (wait.tile === undefined ? wait.word : `tile ${wait.tile}`);
const others = (mark) =>
  (mark.count > 1 ? `${counted(mark.count - 1, "more like it", "more like it")} in this step.` : "");

const isLine = ([, rows, layers]) => rows === 1 && layers === 1;

/** As reports name it: by one number, or by (x, y, z) in a shape of several dimensions. */
function indexName(index, shape) {
  const [columns, rows] = shape;
  if (isLine(shape)) return `${index}`;
  return `(${index % columns}, ${Math.floor(index / columns) % rows}, ${Math.floor(index / columns / rows)})`;
}

const blockName = (launch, index) => indexName(index, launch.grid_shape);
const nameOf = (block) => blockName(block.launch, block.index);
const sized = (shape, noun) => (isLine(shape) ? counted(shape[0], noun) : `(${shape.join(", ")}) ${noun}s`);

function whoIs(item) {
  if (item.block.isUnstarted) return "";
  return [
    `block ${nameOf(item.block)}`, item.wave !== undefined && `wave ${item.wave}`,
    item.thread !== undefined && `thread ${indexName(item.thread, item.block.launch.block_shape)}`
  ].filter(Boolean)
    .join(", ");
}

function whenIs(item) {
  if (item.block.isUnstarted) return "";
  const step = (time) => number(Math.floor(time) - item.block.launch.begin);
  const last = Math.max(item.from, item.to - 0.5);
  return step(last) === step(item.from) ? `step ${step(last)}` : `steps ${step(item.from)} to ${step(last)}`;
}

function howItEnded(wait) {
  if (wait.outcome === "abandoned") return "It went on without seeing a change.";
  if (!wait.by) return "The store that ended it is not known.";
  const frame = run.sites[wait.by.site];
  return `Ended by block ${blockName(wait.block.launch, wait.by.block)}, wave ${wait.by.wave}${
    frame ? ` at ${fileName(frame)}` : ""}.`;
}

const fates = {
  unstarted: "never started",
  ended: "has ended",
  stopped: "did not finish either"
};

function whyStuck(wait) {
  const owner = ownerOf(wait);
  const whose = owner && `block ${blockName(wait.block.launch, owner.index)}, which ${fates[owner.fate]}`;
  if (wait.tile !== undefined) return owner ? `That tile belongs to ${whose}.` : "No block shown has that tile.";
  return `It is still ${wait.value} after ${counted(wait.polls, "poll")}.` +
    (owner ? ` Going by its place in its array, it belongs to ${whose}.` : "");
}

/** What follows the block's name in the sentence that explains a hang. */
function hangReason(wait) {
  const {launch} = wait.block;
  const owner = ownerOf(wait);
  if (owner && owner.fate !== "stopped")
    return ` ${wait.tile === undefined ? "seems to wait" : "waits"} for block ${
      blockName(launch, owner.index)}, which ${fates[owner.fate]}.`;
  return ` waits for ${awaited(wait)}. No running block changes that, and ${
    counted(launch.grid - launch.started, "block")} never started.`;
}

const laterWord = (item) => item.isLaterWord && "The tile's state has several words, and this store is of a later one.";

function unstartedBlocks(launch) {
  const named = 3;
  const name = (index) => blockName(launch, index);
  const range = ([from, to]) => (to - from > 1 ? `${name(from)} to ${name(to - 1)}` : name(from));
  const ranges = launch.never_started.slice(0, named).map(range);
  return `${counted(launch.grid - launch.started, "block")}: ${ranges.join(", ")}${
    launch.never_started.length > named ? ", …" : ""}`;
}

const tileStates = {
  claim: "is empty",
  aggregate: "shows its aggregate",
  prefix: "shows its prefix"
};

/** For each kind, a title and then sentences. */
const phrases = {
  block: ({block}) => [`Block ${nameOf(block)} is resident`, block.stopped && "The launch ended before it did."],
  unstarted:
    ({block}) => ["Never started", `${unstartedBlocks(block.launch)}.`, "The launch ended before their turn came."],
  run: () => ["Runs"],
  held: () => ["Waits at a barrier"],
  barrier: () => ["Barrier", "Every thread has arrived."],
  cut: () => ["Not recorded", "There was no room for the rest of this block's details."],
  tile: (item) => [`Tile ${item.tile} ${tileStates[item.state]}`],
  claim: (item) => [`Claims tile ${item.tile}`],
  aggregate: (item) => [`Publishes the aggregate of tile ${item.tile}`, laterWord(item)],
  prefix: (item) => [`Publishes the prefix of tile ${item.tile}`, laterWord(item)],
  "look-back":
    (item) => [`Tile ${item.tile} looks back`,
               item.end === undefined ?
                 "No end was recorded." :
                 `It finds a prefix ${counted(item.depth, "tile")} back, in ${counted(item.windows, "window")}.`],
  store:
    (item) => [item.word ? `Stores ${item.value} to ${item.word}` : "Makes the store that ends a wait", others(item)],
  update: (item) => [`Atomically changes ${item.word} to ${item.value}`, others(item)],
  fence: () => ["Fence"],
  stale: (item) => [`Stale load of ${item.word}`, `It misses ${counted(item.age, "newer store")}.`, others(item)],
  wait: (item) => [`Waits for ${awaited(item)}`,
                   `${counted(item.polls, "poll")} ${item.word ? `saw ${item.value}` : "found it empty"}.`,
                   howItEnded(item)],
  stuck: (item) => [`Still waits for ${awaited(item)}`, whyStuck(item)],
  finding: (item) => [`${item.label}: ${item.side.action} in ${item.finding.kind}`,
                      "The wave's last visit to that line before the finding."],
};

/** The library's kernels are templates of a dozen arguments. */
const shortName = (kernel) => kernel.replace(/^lanewise::detail::(\w+)<.*>$/, "lanewise::$1");

function launchTitle(launch) {
  const flag = launch.findings.length > 0 ? `[${counted(launch.findings.length, "finding")}] ` : "";
  return `${flag}Launch ${launch.id} (${sized(launch.grid_shape, "block")} × ${sized(launch.block_shape, "thread")}): ${
    shortName(launch.kernel)}`;
}

function launchFacts(launch) {
  const frame = run.sites[launch.site];
  return [
    `${sized(launch.grid_shape, "block")} of ${sized(launch.block_shape, "thread")}`,
    counted(launch.end - launch.begin, "step"), counted(launch.waits.length, "wait") + " shown",
    frame && `launched at ${fileName(frame)}`
  ].filter(Boolean)
    .join(" · ");
}

function omissions(launch) {
  const cut = launch?.blocks.filter((block) => block.cut !== undefined).length;
  const {launches, findings} = run.left_out;
  return [
    !run.ended && "The process had not ended when this page was written, or was killed: nothing was recorded.",
    run.ended && !launch && "The run launched no kernel.",
    launch?.unstarted && !hangOrigin(launch) && `${counted(launch.grid - launch.started, "block")} never started.`,
    launch?.blocks.length < launch?.started &&
      `To bound its size, the page leaves out ${
        counted(launch.started - launch.blocks.length, "block")} of this launch.`,
    cut > 0 && `The later details of ${counted(cut, "block")} are left out (hatched).`,
    launches > 0 && `The page leaves out ${counted(launches, "launch", "launches")} from the middle of the run.`,
    findings > 0 && `The page leaves out the last ${counted(findings, "finding")}.`,
  ].filter(Boolean)
    .join(" ");
}
