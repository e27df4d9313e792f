#pragma once

#include <atomic>

// A FileFormat that is named and recognised by the library, while its code is in a module loaded on first use:
//
//     registry.add(std::make_shared<ModuleFormat>(ModuleFormat::Facts{.name = "obj", ...}));  // in the library
//     OSGSERIAL_MODULE(osgserial::FormatModule, ObjModule)                                    // in the module

#include <osgserial/core/format.h>
#include <osgserial/core/module.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// The two calls of a FileFormat. `format` is its name, since one module can serve several.
class FormatModule {
public:
    virtual ~FormatModule() = default;

    virtual Document read(std::string_view format, ByteView file, const Registry& registry,
                          const ReadOptions& options) const = 0;
    virtual void write(std::string_view format, const Document& document, Destination& destination,
                       const Registry& registry, const WriteOptions& options) const = 0;
};

class ModuleFormat final : public FileFormat {
public:
    struct Facts {
        std::string_view name;
        std::string_view description;
        std::string_view module;
        bool (*recognises)(ByteView file) = nullptr;
        bool isBinary = false;
        Traits traits = {};
        std::span<const std::string_view> extensions = {};  ///< Empty: just the name.
    };

    explicit ModuleFormat(const Facts& facts) : facts_(facts) {}

    std::string_view name() const override { return facts_.name; }
    std::string_view description() const override { return facts_.description; }
    std::span<const std::string_view> extensions() const override {
        return facts_.extensions.empty() ? std::span(&facts_.name, 1) : facts_.extensions;
    }
    bool isBinary() const override { return facts_.isBinary; }
    bool recognises(ByteView file) const override { return facts_.recognises(file); }
    Traits traits() const override { return facts_.traits; }

    Document read(ByteView file, const Registry& registry, const ReadOptions& options) const override {
        return code().read(name(), file, registry, options);
    }
    void write(const Document& document, Destination& destination, const Registry& registry,
               const WriteOptions& options) const override {
        code().write(name(), document, destination, registry, options);
    }

private:
    const FormatModule& code() const {
        if (code_ == nullptr) code_ = &loadModule<FormatModule>(facts_.module, facts_.description);
        return *code_;
    }

    Facts facts_;
    mutable std::atomic<const FormatModule*> code_ = nullptr;
};

}  // namespace osgserial
#pragma GCC visibility pop
