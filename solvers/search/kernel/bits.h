/* Bit tricks. POPCNT and PEXT are inline assembly behind a run-time flag, each with a portable
   twin, so that one build runs on any x86-64 or Arm machine. */
#ifndef THREETWOFIVE_BITS_H
#define THREETWOFIVE_BITS_H

#include <stdint.h>

#if defined(__GNUC__) && defined(__x86_64__)
#define TTF_X86_ASSEMBLY 1
#include <cpuid.h>
#endif

static inline int ttf_has_fast_bits(void) {
#ifdef TTF_X86_ASSEMBLY
    unsigned eax, ebx, ecx, edx;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_POPCNT)) return 0;
    /* AMD before Zen 3 runs PEXT in microcode, slower than the portable twin. */
    unsigned family = (eax >> 8 & 15) + (eax >> 20 & 255);
    if (family >= 0x15 && family <= 0x18) return 0;
    return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & bit_BMI2);
#else
    return 0;
#endif
}

static inline int ttf_count(int fast, uint64_t bits) {
#ifdef TTF_X86_ASSEMBLY
    if (fast) {
        __asm__ volatile("popcntq %0, %0" : "+r"(bits) : : "cc");
        return (int)bits;
    }
#endif
    (void)fast;
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

/* The bits at the places that `mask` picks out, packed together at the low end. */
static inline uint64_t ttf_extract(int fast, uint64_t bits, uint64_t mask) {
    uint64_t packed = 0;
#ifdef TTF_X86_ASSEMBLY
    if (fast) {
        __asm__ volatile("pextq %2, %1, %0" : "=r"(packed) : "r"(bits), "r"(mask));
        return packed;
    }
#endif
    (void)fast;
    for (int place = 0; mask; mask &= mask - 1, place++)
        packed |= (uint64_t)((bits & mask & (0 - mask)) != 0) << place;
    return packed;
}

/* The place of the lowest and the highest set bit. There must be one. */
#ifdef __GNUC__
static inline int ttf_lowest(uint64_t bits) { return __builtin_ctzll(bits); }
static inline int ttf_highest(uint64_t bits) { return 63 - __builtin_clzll(bits); }
#else
static inline int ttf_lowest(uint64_t bits) { return ttf_count(0, (bits & (0 - bits)) - 1); }
static inline int ttf_highest(uint64_t bits) {
    int place = 0;
    while (bits >>= 1) place++;
    return place;
}
#endif

#endif
