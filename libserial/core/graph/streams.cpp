#include <osgserial/core/input_stream.h>
#include <osgserial/core/output_stream.h>

#include <limits>

namespace osgserial {

std::size_t InputStream::readCount() {
    std::uint32_t count = 0;
    read(count);
    requireRoom(NumberType::UInt8, count);
    return count;
}

void InputStream::requireRoom(NumberType type, std::size_t count) const {
    if (count <= iterator_.roomFor(type)) return;
    iterator_.fail(ErrorCode::Truncated,
                   "the rest of the file is too short for the " + std::to_string(count) +
                       " values announced here; the count is wrong, or the file is cut or damaged");
}

std::string InputStream::describeOrphan(std::string_view kind, std::uint32_t id) {
    return std::string(kind) + " " + std::to_string(id) +
           " is used here, but not defined before; if its block was deleted or moved, put its content here";
}

void InputStream::read(Matrix& matrix) {
    block([&] { iterator_.readNumbers(NumberType::Double, matrix.rows.data(), 16); });
}

void InputStream::readListedNumbers(NumberType type, void* elements, std::size_t count, std::size_t numbersEach) {
    try {
        iterator_.readNumbers(type, elements, count * numbersEach);
    } catch (const Error&) {
        expectElement(count);
        throw;
    }
}

void InputStream::readObjects(std::size_t count, const ObjectTaker& take) {
    for (std::size_t i = 0; i < count; ++i) readNextObject(count, take);
}

void InputStream::readNextObject(std::size_t count, const ObjectTaker& take) {
    expectElement(count);
    Ref<Object> object = readObject();
    if (!std::exchange(objectWasDropped_, false)) take(std::move(object));
}

void OutputStream::writeObjects(std::size_t count, const ObjectSource& objectAt) {
    for (std::size_t i = 0; i < count; ++i) writeObject(objectAt(i));
}

void OutputStream::writeCount(std::size_t count) {
    if (count > std::numeric_limits<std::uint32_t>::max()) {
        throw Error(ErrorCode::Unsupported, "the format cannot count " + std::to_string(count) + " elements");
    }
    write(static_cast<std::uint32_t>(count));
}

void OutputStream::write(const Matrix& matrix) {
    block([&] { iterator_.writeNumbers(NumberType::Double, matrix.rows.data(), 16, 4); });
}

}  // namespace osgserial
