/* The compiled baselines. peers.py builds this with -O3 -march=native. */

#include <m4ri/m4ri.h>
#include <stdint.h>
#include <time.h>

/* The fewest presses among `presses` plus every sum of `nullity` rows of `words` words each. */
long gray_code(uint64_t *restrict presses, const uint64_t *restrict rows, int nullity, int words) {
    long best = 0;
    for (int word = 0; word < words; word++) best += __builtin_popcountll(presses[word]);
    for (uint64_t step = 1; step >> nullity == 0; step++) {
        const uint64_t *row = rows + __builtin_ctzll(step) * words;
        long count = 0;
        for (int word = 0; word < words; word++)
            count += __builtin_popcountll(presses[word] ^= row[word]);
        if (count < best) best = count;
    }
    return best;
}

/* Turns `lights` into presses, a byte each. Returns the seconds that M4RI took, or -1. */
double m4ri_solve(int size, int links, const int *light, const int *button, uint8_t *lights) {
    mzd_t *matrix = mzd_init(size, size), *vector = mzd_init(size, 1);
    for (int link = 0; link < links; link++) mzd_write_bit(matrix, light[link], button[link], 1);
    for (int cell = 0; cell < size; cell++) mzd_write_bit(vector, cell, 0, lights[cell]);
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    int failed = mzd_solve_left(matrix, vector, 0, 0);
    clock_gettime(CLOCK_MONOTONIC, &end);
    for (int cell = 0; cell < size; cell++) lights[cell] = mzd_read_bit(vector, cell, 0);
    mzd_free(matrix);
    mzd_free(vector);
    return failed ? -1 : (end.tv_sec - start.tv_sec) + (end.tv_nsec - start.tv_nsec) / 1e9;
}
