# Reads the metadata and the kernel descriptors in AMD assembly. Fails if a kernel spills registers,
# keeps anything else in private memory, or asks for the dispatch packet, as one does whose variables were moved to LDS.

/^    \.name:/ { kernels++; sub(/^ *\.name: */, ""); name = $0 }
/^    \.vgpr_count:/ && $2 > most { most = $2 }
/^\t?\.amdhsa_kernel / { sub(/^[^ ]* /, ""); name = $0 }
/^    \.(sgpr_spill_count|vgpr_spill_count|private_segment_fixed_size):|\.amdhsa_user_sgpr_dispatch_ptr / {
  counts++
  if ($2 != 0) { faults++; print target ": " $1, $2, "in", name }
}

END {
  if (kernels == 0 || counts != 4 * kernels) { print target ": the listing does not describe each kernel"; exit 1 }
  if (faults > 0) exit 1
  print target ": no spills, private memory or dispatch packet in " kernels " kernels, and at most " most " VGPRs"
}
