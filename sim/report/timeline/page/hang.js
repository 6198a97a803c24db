// Works out which block a wait that never ended is for, and so where a hang begins.

/** The bytes from one block's word to the next block's, if the words that one line polls are evenly spaced. */
function strideOf(wait) {
  const alike = wait.block.launch.waits.filter((other) => other.kind === "stuck" && other.site === wait.site &&
                                                 other.block !== wait.block);
  const strides = new Set(alike.map((other) => (other.offset - wait.offset) / (other.block.index - wait.block.index)));
  const [stride] = strides;
  return strides.size === 1 && Number.isInteger(stride) && stride > 0 ? stride : undefined;
}

/** Nobody made the store, so for a word this is a guess: that it lies in an array with an element for each block. */
function ownerIndex(wait) {
  const {blocks} = wait.block.launch;
  if (wait.tile !== undefined) {
    const tilesAreIndices = blocks.every((block) => (block.tile ?? block.index) === block.index);
    return tilesAreIndices ? wait.tile : blocks.find((block) => block.tile === wait.tile)?.index;
  }
  if (wait.offset === undefined) return undefined;
  const stride = strideOf(wait);
  if (stride) return Math.floor(wait.offset / stride);
  return wait.offset > 0 ? Math.floor(wait.offset / wait.size) : undefined;  // At 0 it is most likely a lone flag.
}

const neverStarted = (launch, index) => launch.never_started.some(([from, to]) => from <= index && index < to);

/** The block that should have ended a stuck wait, and what became of it. */
function ownerOf(wait) {
  const {launch} = wait.block;
  const index = ownerIndex(wait);
  const block = launch.byIndex.get(index);
  if (neverStarted(launch, index)) return {index, fate: "unstarted", block: launch.unstarted};
  return block && block !== wait.block ? {index, fate: block.stopped ? "stopped" : "ended", block} : undefined;
}

function findHangOrigin(launch) {
  if (!launch.findings.some((finding) => finding.kind === "no-progress")) return undefined;
  const stuck = launch.waits.filter((wait) => wait.kind === "stuck").map((wait) => ({wait, owner: ownerOf(wait)}));
  const distance = ({wait, owner}) => Math.abs(wait.block.index - owner.index);
  for (const fate of ["unstarted", "ended"]) {
    const [nearest] = stuck.filter(({owner}) => owner?.fate === fate).sort((a, b) => distance(a) - distance(b));
    if (nearest) return nearest.wait;
  }
  // No other block can end a wait on shared memory.
  const inGlobalMemory = stuck.map(({wait}) => wait).filter((wait) => wait.offset !== undefined);
  return inGlobalMemory.find(({block}) => neverStarted(launch, block.index - 1)) ??
    inGlobalMemory.find(({block}) => neverStarted(launch, block.index + 1));
}

const hangOrigins = new Map(run.launches.map((launch) => [launch, findHangOrigin(launch)]));

/** In a launch that hung, the wait at the head of the chain: the one for a block that will not run. */
const hangOrigin = (launch) => hangOrigins.get(launch);
