/* Bit tricks. POPCNT and PEXT are inline assembly behind run-time flags, so that one build runs
   on any x86-64 or Arm machine. */
#ifndef THREETWOFIVE_BITS_H
#define THREETWOFIVE_BITS_H

#include <stdint.h>

#if defined(__GNUC__) && defined(__x86_64__)
#include <cpuid.h>

static inline int ttf_has_popcnt(void) {
    unsigned eax, ebx, ecx, edx;
    return __get_cpuid(1, &eax, &ebx, &ecx, &edx) && (ecx & bit_POPCNT);
}

static inline int ttf_has_pext(void) {
    unsigned eax, ebx, ecx, edx;
    return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & bit_BMI2);
}

/* AMD from Bulldozer to Zen 2 runs PEXT in microcode, slower than doing without. */
static inline int ttf_pext_is_slow(void) {
    unsigned eax = 0, ebx, ecx, edx;
    __get_cpuid(1, &eax, &ebx, &ecx, &edx);
    unsigned family = (eax >> 8 & 15) + (eax >> 20 & 255);
    return family >= 0x15 && family <= 0x18;
}

/* Volatile, so that the compiler never moves either ahead of the test of its flag. */
static inline int ttf_popcnt(uint64_t bits) {
    __asm__ volatile("popcntq %0, %0" : "+r"(bits) : : "cc");
    return (int)bits;
}

/* The bits at the places that `mask` picks out, packed together at the low end. */
static inline uint64_t ttf_pext(uint64_t bits, uint64_t mask) {
    __asm__ volatile("pextq %1, %0, %0" : "+r"(bits) : "r"(mask));
    return bits;
}
#else
#define ttf_has_popcnt() 0
#define ttf_has_pext() 0
#define ttf_pext_is_slow() 0
#define ttf_popcnt(bits) 0
#define ttf_pext(bits, mask) 0
#endif

static inline int ttf_count(int use_popcnt, uint64_t bits) {
    if (use_popcnt) return ttf_popcnt(bits);
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

/* The place of the lowest and the highest set bit. There must be one. */
#ifdef __GNUC__
static inline int ttf_lowest(uint64_t bits) { return __builtin_ctzll(bits); }
static inline int ttf_highest(uint64_t bits) { return 63 - __builtin_clzll(bits); }
#define ttf_prefetch(address) __builtin_prefetch(address)
#else
static inline int ttf_lowest(uint64_t bits) { return ttf_count(0, (bits & (0 - bits)) - 1); }
static inline int ttf_highest(uint64_t bits) {
    int place = 0;
    while (bits >>= 1) place++;
    return place;
}
#define ttf_prefetch(address) ((void)(address))
#endif

#endif
