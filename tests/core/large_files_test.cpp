// What is done only for speed gives what the plain way gives.

#include <osgserial/core/output_buffer.h>
#include <osgserial/core/text.h>
#include <osgserial/scene/array.h>
#include <osgserial/scene/user_data.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <random>

#include "support/scenes.h"

namespace osgserial::test {
namespace {

constexpr std::size_t enoughForThreads = 200'000;

/// Every magnitude, and more of those near 1, with short spellings and long.
template <class T>
std::vector<T> assortedNumbers(std::size_t count) {
    std::mt19937_64 random(7);
    std::vector<T> numbers;
    while (numbers.size() < count) {
        const std::uint64_t bits = random();
        T anything{};
        std::memcpy(&anything, &bits, sizeof anything);
        const auto digits = static_cast<std::int64_t>(bits) >> random() % 64;
        if constexpr (std::is_integral_v<T>) {
            numbers.insert(numbers.end(), {anything, static_cast<T>(digits)});
        } else if (std::isfinite(anything)) {
            const double power = std::pow(10.0, static_cast<double>(random() % 20));
            numbers.insert(numbers.end(), {anything, static_cast<T>(static_cast<double>(digits) / power),
                                           std::nextafter(static_cast<T>(100 / power * 1e4), T{}), -T{}});
        }
    }
    return numbers;
}

template <class T>
bool sameBits(const std::vector<T>& left, const std::vector<T>& right) {
    return left.size() == right.size() && std::memcmp(left.data(), right.data(), left.size() * sizeof(T)) == 0;
}

std::string floatArrayOf(const std::vector<std::string>& tokens) {
    return textFile("osg::FloatArray { UniqueID 1 vector " + std::to_string(tokens.size()) + " {\n" +
                    join(tokens, "\n") + " } }");
}

template <class T>
void checkSpellings() {
    const std::vector<T> numbers = assortedNumbers<T>(20'000);
    const std::string text = save(documentOf(make<ArrayOf<T>>(numbers)), "osgt");
    const std::vector<std::string_view> tokens = split(std::string_view(text).substr(text.rfind('{') + 1), " \n}");
    REQUIRE(tokens.size() == numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        char plain[64];
        const std::string_view expected(plain, std::to_chars(plain, std::end(plain), numbers[i]).ptr);
        if (tokens[i] != expected) FAIL(std::string(tokens[i]) << " should be " << std::string(expected));
    }
    CHECK(sameBits(as<ArrayOf<T>>(parse(text).root)->elements, numbers));
}

TEST_CASE("numbers are spelled as the standard library spells them and read back bit for bit") {
    checkSpellings<float>();
    checkSpellings<double>();
    checkSpellings<std::int32_t>();
    checkSpellings<std::uint32_t>();
    checkSpellings<std::int16_t>();
    checkSpellings<std::uint8_t>();
}

TEST_CASE("a decimal that is nearly halfway between two floats is rounded once") {
    std::mt19937 random(3);
    std::vector<std::string> tokens{"16777217", "16777219", "8388608.5", "8388609.5", "1.", "-0.0", "00.5"};
    while (tokens.size() < 20'000) {
        const float low =
            std::ldexp(static_cast<float>(random() >> 8 | 1U << 23), -23 + static_cast<int>(random() % 3));
        const double halfway = (double{low} + std::nextafter(low, INFINITY)) / 2;
        char token[32];
        tokens.emplace_back(token, std::to_chars(token, std::end(token), halfway, std::chars_format::fixed, 14).ptr);
    }
    std::vector<float> expected(tokens.size());
    for (std::size_t i = 0; i < tokens.size(); ++i)
        std::from_chars(tokens[i].data(), tokens[i].data() + tokens[i].size(), expected[i]);
    CHECK(sameBits(as<FloatArray>(parse(floatArrayOf(tokens)).root)->elements, expected));
}

TEST_CASE("a large file is the same on any number of threads") {
    const std::string format = EACH_ENCODING;
    const auto container = make<DefaultUserDataContainer>();
    std::vector<float> odd = assortedNumbers<float>(enoughForThreads);
    odd[odd.size() / 2] = NAN;
    container->userObjects = {make<DoubleArray>(assortedNumbers<double>(enoughForThreads)), make<FloatArray>(odd),
                              make<UIntArray>(assortedNumbers<std::uint32_t>(enoughForThreads))};
    for (int i = 0; i < 3000; ++i)
        container->userObjects.push_back(make<FloatArray>(std::vector(odd.begin(), odd.begin() + 200)));
    const Document document = documentOf(container);

    const std::string alone = save(document, format, {.threads = 1});
    REQUIRE(alone.size() > 4 * OutputBuffer::capacity);
    for (const unsigned threads : {2U, 5U}) {
        CHECK((save(document, format, {.threads = threads}) == alone));
        CHECK((save(parse(alone, {.threads = threads}), format, {.threads = 1}) == alone));
    }
}

TEST_CASE("damage in a long array is reported at its line on any number of threads") {
    const unsigned threads = GENERATE(1U, 3U);
    std::vector<std::string> tokens(enoughForThreads, "0.125");
    const std::string whole = floatArrayOf(tokens);
    const auto firstLine = static_cast<std::uint64_t>(std::ranges::count(whole, '\n')) - tokens.size() + 2 -
                           (whole.ends_with('\n') ? 1 : 0);
    tokens[150'000] = "0.12x";
    const Error damaged = errorOf([&] { parse(floatArrayOf(tokens), {.threads = threads}); });
    CHECK(contains(damaged.what(), "expected a number, found \"0.12x\""));
    CHECK(damaged.diagnostic().position.value == firstLine + 150'000);

    std::string surplus = whole;
    surplus.insert(surplus.find("0.125"), "1 2 3 ");
    CHECK(contains(errorOf([&] { parse(surplus, {.threads = threads}); }).what(), "but the list holds more"));
}

/// Takes so many bytes, and then fails like a full disk.
class SmallDisk final : public ByteSink {
public:
    std::uint64_t size() const override { return size_; }
    void append(ByteView bytes) override {
        size_ += bytes.size();
        if (size_ > 2 * OutputBuffer::capacity) throw Error(ErrorCode::Io, "the disk is full");
    }
    void overwrite(std::uint64_t /*offset*/, ByteView /*bytes*/) override {}

private:
    std::uint64_t size_ = 0;
};

TEST_CASE("a failure of the thread that writes reaches the caller") {
    SmallDisk disk;
    OutputBuffer buffer(disk);
    buffer.allowThreads(2);
    const Error error = errorOf([&] {
        for (int i = 0; i < 7; ++i) buffer.append(std::string(OutputBuffer::capacity / 2, 'x'));
        buffer.flush();
    });
    CHECK(contains(error.what(), "the disk is full"));
}

TEST_CASE("bytes can be replaced on both sides of what has been handed to the sink") {
    MemorySink sink;
    OutputBuffer buffer(sink);
    buffer.allowThreads(GENERATE(1U, 2U));
    std::string expected(OutputBuffer::capacity + 10, '.');
    for (const char c : expected) buffer.append(c);
    for (const std::size_t offset : {std::size_t{5}, OutputBuffer::capacity - 2, OutputBuffer::capacity + 4}) {
        buffer.overwrite(offset, "size");
        expected.replace(offset, 4, "size");
    }
    buffer.flush();
    CHECK((asText(sink.bytes) == expected));
}

}  // namespace
}  // namespace osgserial::test
