find_program(LANEWISE_CLANG clang++-19 DOC "The compiler for --sanitize address and for fuzzing")

add_subdirectory(rewrite)
