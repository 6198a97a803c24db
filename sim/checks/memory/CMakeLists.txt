target_sources(lanewise_sim PRIVATE
  alignment.cpp bounds.cpp layouts.cpp lifetime.cpp padding.cpp pointers.cpp unseen_writes.cpp unwritten.cpp written_bytes.cpp)
