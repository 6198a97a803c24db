// clang builds this at -g1. Nothing is inlined into these functions, so its debug information describes none of them.

void note_caller();

namespace app {
namespace {

template <class T>
void templated(T /*item*/) {
  note_caller();
}

struct key {
  void operator>(key /*other*/) const { note_caller(); }
  template <class T>
  void operator<<(T /*item*/) const {
    note_caller();
  }
  explicit operator int() const { return note_caller(), 0; }
};

}  // namespace
}  // namespace app

extern "C" void call_from_each_kind_of_function() {
  note_caller();
  app::templated(&note_caller);
  [] { note_caller(); }();
  app::key{} > app::key{};
  app::key{} << static_cast<int>(app::key{});
}
