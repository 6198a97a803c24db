# Puts gaps between a program's __shared__ and __device__ variables, as lanewise-hipcc does. Without them, an overrun
# that lands in another variable goes unseen.
function(lanewise_add_red_zones program)
  add_custom_command(TARGET ${program} PRE_LINK
    COMMAND lanewise::red-zones "$<TARGET_OBJECTS:${program}>" COMMAND_EXPAND_LISTS VERBATIM)
endfunction()
