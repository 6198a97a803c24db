# shellcheck shell=bash
# What .ci/run and ci/nightly share. Source it at the root of the checkout.

# Moves to a fresh copy of the checkout, which has the same path whichever checkout it came from. An object file names
# its folder in its debug information, from which findings get their source lines, and in the place of gcov's counts. So
# only with one path can a cached object be both found and right.
enter_fresh_copy() {
  local cache checkout
  cache=$(ci/run-support/cache-folder)
  checkout=$(pwd -P)
  if [[ $cache/ == "$checkout"/* || $checkout/ == "$cache"/* ]]; then
    echo "The checkout and the cache, $cache, must lie apart; set LANEWISE_CI_CACHE" >&2
    return 2
  fi
  export LANEWISE_CI_CACHE=$cache
  exec 9>"$cache/lock" # Stages close it, so that a stray process cannot hold up the next run.
  flock --nonblock 9 || { echo "Waiting for another run that uses $cache"; flock 9; }

  rm -rf "$cache/checkout"
  mkdir -p "$cache/checkout/build"
  tar --create --anchored --exclude=./build --exclude=./.git --exclude=./lanewise-corpus . |
    tar --extract --directory "$cache/checkout"
  cd "$cache/checkout" || return
  echo "Working on a copy in $PWD"
  use_compiler_cache "$cache/ccache"
}

# use_compiler_cache FOLDER
use_compiler_cache() {
  unset "${!CCACHE_@}"
  export CCACHE_DIR=$1 CCACHE_CONFIGPATH=/dev/null CCACHE_MAXSIZE=5G CCACHE_COMMENTS=1
  export CMAKE_CXX_COMPILER_LAUNCHER=$PWD/ci/run-support/cached-compiler
  # The first two allow precompiled headers. The others trust a file that is only a second old, as nobody edits the copy.
  export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
  # ccache checks the headers that a file included last time, and would miss a new one that hides one of them. It runs the
  # preprocessor again if this variable changes, which C++ does not read.
  OBJC_INCLUDE_PATH=$({ find . -type f | sort; dpkg-query --show || true; } | sha256sum | cut -c -32)
  export OBJC_INCLUDE_PATH
  ccache --zero-stats >/dev/null
}

# with_cached_compilers COMMAND...: for scripts that call compilers themselves.
with_cached_compilers() { PATH=/usr/lib/ccache:$PATH "$@"; }

times_file=$(mktemp)

# stage COMMAND...: runs it, notes how long it took, and returns its status.
stage() {
  local name=${*/#with_cached_compilers/} status=0
  name=${name# }
  local TIMEFORMAT=$'%0R\t%0U\t%0S\t'${name//%/%%}
  echo "=== $name (at $((SECONDS / 60)) min $((SECONDS % 60)) s)"
  { time "$@" 2>&3 3>&- 9>&- || status=$?; } 3>&2 2>>"$times_file"
  ((status == 0)) || echo "=== $name failed with status $status"
  return "$status"
}

print_times() {
  echo '=== Times by stage, in minutes and seconds'
  awk -F '\t' -v total="$SECONDS" '
    function row(wall, cpu, name) { printf "%5d:%02d %5d:%02d  %s\n", wall / 60, wall % 60, cpu / 60, cpu % 60, name }
    BEGIN { printf "%8s %8s\n", "elapsed", "CPU" }
    { row($1, $2 + $3, $4); all += $2 + $3 }
    END { row(total, all, "in all") }' "$times_file"
  rm -f "$times_file"
  [[ -z ${OBJC_INCLUDE_PATH-} ]] || ccache --show-stats
}
