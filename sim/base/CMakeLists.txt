target_sources(lanewise_sim PRIVATE
  hook_presence.cpp)
