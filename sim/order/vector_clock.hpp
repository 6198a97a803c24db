#pragma once

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>

#include <array>
#include <cstdint>
#include <variant>

namespace lanewise::sim::detail::race {

using moment = std::uint32_t;

/// Clocks and access records both hold threads in rows, with one bit of a `row_mask` for each.
inline constexpr unsigned row_width = 16;
using row_mask = std::uint16_t;

constexpr row_mask column_of(unsigned index) { return static_cast<row_mask>(1U << index % row_width); }

/// A sparse vector clock: a persistent Patricia tree of rows. Copies and joins share every subtree that they do not
/// change, so a clock that extends another costs only the difference, however long the chain behind it.
class vector_clock {
 public:
  using row_key = std::uint64_t;

  vector_clock() = default;

  /// The clock that knows `columns` of one row up to, but not including, `until`.
  vector_clock(row_key key, row_mask columns, moment until);

  [[nodiscard]] bool empty() const { return !root_; }

  /// Those of `columns` whose moment `when` this clock does not know.
  [[nodiscard]] row_mask unknown(row_key key, row_mask columns, moment when) const;

  void join(const vector_clock& other) {
    if (other.root_ && other.root_ != root_) root_ = root_ ? merge(root_, other.root_) : other.root_;
  }

  /// How many searches and merges of nodes all clocks have made. Tests hold this in proportion to a program's work.
  static std::uint64_t steps_taken();

 private:
  struct node;
  using link = boost::intrusive_ptr<const node>;
  using row = std::array<moment, row_width>;
  using fork = std::array<link, 2>;

  struct node : boost::intrusive_ref_counter<node, boost::thread_unsafe_counter> {
    node(row_key key, const row& moments) : prefix{key}, content{moments} {}
    node(row_key shared_bits, row_key deciding_bit, fork children)
        : prefix{shared_bits}, bit{deciding_bit}, content{std::move(children)} {}

    row_key prefix;   ///< A row's key, or what the keys under a fork have in common above `bit`.
    row_key bit = 0;  ///< The bit of a key that chooses a fork's child.
    std::variant<row, fork> content;
  };

  static link merge(const link& a, const link& b);
  static link merge_peers(const link& a, const link& b);

  link root_;
};

}  // namespace lanewise::sim::detail::race
