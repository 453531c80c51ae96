/*
 * Reads the input as a sequence of C calls. Every buffer is a heap block of exactly the capacity
 * that the call is told, so that AddressSanitizer sees any access outside it.
 */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "nqueens.h"

typedef struct {
    void *data;
    size_t bytes;
} block;

/* The blocks that last from call to call. */
enum {
    SEARCH,
    COUNTER,
    TALLY,
    SOLVER,
    LARGE,
    COUNT_WORDS,
    SOLVER_WORDS,
    LARGE_WORDS,
    COLUMNS,
    KEPT
};
static block kept[KEPT];

/* The blocks of the current call, each with a copy of what it held. */
static block passed[8], copies[8];
static int passed_count;

static const uint8_t *input, *input_end;
static bool search_scribbled;
static uint32_t search_n;

static uint8_t byte(void) {
    return input < input_end ? *input++ : 0;
}

/* Mostly small, and sometimes any 32 bits. */
static uint32_t number(void) {
    uint32_t value = byte();
    if (value < 250) return value;
    for (int i = 0; i < 4; i++) value = value << 8 | byte();
    return value;
}

static void resize(int which, size_t bytes) {
    free(kept[which].data);
    kept[which] = (block){calloc(1, bytes), bytes};
}

/* A pointer argument: now and then NULL. */
static void *pass(block argument) {
    if (byte() == 255) return NULL;
    passed[passed_count] = argument;
    copies[passed_count++] =
        (block){memcpy(malloc(argument.bytes), argument.data, argument.bytes), 0};
    return argument.data;
}

static void *keep(int which) {
    return pass(kept[which]);
}

static void *temporaries[8];
static int temporary_count;

static void *output(size_t bytes) {
    return pass((block){temporaries[temporary_count++] = calloc(1, bytes), bytes});
}

/* An array from the input. A count past every limit gets a short one: it must not be read. */
static void *array(size_t count, size_t element) {
    size_t bytes = (count > 250 ? 1 : count) * element;
    uint8_t *data = temporaries[temporary_count++] = malloc(bytes);
    for (size_t i = 0; i < bytes; i++) data[i] = byte();
    return pass((block){data, bytes});
}

static uint32_t *budget(void) {
    uint32_t *steps = temporaries[temporary_count++] = malloc(sizeof *steps);
    *steps = byte();
    return pass((block){steps, sizeof *steps});
}

/* Ends a call. After one of the errors that are found at once, nothing may have changed. */
static void finish(nq_status status) {
    assert(strcmp(nq_status_message(status), nq_status_message(INT32_MAX)) != 0);
    for (int i = 0; i < passed_count; i++) {
        if (status == NQ_ERROR_NULL || status == NQ_ERROR_SIZE)
            assert(memcmp(passed[i].data, copies[i].data, passed[i].bytes) == 0);
        free(copies[i].data);
    }
    while (temporary_count) free(temporaries[--temporary_count]);
    passed_count = 0;
}

/* Whether the next `boards` solutions, or the end, are near enough for a call with no budget. */
static bool search_ends_soon(size_t boards) {
    nq_search copy = *(nq_search *)kept[SEARCH].data;
    uint8_t columns[NQ_MAX_SEARCH_SIZE];
    uint32_t steps = 2000;
    nq_status status = NQ_OK;
    while (boards-- && status == NQ_OK)
        status = nq_search_step(&copy, &steps, columns, sizeof columns);
    return status != NQ_PAUSED;
}

static nq_status search_call(uint32_t n, size_t capacity) {
    nq_status status;
    uint8_t *columns;
    switch (byte() % 5) {
    case 0: status = nq_search_init(keep(SEARCH), n); break;
    case 1: status = nq_search_init_masked(keep(SEARCH), n, array(n, 4)); break;
    case 2:
        columns = output(capacity);
        status = nq_search_step(keep(SEARCH), budget(), columns, capacity);
        assert(status != NQ_OK || search_scribbled || nq_check(columns, search_n, NULL) == NQ_OK);
        return status;
    case 3:
        if (!search_ends_soon(1)) return NQ_PAUSED;
        return nq_search_next(keep(SEARCH), output(capacity), capacity);
    default:
        if (!search_ends_soon(capacity + 1)) return NQ_PAUSED;
        return nq_search_fill(keep(SEARCH), output(capacity), capacity, output(sizeof(size_t)));
    }
    if (status == NQ_OK) search_scribbled = false, search_n = n;
    return status;
}

static nq_status board_call(uint32_t n, size_t capacity) {
    size_t text = capacity * byte(), length = (uint8_t)n % 251;
    switch (byte() % 6) {
    case 0: return nq_render(array(n, 1), n, output(text), text, output(sizeof(size_t)));
    case 1: return nq_parse(array(length, 1), length, output(capacity), capacity, output(4));
    case 2: return nq_check(array(n, 1), n, output(sizeof(nq_clash)));
    case 3: return nq_attacks(array(n, 8), n, output(8 * capacity), output(8 * capacity), capacity);
    case 4: return nq_transform(array(n, 1), n, number(), output(capacity), capacity);
    default: return nq_is_fundamental(array(n, 1), n, output(sizeof(bool)));
    }
}

