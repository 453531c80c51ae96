#include "plain.h"

void plain_init(plain_search *search, int n) {
    search->n = n;
    search->row = 0;
    search->rows[0] = (plain_row){.untried = UINT32_MAX >> (32 - n)};
}

bool plain_next(plain_search *search, uint8_t *columns) {
    const int n = search->n;
    const uint32_t whole = UINT32_MAX >> (32 - n);
    plain_row *first = search->rows, *last = first + n - 1, *row = first + search->row;
    for (;;) {
        if (row->untried == 0) {
            if (row == first) break;
            row--;
            continue;
        }
        uint32_t queen = row->untried & -row->untried;
        row->untried ^= queen;
        row->queen = queen;
        if (row == last) {
            for (int r = 0; r < n; r++) columns[r] = (uint8_t)__builtin_ctz(first[r].queen);
            search->row = n - 1;
            return true;
        }
        row[1].columns = row->columns | queen;
        row[1].rightward = (row->rightward | queen) << 1;
        row[1].leftward = (row->leftward | queen) >> 1;
        row++;
        row->untried = whole & ~(row->columns | row->rightward | row->leftward);
    }
    search->row = 0;
    return false;
}

static uint32_t whole_row;

static uint64_t completions(uint32_t columns, uint32_t rightward, uint32_t leftward) {
    if (columns == whole_row) return 1;
    uint64_t found = 0;
    uint32_t untried = whole_row & ~(columns | rightward | leftward);
    while (untried) {
        uint32_t queen = untried & -untried;
        found += completions(columns | queen, (rightward | queen) << 1, (leftward | queen) >> 1);
        untried &= untried - 1;
    }
    return found;
}

uint64_t plain_count(int n) {
    uint64_t found = 0;
    whole_row = UINT32_MAX >> (32 - n);
    for (int column = 0; column < (n + 1) / 2; column++) {
        uint32_t queen = 1u << column;
        found += completions(queen, queen << 1, queen >> 1) << (column < n / 2);
    }
    return found;
}
