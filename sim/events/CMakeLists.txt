target_sources(lanewise_sim PRIVATE
  call_site.cpp
  finding.cpp
  unwinding.cpp)
