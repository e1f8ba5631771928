#pragma once

#include <initializer_list>
#include <string>

namespace kernport {

/// Links an ELF object into a shared one, with lld in this process. `options` follow the object on its command line.
std::string link_shared_object(const std::string& object, std::initializer_list<const char*> options);

}  // namespace kernport
