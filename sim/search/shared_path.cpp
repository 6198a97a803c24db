#include "search/shared_path.hpp"

#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>

#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace lanewise::sim::detail {

std::shared_ptr<search_path> create_shared_path(const std::string& file, const search_options& chosen) {
  std::ofstream(file).close();
  std::filesystem::resize_file(file, sizeof(search_path));
  const std::shared_ptr<search_path> path = open_shared_path(file);
  std::construct_at(path.get(), chosen);
  return path;
}

std::shared_ptr<search_path> open_shared_path(const std::string& file) {
  namespace ipc = boost::interprocess;
  std::error_code absent;
  if (std::filesystem::file_size(file, absent) != sizeof(search_path))
    throw std::invalid_argument(file + " is not a search by this version of lanewise-run; build the program again");
  const auto region =
      std::make_shared<ipc::mapped_region>(ipc::file_mapping(file.c_str(), ipc::read_write), ipc::read_write);
  return {region, static_cast<search_path*>(region->get_address())};
}

}  // namespace lanewise::sim::detail
