// What the page says of each item. All of it is put into the page as text, never as markup.

const number = (value) => value.toLocaleString("en-US");
const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;
const fileName = (frame) => frame.file.split("/").pop() + (frame.line ? `:${frame.line}` : "");
const awaited = (wait) => (wait.tile === undefined ? wait.word : `tile ${wait.tile}`);
const others = (mark) => (mark.count > 1 ? `${counted(mark.count - 1, "more like it", "more like it")} in this step.` : "");

function whoIs(item) {
  return [`block ${item.block.index}`, item.wave !== undefined && `wave ${item.wave}`,
          item.thread !== undefined && `thread ${item.thread}`].filter(Boolean).join(", ");
}

function whenIs(item) {
  const step = (time) => number(Math.floor(time) - item.block.launch.begin);
  const last = Math.max(item.from, item.to - 0.5);
  return step(last) === step(item.from) ? `step ${step(last)}` : `steps ${step(item.from)} to ${step(last)}`;
}

function howItEnded(wait) {
  if (wait.outcome === "abandoned") return "It went on without seeing a change.";
  if (!wait.by) return "The store that ended it is not known.";
  const frame = run.sites[wait.by.site];
  return `Ended by block ${wait.by.block}, wave ${wait.by.wave}${frame ? ` at ${fileName(frame)}` : ""}.`;
}

function whyStuck(wait) {
  if (wait.tile === undefined) return `It is still ${wait.value} after ${counted(wait.polls, "poll")}.`;
  const owner = wait.block.launch.blocks.find((block) => block.tile === wait.tile);
  return owner ? `Block ${owner.index} has that tile.` : "No block shown has that tile.";
}

const tileStates = { claim: "is empty", aggregate: "shows its aggregate", prefix: "shows its prefix" };

/** For each kind, a title and then sentences. */
const phrases = {
  block: ({ block }) => [`Block ${block.index} is resident`, block.stopped && "The launch ended before it did."],
  run: () => ["Runs"],
  held: () => ["Waits at a barrier"],
  barrier: () => ["Barrier", "Every thread has arrived."],
  cut: () => ["Not recorded", "There was no room for the rest of this block's details."],
  tile: (item) => [`Tile ${item.tile} ${tileStates[item.state]}`],
  claim: (item) => [`Claims tile ${item.tile}`],
  aggregate: (item) => [`Publishes the aggregate of tile ${item.tile}`],
  prefix: (item) => [`Publishes the prefix of tile ${item.tile}`],
  "look-back": (item) => [`Tile ${item.tile} looks back`, item.end === undefined ? "No end was recorded."
    : `It finds a prefix ${counted(item.depth, "tile")} back, in ${counted(item.windows, "window")}.`],
  store: (item) => [`Stores ${item.value} to ${item.word}`, others(item)],
  update: (item) => [`Atomically changes ${item.word} to ${item.value}`, others(item)],
  signal: () => ["Makes the store that ends a wait"],
  fence: () => ["Fence"],
  stale: (item) => [`Stale load of ${item.word}`, `It misses ${counted(item.age, "newer store")}.`, others(item)],
  wait: (item) => [`Waits for ${awaited(item)}`,
    `${counted(item.polls, "poll")} in vain${item.word ? ` saw ${item.value}` : ""}.`, howItEnded(item)],
  stuck: (item) => [`Still waits for ${awaited(item)}`, whyStuck(item)],
  finding: (item) => [`${item.label}: ${item.side.action} in ${item.finding.kind}`,
    "The wave's last visit to that line before the finding."],
};

/** The library's kernels are templates of a dozen arguments. */
const shortName = (kernel) => kernel.replace(/^lanewise::detail::(\w+)<.*>$/, "lanewise::$1");

function launchTitle(launch) {
  const flag = launch.findings.length > 0 ? `[${counted(launch.findings.length, "finding")}] ` : "";
  return `${flag}Launch ${launch.id}: ${shortName(launch.kernel)}`;
}

function launchFacts(launch) {
  const frame = run.sites[launch.site];
  return [`${counted(launch.grid, "block")} of ${counted(launch.threads, "thread")}`,
          counted(launch.end - launch.begin, "step"), counted(launch.waits.length, "wait") + " shown",
          frame && `launched at ${fileName(frame)}`].filter(Boolean).join(" · ");
}

function omissions(launch) {
  const cut = launch?.blocks.filter((block) => block.cut !== undefined).length;
  const { launches, findings } = run.left_out;
  return [
    !run.ended && "The process had not ended when this page was written, or was killed: nothing was recorded.",
    run.ended && !launch && "The run launched no kernel.",
    launch?.started < launch?.grid && `${counted(launch.grid - launch.started, "block")} never started.`,
    launch?.blocks.length < launch?.started &&
      `To bound its size, the page leaves out ${counted(launch.started - launch.blocks.length, "block")} of this launch.`,
    cut > 0 && `The later details of ${counted(cut, "block")} are left out (hatched).`,
    launches > 0 && `It leaves out ${counted(launches, "launch", "launches")} from the middle of the run.`,
    findings > 0 && `It leaves out the last ${counted(findings, "finding")}.`,
  ].filter(Boolean).join(" ");
}
