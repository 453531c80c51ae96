/* Firmware with its own memcpy and __aeabi_memcpy, and a second Rust static library. */
#include <stdio.h>

#include "nqueens.h"

uint8_t neighbour_column(const uint8_t columns[8], size_t row);

static volatile unsigned copies;

void *memcpy(void *restrict to, const void *restrict from, size_t bytes) {
    copies++;
    while (bytes--) ((volatile char *)to)[bytes] = ((const char *)from)[bytes];
    return to;
}

#ifdef __arm__
void __aeabi_memcpy(void *to, const void *from, size_t bytes) {
    memcpy(to, from, bytes);
}
#endif

int main(void) {
    nq_search search;
    uint8_t columns[8];
    if (nq_search_init(&search, 8) != NQ_OK) return 1;
    if (nq_search_next(&search, columns, sizeof columns) != NQ_OK) return 2;

    /* nq_transform copies its input, and must do so with the routine above. */
    unsigned before = copies;
    if (nq_transform(columns, 8, NQ_SYMMETRY_FLIP_COLUMNS, columns, 8) != NQ_OK) return 3;
    if (copies == before) return 4;

    if (neighbour_column(columns, 1) != 3) return 5;
    puts("the neighbours get along");
    return 0;
}
