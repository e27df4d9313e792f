#pragma once

#include <tiny_gltf.h>

#include <string>
#include <vector>

namespace osgserial::gltf {

/// Throws Error.
std::string jsonOf(const tinygltf::Model& file, bool isIndented);

/// One of a glTF's long lists, which is turned into JSON a batch at a time. tinygltf takes kilobytes to hold an entry,
/// and as much again to write it.
template <class T>
class JsonList {
public:
    JsonList(std::vector<T> tinygltf::Model::*list, bool isIndented) : list_(list), isIndented_(isIndented) {}

    /// Returns its position.
    int add(T entry) {
        constexpr std::size_t batchSize = 256;
        if ((batch_.*list_).size() == batchSize) writeBatch();
        (batch_.*list_).push_back(std::move(entry));
        return count_++;
    }

    T& last() { return (batch_.*list_).back(); }

    /// As a member of the file's top object, with a comma after it. Empty if the list is.
    std::string finish(const std::string& name) {
        if (count_ == 0) return {};
        writeBatch();
        return (isIndented_ ? "\n  \"" + name + "\": [" : '"' + name + "\":[") + text_ +
               (isIndented_ ? "\n  ]," : "],");
    }

private:
    void writeBatch() {
        const std::string file = jsonOf(batch_, isIndented_);  // The list is its only array.
        const std::size_t start = file.find('[') + 1, end = file.rfind('}', file.rfind(']')) + 1;
        text_ += (text_.empty() ? "" : ",") + file.substr(start, end - start);
        (batch_.*list_).clear();
    }

    std::vector<T> tinygltf::Model::*list_;
    bool isIndented_;
    tinygltf::Model batch_;
    std::string text_;
    int count_ = 0;
};

}  // namespace osgserial::gltf