static nq_status count_call(uint32_t n, size_t capacity) {
    size_t words = kept[COUNT_WORDS].bytes / 4;
    uint32_t options = capacity % 8 | (capacity & 8 ? NQ_COUNT_FUNDAMENTAL : 0);
    uint32_t quick_n = n <= NQ_MAX_COUNT_SIZE ? n % 9 : n;
    switch (byte() % 10) {
    case 0:
        resize(COUNT_WORDS,
               4 * ((capacity % 2 ? nq_count_min_words(n) : NQ_COUNT_VECTOR_WORDS(n)) % 200000 +
                    byte() % 64));
        return nq_count_words(n) >= nq_count_min_words(n) ? NQ_OK : INT32_MAX;
    case 1: return nq_count_search(quick_n, output(8));
    case 2: return nq_count(quick_n, keep(COUNT_WORDS), words, output(8));
    case 3: return nq_counter_init(keep(COUNTER), n, options);
    case 4: return nq_counter_init_masked(keep(COUNTER), n, array(n, 4), options);
    case 5: return nq_counter_units(keep(COUNTER), output(4));
    case 6: return nq_counter_select(keep(COUNTER), n, number());
    case 7: return nq_counter_step(keep(COUNTER), budget(), keep(COUNT_WORDS), words, keep(TALLY));
    case 8: return nq_tally_add(keep(TALLY), array(1, sizeof(nq_tally)));
    default: return nq_tally_finish(keep(TALLY), keep(COUNTER), output(8));
    }
}

static nq_status solver_call(uint32_t n, size_t capacity) {
    size_t words = kept[SOLVER_WORDS].bytes / 8;
    switch (byte() % 4) {
    case 0: resize(SOLVER_WORDS, 8 * (nq_complete_words(n) + capacity % 4)); return NQ_OK;
    case 1:
        return nq_complete_init(keep(SOLVER), n, array(n, 8), number(), keep(SOLVER_WORDS), words);
    case 2:
        return nq_complete_step(keep(SOLVER), budget(), keep(SOLVER_WORDS), words, output(capacity),
                                capacity);
    default:
        return nq_complete_hints(keep(SOLVER), budget(), keep(SOLVER_WORDS), words,
                                 output(8 * capacity), capacity);
    }
}

static nq_status large_call(uint32_t n, size_t capacity) {
    size_t words = kept[LARGE_WORDS].bytes / 8, rows = kept[COLUMNS].bytes / 4,
           blocked = capacity % 4;
    switch (byte() % 6) {
    case 0:
        resize(LARGE_WORDS, 8 * nq_large_words(n % 1024, capacity));
        resize(COLUMNS, 4 * (n % 1024));
        memset(kept[COLUMNS].data, 0xFF, kept[COLUMNS].bytes);
        return NQ_OK;
    case 1:
        if (capacity < rows) ((uint32_t *)kept[COLUMNS].data)[capacity] = n;
        return NQ_OK;
    case 2: return nq_large_column(n, number(), output(4));
    case 3: return nq_large_init(keep(LARGE), n, number());
    case 4:
        return nq_large_step(keep(LARGE), budget(), array(blocked, sizeof(nq_square)), blocked,
                             keep(LARGE_WORDS), words, keep(COLUMNS), rows,
                             output(sizeof(nq_clash)));
    default:
        return nq_large_check(keep(LARGE), budget(), keep(COLUMNS), rows, keep(LARGE_WORDS), words,
                              output(sizeof(nq_clash)));
    }
}

static nq_status scribble(uint32_t at, size_t value) {
    int which = byte() % KEPT;
    at = at * 4 + byte() % 4;
    if (kept[which].bytes) ((uint8_t *)kept[which].data)[at % kept[which].bytes] = (uint8_t)value;
    search_scribbled |= which == SEARCH;
    return NQ_OK;
}

void run_calls(const uint8_t *data, size_t size) {
    static nq_status (*const calls[])(uint32_t, size_t) = {
        search_call, board_call, count_call, solver_call, large_call, scribble,
    };
    const size_t sizes[KEPT] = {
        sizeof(nq_search),         sizeof(nq_counter),         sizeof(nq_tally),
        sizeof(nq_complete),       sizeof(nq_large),           4 * NQ_COUNT_MIN_WORDS(1),
        8 * NQ_COMPLETE_WORDS(12), 8 * NQ_LARGE_WORDS(12, 12), 4 * 12,
    };
    for (int which = 0; which < KEPT; which++) resize(which, sizes[which]);
    memset(kept[COLUMNS].data, 0xFF, kept[COLUMNS].bytes);
    for (input = data, input_end = data + size; input < input_end;) {
        uint8_t area = byte() % 6;
        uint32_t n = number();
        finish(calls[area](n, byte()));
    }
}
