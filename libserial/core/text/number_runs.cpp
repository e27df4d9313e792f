#include <osgserial/core/number_runs.h>

#include <fast_float/fast_float.h>
#include <osgserial/platform/worker_pool.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "plain_decimals.h"
#include "white_space.h"

namespace osgserial {
namespace {

// A piece is about a millisecond's work, and fits in a core's cache.
constexpr std::size_t numbersPerPiece = std::size_t{1} << 15;
constexpr std::size_t bytesPerPiece = std::size_t{1} << 18;
constexpr std::size_t fewestForThreads = 4 * numbersPerPiece;
constexpr unsigned mostThreads = 8;  // More would wait for the thread that collects the pieces.

/// Returns the end of the number, or `first` if it has one of the rare spellings, or none.
template <class T>
[[gnu::noinline]] const char* parseDecimal(const char* first, const char* last, T& value) {
    if constexpr (std::is_floating_point_v<T>) {
        const auto parsed = fast_float::from_chars(first, last, value);
        if (parsed.ec != std::errc{}) return first;
        const bool mayBeNan = value == 0 && parsed.ptr[-1] == '9';  // 0e999
        return mayBeNan ? first : parsed.ptr;
    } else {
        const auto parsed = std::from_chars(first, last, value);
        const char* digits = *first == '-' ? first + 1 : first;
        return parsed.ec != std::errc{} || (*digits == '0' && parsed.ptr - digits > 1) ? first : parsed.ptr;
    }
}

template <class T>
[[gnu::flatten]] std::size_t takeInSequence(std::string_view& text, T* numbers, std::size_t count) {
    const char* at = text.data();
    const char* const end = at + text.size();
    std::size_t taken = 0;
    for (; taken < count; ++taken) {
        const char* const first = white_space::skip(at, end);
        if (first == end) break;
        const auto endsToken = [&](const char* last) { return last == end || white_space::contains(*last); };
        const char* last = end - first > plain_decimals::reach ? plain_decimals::parse(first, numbers[taken]) : first;
        if (!endsToken(last)) last = parseDecimal(first, end, numbers[taken]);
        if (!endsToken(last)) break;
        at = last;
    }
    text = {at, end};
    return taken;
}

/// Where the run ends is not known, so pieces are parsed ahead and dropped if they lie beyond it. The piece in which
/// it ends may be left for takeInSequence().
template <class T>
std::size_t takeInParallel(std::string_view& text, T* numbers, std::size_t count, unsigned threads) {
    struct Piece {
        std::unique_ptr<T[]> numbers;
        std::size_t count = 0;
        std::string_view rest;
    };
    constexpr std::size_t mostPerPiece = bytesPerPiece / 2 + 1;
    const std::string_view whole = text;
    const char* const end = whole.data() + whole.size();
    const auto startOf = [&](std::size_t piece) {
        return white_space::find(whole.data() + std::min(piece * bytesPerPiece, whole.size()), end);
    };

    const auto parse = [&](std::size_t index, Piece& piece) {
        piece.rest = {index == 0 ? whole.data() : startOf(index), startOf(index + 1)};
        if (!piece.numbers) piece.numbers = std::make_unique_for_overwrite<T[]>(mostPerPiece);
        piece.count = takeInSequence(piece.rest, piece.numbers.get(), mostPerPiece);
    };
    std::size_t taken = 0;
    const auto keep = [&](const Piece& piece) {
        if (piece.count > count - taken) return false;
        std::copy_n(piece.numbers.get(), piece.count, numbers + taken);
        taken += piece.count;
        if (piece.count > 0) text = {piece.rest.data(), end};
        return taken < count && std::ranges::all_of(piece.rest, white_space::contains);
    };
    fillInParallelUseInOrder<Piece>(whole.size() / bytesPerPiece + 1, threads, parse, keep);
    return taken;
}

std::size_t roomPerNumber(const NumberRows& rows) {
    return maxNumberLength + std::max<std::size_t>(rows.rowSeparator.size(), 1);
}

/// Formats the numbers from `first` to `last`, each with what goes before it, and returns the end.
template <class T>
[[gnu::flatten]] char* formatPart(char* out, const NumberRows& rows, std::size_t first, std::size_t last) {
    const auto* const numbers = static_cast<const T*>(rows.numbers);
    const std::size_t rowLength = rows.rowLength;
    std::size_t column = first == 0 ? 0 : (first - 1) % rowLength + 1;
    for (std::size_t i = first; i < last; ++i, ++column) {
        if (column == rowLength) {
            out = std::ranges::copy(rows.rowSeparator, out).out;
            column = 0;
        } else if (column > 0) {
            *out++ = ' ';
        }
        out = plain_decimals::format(out, numbers[i]);
    }
    return out;
}

char* formatPart(char* out, const NumberRows& rows, std::size_t first, std::size_t last) {
    return withNumberType(rows.type, [&]<class T>(T) { return formatPart<T>(out, rows, first, last); });
}

void appendInParallel(OutputBuffer& out, const NumberRows& rows, unsigned threads) {
    struct Piece {
        std::unique_ptr<char[]> storage;
        std::string_view text;
    };
    const auto format = [&](std::size_t index, Piece& piece) {
        if (!piece.storage)
            piece.storage = std::make_unique_for_overwrite<char[]>(numbersPerPiece * roomPerNumber(rows));
        const std::size_t first = index * numbersPerPiece;
        char* const start = piece.storage.get();
        piece.text = {start, formatPart(start, rows, first, std::min(first + numbersPerPiece, rows.count))};
    };
    fillInParallelUseInOrder<Piece>((rows.count - 1) / numbersPerPiece + 1, threads, format, [&](const Piece& piece) {
        out.append(piece.text);
        return true;
    });
}

}  // namespace

std::size_t takePlainNumbers(std::string_view& text, NumberType type, void* numbers, std::size_t count,
                             unsigned threads) {
    return withNumberType(type, [&]<class T>(T) {
        T* const typed = static_cast<T*>(numbers);
        const bool isShared = threads > 1 && count >= fewestForThreads;
        const std::size_t taken = isShared ? takeInParallel(text, typed, count, std::min(threads, mostThreads)) : 0;
        return taken + takeInSequence(text, typed + taken, count - taken);
    });
}

void appendNumberRows(OutputBuffer& out, const NumberRows& rows, unsigned threads) {
    if (threads > 1 && rows.count >= fewestForThreads)
        return appendInParallel(out, rows, std::min(threads, mostThreads));
    constexpr std::size_t step = 16;
    for (std::size_t first = 0; first < rows.count; first += step) {
        out.commit(
            formatPart(out.reserve(step * roomPerNumber(rows)), rows, first, std::min(first + step, rows.count)));
    }
}

}  // namespace osgserial
