#pragma once

// Finding the ends of tokens. Most of a text file is indentation, so this looks at 16 bytes at once where it can.

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <bit>

namespace osgserial::white_space {

constexpr bool contains(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

template <bool wantsSpace>
[[gnu::always_inline]] inline const char* findFirst(const char* at, const char* end) {
#ifdef __SSE2__
    for (; end - at >= 16; at += 16) {
        const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
        const __m128i controls = _mm_and_si128(_mm_cmpgt_epi8(bytes, _mm_set1_epi8('\t' - 1)),
                                               _mm_cmplt_epi8(bytes, _mm_set1_epi8('\r' + 1)));
        const auto spaces =
            static_cast<unsigned>(_mm_movemask_epi8(_mm_or_si128(controls, _mm_cmpeq_epi8(bytes, _mm_set1_epi8(' ')))));
        if (const unsigned wanted = wantsSpace ? spaces : spaces ^ 0xFFFFU) return at + std::countr_zero(wanted);
    }
#endif
    while (at != end && contains(*at) != wantsSpace) ++at;
    return at;
}

/// The first white space, or `end`.
inline const char* find(const char* at, const char* end) { return findFirst<true>(at, end); }

/// The first other character, or `end`.
inline const char* skip(const char* at, const char* end) {
    if (end - at > 1 && at[0] > ' ') return at;
    if (end - at > 1 && at[0] == ' ' && at[1] > ' ') return at + 1;
    return findFirst<false>(at, end);
}

}  // namespace osgserial::white_space
