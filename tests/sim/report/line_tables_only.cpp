// clang builds this at -g1. Nothing is inlined into these functions, so its debug information describes none of them.

void note_caller();

namespace app {
namespace {

template <class T>
void templated(T /*item*/) {
  note_caller();
}

}  // namespace
}  // namespace app

extern "C" void call_from_each_kind_of_function() {
  note_caller();
  app::templated(&note_caller);
  [] { note_caller(); }();
}
