/* The network's arithmetic, twice: plain C, and AVX2 where the CPU has it. Both are exact, so they
   give the same scores as each other and as network.py. */
#ifndef THREETWOFIVE_NETWORK_H
#define THREETWOFIVE_NETWORK_H

#include <stdint.h>
#include <string.h>

enum { TTF_WIDTH = 96, TTF_UNITS = 32, TTF_LARGEST_SUM = 4095, TTF_LAYER_SHIFT = 10 };

typedef struct {
    const int16_t* rows;
    /* By pair of inputs, then unit: the order in which one instruction multiplies and adds them. */
    int16_t weights[TTF_WIDTH / 2][TTF_UNITS][2];
    int32_t biases[TTF_UNITS], outputs[TTF_UNITS];
    int use_avx2;
} ttf_network;

static inline void ttf_add_rows(
    const ttf_network* net, int16_t* restrict sums, const int32_t* rows, int count
) {
    for (int at = 0; at < count; at++) {
        const int16_t* restrict row = net->rows + rows[at] * TTF_WIDTH;
        for (int i = 0; i < TTF_WIDTH; i++) sums[i] += row[i];
    }
}

/* The sums of a choice, cut off at zero and at the largest. */
static inline void ttf_activate(
    const ttf_network* net, int16_t* restrict active, const int16_t* shared, const int32_t* rows,
    int count
) {
    memcpy(active, shared, TTF_WIDTH * sizeof *active);
    ttf_add_rows(net, active, rows, count);
    for (int i = 0; i < TTF_WIDTH; i++)
        active[i] = active[i] < 0 ? 0 : active[i] > TTF_LARGEST_SUM ? TTF_LARGEST_SUM : active[i];
}

static inline int64_t ttf_output(const ttf_network* net, const int32_t* units) {
    int64_t score = 0;
    for (int unit = 0; unit < TTF_UNITS; unit++) {
        int32_t active = units[unit] > 0 ? units[unit] >> TTF_LAYER_SHIFT : 0;
        score += (int64_t)active * net->outputs[unit];
    }
    return score;
}

static int64_t ttf_score_plainly(
    const ttf_network* net, const int16_t* shared, const int32_t* rows, int count
) {
    int16_t active[TTF_WIDTH];
    int32_t units[TTF_UNITS];
    ttf_activate(net, active, shared, rows, count);
    memcpy(units, net->biases, sizeof units);
    for (int pair = 0; pair < TTF_WIDTH / 2; pair++)
        for (int unit = 0; unit < TTF_UNITS; unit++)
            units[unit] += active[2 * pair] * net->weights[pair][unit][0]
                + active[2 * pair + 1] * net->weights[pair][unit][1];
    return ttf_output(net, units);
}

#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>

#define ttf_has_avx2() __builtin_cpu_supports("avx2")

__attribute__((target("avx2"))) static int64_t ttf_score_with_avx2(
    const ttf_network* net, const int16_t* shared, const int32_t* rows, int count
) {
    int16_t active[TTF_WIDTH];
    int32_t units[TTF_UNITS], both;
    __m256i sums[TTF_UNITS / 8];
    ttf_activate(net, active, shared, rows, count);
    memcpy(sums, net->biases, sizeof sums);
    for (int pair = 0; pair < TTF_WIDTH / 2; pair++) {
        memcpy(&both, active + 2 * pair, sizeof both);
        __m256i inputs = _mm256_set1_epi32(both);
        for (int part = 0; part < TTF_UNITS / 8; part++) {
            __m256i weights = _mm256_loadu_si256((const __m256i*)net->weights[pair][8 * part]);
            sums[part] = _mm256_add_epi32(sums[part], _mm256_madd_epi16(inputs, weights));
        }
    }
    memcpy(units, sums, sizeof units);
    return ttf_output(net, units);
}
#else
#define ttf_has_avx2() 0
#define ttf_score_with_avx2 ttf_score_plainly
#endif

static inline int64_t ttf_score(
    const ttf_network* net, const int16_t* shared, const int32_t* rows, int count
) {
    return net->use_avx2 ? ttf_score_with_avx2(net, shared, rows, count)
                         : ttf_score_plainly(net, shared, rows, count);
}

#endif
