#pragma once

#include <osgserial/assets/legacy_statements.h>
#include <osgserial/core/image.h>
#include <osgserial/core/wrapper.h>
#include <osgserial/scene/array.h>

#include <optional>

#include "value.h"

namespace osgserial::legacy {

/// What a class says about itself, in one function for both directions.
///
/// Writing calls that function once. Reading calls it again and again until the object's block ends, and each call
/// below takes its statement only if that is next in the file, so statements may come in any order. A last call, with
/// isEnding(), completes the object. Each call says whether it read or wrote anything.
///
/// Writing never changes an object. It lists as lost every changed member that no call was given.
class Fields {
public:
    using Test = bool (*)(const Object&);

    /// A function that lives as long as the call that it is an argument of.
    class Body {
    public:
        template <class Function>
        Body(const Function& function)
            : function_(&function), call_([](const void* callee) { (*static_cast<const Function*>(callee))(); }) {}
        void operator()() const { call_(function_); }

    private:
        const void* function_;
        void (*call_)(const void*);
    };

    virtual ~Fields() = default;

    bool isReading() const { return isReading_; }
    bool isEnding() const { return isEnding_; }
    /// Whether the object has all its values. A check goes here, so that nothing is written that cannot be read.
    bool isComplete() const { return !isReading_ || isEnding_; }

    /// `key value...`. The key may be empty.
    virtual bool line(std::string_view key, Values values) = 0;
    /// `key head... { statements }`.
    virtual bool block(std::string_view key, Values head, Body statements) = 0;
    /// `key head... { numbers }`.
    virtual bool numbers(std::string_view key, Values head, const NumberList& list) = 0;
    /// `key head... Type count { numbers }`, or `key head... Use id`.
    virtual bool array(std::string_view key, Values head, Ref<Array>& elements) = 0;
    /// `key head... "file name"`.
    virtual bool imageFile(std::string_view key, Values head, Ref<Image>& image) = 0;

    bool field(std::string_view key, const Value& value) { return line(key, {value}); }
    /// Always read, but written only if `isNeeded`.
    bool fieldIf(bool isNeeded, std::string_view key, const Value& value) {
        return wants(isNeeded) && field(key, value);
    }
    /// A spelling that is read but not written.
    bool oldField(std::string_view key, const Value& value) { return fieldIf(false, key, value); }
    bool wants(bool isNeeded) const { return isReading_ || isNeeded; }

    bool matrix(std::string_view key, Matrix& value, Values head = {}, Value::Style style = Value::Style::Plain);
    /// `key head... { 1 0 ... }`.
    bool flags(std::string_view key, Values head, std::vector<bool>& values);

    /// `label Class { ... }` or `label Use id`, of a class that the member can hold.
    template <class T>
    bool object(Ref<T>& member, std::string_view label = {}) {
        holds(member);
        Ref<Object> any = member;
        if (!anyObject(label, any, &detail::isInstance<T>)) return false;
        if (isReading_) member = std::static_pointer_cast<T>(any);
        return true;
    }

    /// Repeats `bool statement(T&)`: for each item, or while the file has one more.
    template <class T, class Statement>
    void each(std::vector<T>& items, const Statement& statement) {
        holds(items);
        if (!isReading_) return static_cast<void>(std::for_each(items.begin(), items.end(), statement));
        for (T item{}; statement(item); item = T{}) items.push_back(std::move(item));
    }

    /// A run of objects, after `countKey count` if there is such a key.
    template <class T>
    void objects(std::vector<Ref<T>>& members, std::string_view countKey = {}) {
        if (!countKey.empty() && wants(!members.empty())) {
            std::size_t count = 0;
            for (std::size_t i = 0; !isReading_ && i < members.size(); ++i)
                count += canWrite(members[i].get(), &detail::isInstance<T>) ? 1U : 0U;
            field(countKey, countOf(count));
        }
        each(members, [&](Ref<T>& member) { return object(member); });
    }

    /// For a member that a statement spells by way of another value: reading stores that value.
    template <class Member, class From>
    void set(Member& member, From&& value) {
        if (isReading_) member = std::forward<From>(value);
        holds(member);
    }

    /// These members are not lost: what was written implies them, or a reader makes them anew.
    template <class... Members>
    void holds(const Members&... members) {
        if (!isReading_) (markHeld(&members), ...);
    }

    // These do nothing when writing.

    /// Passes over `key value`, which says nothing that a scene needs.
    virtual void skip(std::string_view /*key*/) {}
    /// Keeps a statement that the scene has no member for in the object's remnant, from where .osg output restores it.
    virtual bool setAside(std::string_view /*key*/, Values /*values*/) { return false; }
    /// The content of the file that `key name` names.
    virtual std::optional<std::string> textFile(std::string_view /*key*/) { return std::nullopt; }
    /// The scene does without `what`, which has just been read. See Document::omission.
    virtual void omit(const std::string& /*what*/) {}
    /// Asks for memory that is out of proportion to the file's text. Throws beyond the limit.
    virtual void claim(std::uint64_t /*bytes*/) {}
    /// Whether `from` is the target, or refers to it by any way.
    virtual bool leadsTo(const Ref<Object>& /*from*/, const Object& /*target*/) { return false; }
    /// Fills in these fields of the object's wrapper, as a text file that leaves them out does.
    virtual void derive(Object& /*object*/, std::initializer_list<std::string_view> /*fieldNames*/) {}
    /// The scene has something that later file versions have no place for.
    virtual void limitFileVersion(int /*version*/) {}

    virtual void warn(const std::string& message) = 0;
    /// Adds to the summary of what the format cannot hold. It does nothing when reading.
    virtual void lose(std::string_view /*kind*/, std::size_t /*count*/ = 1) {}

    [[noreturn]] virtual void fail(const std::string& message) const = 0;

protected:
    explicit Fields(bool isReading) : isReading_(isReading) {}
    void setEnding(bool isEnding) { isEnding_ = isEnding; }

private:
    virtual bool anyObject(std::string_view label, Ref<Object>& member, Test fits) = 0;
    virtual bool canWrite(const Object* /*object*/, Test /*fits*/) const { return false; }
    virtual void markHeld(const void* /*member*/) {}

    bool isReading_;
    bool isEnding_ = false;
};

/// The element at that position, which reading adds if the list is shorter.
template <class T>
T& slotAt(Fields& io, std::vector<T>& list, std::size_t position) {
    if (position >= list.size()) {
        io.claim((position + 1 - list.size()) * sizeof(T));
        list.resize(position + 1);
    }
    return list[position];
}

}  // namespace osgserial::legacy
