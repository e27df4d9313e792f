#include "probes.h"

#include <array>
#include <charconv>
#include <osgDB/StreamOperator>
#include <sstream>
#include <utility>

namespace osgserial::adapter {
namespace {

class Recorder final : public osgDB::OutputIterator {
public:
    explicit Recorder(bool isBinary) : isBinary_(isBinary) {}

    bool isBinary() const override { return isBinary_; }
    void writeBool(bool value) override { writeString(value ? "TRUE" : "FALSE"); }
    void writeChar(char value) override { writeNumber(static_cast<signed char>(value)); }
    void writeUChar(unsigned char value) override { writeNumber(value); }
    void writeShort(short value) override { writeNumber(value); }
    void writeUShort(unsigned short value) override { writeNumber(value); }
    void writeInt(int value) override { writeNumber(value); }
    void writeUInt(unsigned value) override { writeNumber(value); }
    void writeLong(long value) override { writeNumber(static_cast<int>(value)); }
    void writeULong(unsigned long value) override { writeNumber(static_cast<unsigned>(value)); }
    void writeInt64(GLint64 value) override { writeNumber(value); }
    void writeUInt64(GLuint64 value) override { writeNumber(value); }
    void writeFloat(float value) override { writeNumber(value); }
    void writeDouble(double value) override { writeNumber(value); }
    void writeGLenum(const osgDB::ObjectGLenum& value) override { writeNumber(value.get()); }
    void writeString(const std::string& text) override { lines.back().push_back(text); }
    void writeWrappedString(const std::string& text) override { writeString(text); }
    void writeCharArray(const char* text, unsigned size) override { writeString({text, size}); }
    void writeMark(const osgDB::ObjectMark& mark) override { writeString(mark._name); }
    void writeProperty(const osgDB::ObjectProperty& /*label*/) override {}
    void writeBase(std::ios_base& (* /*base*/)(std::ios_base&)) override {}
    void writeStream(std::ostream& (* /*endLine*/)(std::ostream&)) override {
        if (!isBinary_) lines.emplace_back();
    }

    std::vector<Tokens> lines{1};

private:
    void writeNumber(auto value) {
        std::array<char, 32> digits{};
        writeString({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr});
    }

    bool isBinary_;
};

/// Text that has every field, with one word for its value. It has no numbers, so a setter never gets a made-up one.
class WordSource final : public osgDB::InputIterator {
public:
    struct NumberWanted {};

    explicit WordSource(std::string word) : word_(std::move(word)) { setStream(&nothing_); }

    bool isBinary() const override { return false; }
    bool matchString(const std::string& /*name*/) override { return true; }
    void readString(std::string& text) override { text = word_; }
    void readWrappedString(std::string& text) override { text = word_; }
    void readBase(std::ios_base& (* /*base*/)(std::ios_base&)) override { changedBase = true; }
    void readStream(std::istream& (* /*manipulator*/)(std::istream&)) override {}
    void readProperty(osgDB::ObjectProperty& /*label*/) override {}
    void readMark(osgDB::ObjectMark& /*mark*/) override {}
    void readBool(bool& /*value*/) override { throw NumberWanted(); }
    void readChar(char& /*value*/) override { throw NumberWanted(); }
    void readSChar(signed char& /*value*/) override { throw NumberWanted(); }
    void readUChar(unsigned char& /*value*/) override { throw NumberWanted(); }
    void readShort(short& /*value*/) override { throw NumberWanted(); }
    void readUShort(unsigned short& /*value*/) override { throw NumberWanted(); }
    void readInt(int& /*value*/) override { throw NumberWanted(); }
    void readUInt(unsigned& /*value*/) override { throw NumberWanted(); }
    void readLong(long& /*value*/) override { throw NumberWanted(); }
    void readULong(unsigned long& /*value*/) override { throw NumberWanted(); }
    void readFloat(float& /*value*/) override { throw NumberWanted(); }
    void readDouble(double& /*value*/) override { throw NumberWanted(); }
    void readGLenum(osgDB::ObjectGLenum& /*value*/) override { throw NumberWanted(); }
    void readCharArray(char* /*bytes*/, unsigned /*size*/) override { throw NumberWanted(); }

    bool changedBase = false;

private:
    std::string word_;
    std::istringstream nothing_;
};

std::vector<Tokens> record(osgDB::BaseSerializer& serializer, const osg::Object& object, bool asBinary) {
    const osg::ref_ptr<Recorder> recorder = new Recorder(asBinary);
    osgDB::OutputStream stream(nullptr);
    stream.setOutputIterator(recorder.get());
    serializer.write(stream, object);
    return std::move(recorder->lines);
}

void feed(osgDB::BaseSerializer& serializer, osg::Object& object, WordSource& source) try {
    osgDB::InputStream stream(nullptr);
    stream.setInputIterator(&source);
    serializer.read(stream, object);
} catch (const WordSource::NumberWanted&) {
}

}  // namespace

Tokens valueOf(osgDB::BaseSerializer& serializer, const osg::Object& object) {
    return record(serializer, object, true).front();
}

std::vector<Tokens> textOf(osgDB::BaseSerializer& serializer, const osg::Object& object) {
    return record(serializer, object, false);
}

void assignWord(osgDB::BaseSerializer& serializer, osg::Object& object, const std::string& word) {
    const osg::ref_ptr<WordSource> source = new WordSource(word);
    feed(serializer, object, *source);
}

bool isHexadecimal(osgDB::BaseSerializer& serializer, osg::Object& object) {
    const osg::ref_ptr<WordSource> source = new WordSource("");
    feed(serializer, object, *source);
    return source->changedBase;
}

}  // namespace osgserial::adapter
