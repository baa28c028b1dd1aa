/* What C has no portable words for. Each has a plain form for other compilers. */
#ifndef THREETWOFIVE_BITS_H
#define THREETWOFIVE_BITS_H

#include <stdint.h>

/* Neighbouring counts are added in fields of 2, 4 and 8 bits, and the product sums the bytes. */
static inline int ttf_count(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

/* `same` if the two are equal, else `otherwise`, with no branch to mispredict. */
static inline uint64_t ttf_if_equal(uint64_t one, uint64_t two, uint64_t same, uint64_t otherwise) {
#if defined(__GNUC__) && defined(__x86_64__)
    __asm__("cmpq %1, %2; cmoveq %3, %0"
            : "+r"(otherwise) : "rm"(one), "r"(two), "rm"(same) : "cc");
    return otherwise;
#else
    return one == two ? same : otherwise;
#endif
}

/* The place of the lowest and the highest set bit. There must be one. */
#ifdef __GNUC__
static inline int ttf_lowest(uint64_t bits) { return __builtin_ctzll(bits); }
static inline int ttf_highest(uint64_t bits) { return 63 - __builtin_clzll(bits); }
#define ttf_prefetch(address) __builtin_prefetch(address)
/* The search's inline functions are written for their constant arguments to fold away. */
#undef CYTHON_INLINE
#define CYTHON_INLINE inline __attribute__((always_inline))
#else
static inline int ttf_lowest(uint64_t bits) { return ttf_count((bits & (0 - bits)) - 1); }
static inline int ttf_highest(uint64_t bits) {
    int place = 0;
    while (bits >>= 1) place++;
    return place;
}
#define ttf_prefetch(address) ((void)(address))
#endif

#endif
