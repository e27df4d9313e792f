#pragma once

#include <filesystem>

/// Flies over an encrypted world that is larger than its budget, while the pager's workers read. Throws if it goes
/// wrong.
void checkPager(const std::filesystem::path& folder);
