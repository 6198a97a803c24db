# Makes lanewise::cub bring the back end that the project's language or packages call for. lanewise_simulate links its own.
function(_lanewise_give_cub_a_backend target)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(CUDA IN_LIST languages)
    set(backend lanewise::cuda)
  else()
    set(backend "$<IF:$<TARGET_EXISTS:hip::device>,lanewise::hip,$<TARGET_NAME_IF_EXISTS:lanewise::sim>>")
  endif()
  set(link "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:LANEWISE_NO_HOOKS>>>:${backend}>")
  # An installed tree chooses anew for each project.
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES "$<BUILD_INTERFACE:${link}>")
endfunction()
