#include <osgserial/core/compare.h>
#include <osgserial/core/remnant.h>

#include <deque>
#include <tuple>
#include <unordered_map>

#include "core/class_layout.h"
#include "core/field_recorder.h"

namespace osgserial {
namespace {

bool samePicture(const Image& left, const Image& right) {
    const auto file = [](const Image& image) {
        return std::tie(image.fileName, image.writeHint, image.storage, image.data);
    };
    const auto pixels = [](const Image& image) {
        return std::tie(image.origin, image.width, image.height, image.depth, image.internalTextureFormat,
                        image.pixelFormat, image.dataType, image.packing, image.allocationMode, image.mipmapOffsets);
    };
    return file(left) == file(right) && (left.storage != Image::Storage::Pixels || pixels(left) == pixels(right));
}

FieldRecord recordOf(const Remnant* remnant) {
    if (remnant == nullptr) return {};
    FieldRecord record{true, remnant->dialect, {}};
    for (const Remnant::Piece& piece : remnant->pieces) {
        record.values += '\0' + std::to_string(piece.content.size()) + '\0' + piece.content;
        record.objects.push_back(piece.object);
    }
    return record;
}

class Comparison {
public:
    Comparison(const Registry& registry, const FileHeader& header, std::size_t most)
        : layouts_(registry, header, nullptr, [](const LayoutVariant&) { return ClassLayouts::Variant::Either; }),
          recorder_(header, false),
          most_(most) {}

    std::vector<Difference> run(const Ref<Object>& left, const Ref<Object>& right) {
        pairs_.push_back({left, right, nullptr, {}, std::nullopt});
        for (std::size_t next = 0; next < pairs_.size() && differences_.size() < most_; ++next) compare(pairs_[next]);
        differences_.resize(std::min(differences_.size(), most_));
        return std::move(differences_);
    }

private:
    /// Two objects in the same place, and the way there.
    struct Pair {
        Ref<Object> left;
        Ref<Object> right;
        const Pair* parent;
        std::string_view field;
        std::optional<std::size_t> index;
    };

    static const Object* resolved(const Ref<Object>& object) {
        return object && object->provenance.standsFor ? object->provenance.standsFor.get() : object.get();
    }

    std::string classOf(const Object* object) {
        if (object == nullptr) return "NULL";
        const auto* unknown = dynamic_cast<const UnknownObject*>(object);
        return unknown != nullptr ? unknown->className : std::string(layouts_.of(*object).wrapper->name);
    }

    void report(const Pair& at, std::string_view field, std::string description) {
        std::string path = field.empty() ? "" : "/" + std::string(field);
        for (const Pair* pair = &at; pair != nullptr; pair = pair->parent) {
            path.insert(0, classOf(resolved(pair->left)));
            if (pair->parent == nullptr) break;
            const std::string index = pair->index ? "[" + std::to_string(*pair->index) + "]" : "";
            path.insert(0, "/" + std::string(pair->field) + index + "/");
        }
        differences_.push_back({std::move(path), std::move(description)});
    }

    void compare(const Pair& pair) {
        const Object* left = resolved(pair.left);
        const Object* right = resolved(pair.right);
        if (const std::string rightClass = classOf(right); classOf(left) != rightClass) {
            return report(pair, {}, "the other has " + rightClass + " here");
        }
        if (left == nullptr) return;

        const auto [leftEntry, leftIsNew] = partners_[0].try_emplace(left, right);
        const auto [rightEntry, rightIsNew] = partners_[1].try_emplace(right, left);
        if (leftEntry->second != right || rightEntry->second != left) report(pair, {}, "it is shared differently");
        if (!leftIsNew && !rightIsNew) return;

        if (dynamic_cast<const UnknownObject*>(left) == nullptr) compareFields(pair, *left, *right);
        compareRecords(pair, "(unknown content)", recordOf(left->provenance.remnant.get()),
                       recordOf(right->provenance.remnant.get()));
    }

    void compareFields(const Pair& pair, const Object& left, const Object& right) {
        const ClassLayout* layout = &layouts_.of(left);
        if (layout->isImage) {
            const auto& image = static_cast<const Image&>(left);
            if (!samePicture(image, static_cast<const Image&>(right))) report(pair, {}, "the pictures differ");
            if (image.storage != Image::Storage::Pixels) layout = &layouts_.ofImageRecord(*layout);
        }
        for (const auto* fields : {&layout->stored, &layout->displaced}) {
            for (const LayoutField& field : *fields) {
                compareRecords(pair, field->name, recorder_.recordOf(*field.serializer, left),
                               recorder_.recordOf(*field.serializer, right));
            }
        }
    }

    void compareRecords(const Pair& pair, std::string_view field, const FieldRecord& left, const FieldRecord& right) {
        if (left.isSet != right.isSet) return report(pair, field, "only one of the two has it");
        if (left.objects.size() != right.objects.size()) {
            return report(
                pair, field,
                std::to_string(left.objects.size()) + " objects against " + std::to_string(right.objects.size()));
        }
        if (left.values != right.values) report(pair, field, "the values differ");
        for (std::size_t i = 0; i < left.objects.size(); ++i) {
            const auto index = left.objects.size() > 1 ? std::optional(i) : std::nullopt;
            pairs_.push_back({left.objects[i], right.objects[i], &pair, field, index});
        }
    }

    ClassLayouts layouts_;
    FieldRecorder recorder_;
    std::size_t most_;
    std::deque<Pair> pairs_;
    std::unordered_map<const Object*, const Object*> partners_[2];
    std::vector<Difference> differences_;
};

}  // namespace

std::vector<Difference> compareDocuments(const Registry& registry, const Document& left, const Document& right,
                                         std::size_t most) {
    std::vector<Difference> differences = Comparison(registry, right.header, most).run(left.root, right.root);
    if (left.rest != right.rest && differences.size() < most) {
        differences.push_back({"(after the root)", "the content differs"});
    }
    return differences;
}

}  // namespace osgserial
