# Prints a line for each kernel in AMD assembly: its memory instructions and waits, without their registers.

/^\t(global_|buffer_|ds_|s_waitcnt)/ {
  if (/^\tds_/) uses_lds = 1
  # Before an access to LDS, this waits only for the kernel's arguments.
  if ($2 == "lgkmcnt(0)" && !uses_lds) next
  line = line " " $1
  for (field = 2; field <= NF; field++) if ($field ~ /^sc[01]$|cnt/) line = line " " $field
  line = line ";"
}

/^\ts_endpgm/ { print "// ->" line; line = ""; uses_lds = 0 }
