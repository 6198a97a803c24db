# Reads an AMD code object's notes, and fails if a kernel spills registers or keeps anything else in private memory.

/^    \.name:/ { kernels++; sub(/^ *\.name: */, ""); name = $0 }
/^    \.vgpr_count:/ && $2 > most { most = $2 }
/^    \.(sgpr_spill_count|vgpr_spill_count|private_segment_fixed_size):/ {
  counts++
  if ($2 != 0) { faults++; print target ": " $1, $2, "in", name }
}

END {
  if (kernels == 0 || counts != 3 * kernels) { print target ": the notes do not give each kernel's spills"; exit 1 }
  if (faults > 0) exit 1
  print target ": no spills, at most " most " VGPRs"
}
