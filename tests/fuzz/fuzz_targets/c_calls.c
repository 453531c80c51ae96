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
    LIST,
    LIST_WORDS,
    PUZZLE_COUNTER,
    PUZZLE_WORDS,
    MAKER,
    COACH,
    EXPLANATION,
    KEPT
};
static block kept[KEPT];

/* The blocks of the current call, each with a copy of what it held. */
static block passed[8], copies[8];
static int passed_count;

static const uint8_t *input, *input_end;
static bool search_scribbled, list_scribbled;
static uint32_t search_n, list_n;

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
    switch (byte() % 6) {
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
    case 4: return nq_search_partial(keep(SEARCH), output(capacity), capacity, output(4));
    default:
        if (!search_ends_soon(capacity + 1)) return NQ_PAUSED;
        return nq_search_fill(keep(SEARCH), output(capacity), capacity, output(sizeof(size_t)));
    }
    if (status == NQ_OK) search_scribbled = false, search_n = n;
    return status;
}

static nq_status list_call(uint32_t n, size_t capacity) {
    size_t words = kept[LIST_WORDS].bytes / 8, stored = 0;
    uint32_t options = capacity % 8 | (capacity & 8 ? NQ_LIST_FUNDAMENTAL : 0) |
                       (capacity & 32 ? NQ_LIST_ANY_ORDER : 0);
    /* More than budget() gives, or the exact solver would never be reached. */
    uint32_t steps = (uint32_t)(n % 256) << capacity % 10;
    uint8_t *boards;
    nq_status status;
    switch (byte() % 4) {
    case 0:
        resize(LIST_WORDS, 8 * (capacity % 2 ? nq_list_min_words(n) : nq_list_words(n) / 4));
        list_scribbled = true;
        return NQ_OK;
    case 1:
        status = nq_list_init(keep(LIST), n, capacity & 16 ? array(n, 4) : NULL, options);
        if (status == NQ_OK) list_scribbled = false, list_n = n;
        return status;
    case 2:
        return nq_list_split(keep(LIST), budget(), keep(LIST_WORDS), words, output(sizeof(nq_list)));
    default:
        boards = output(capacity);
        status = nq_list_fill(keep(LIST), &steps, keep(LIST_WORDS), words, boards, capacity, &stored);
        if (list_scribbled) return status;
        assert(status != NQ_ERROR_INTERNAL);
        while (stored--) assert(nq_check(boards + stored * list_n, list_n, NULL) == NQ_OK);
        return status;
    }
}

/* Random bytes are seldom boards, so all but the last are brought onto the board. */
static nq_status render_many_call(uint32_t n) {
    size_t count = byte() % 40, columns = count * n, size = count * NQ_RENDER_SIZE(n);
    uint8_t *boards = temporaries[temporary_count++] = malloc(columns);
    for (size_t i = 0; i < columns; i++) boards[i] = byte() % (i + 1 < columns ? n : n + 1);
    size_t capacity = size - (count > 0 && byte() == 255);
    return nq_render_many(pass((block){boards, columns}), n, count, output(capacity), capacity,
                          output(sizeof(size_t)));
}

static nq_status board_call(uint32_t n, size_t capacity) {
    size_t text = capacity * byte(), length = (uint8_t)n % 251;
    switch (byte() % 7) {
    case 0: return nq_render(array(n, 1), n, output(text), text, output(sizeof(size_t)));
    case 1: return nq_parse(array(length, 1), length, output(capacity), capacity, output(4));
    case 2: return nq_check(array(n, 1), n, output(sizeof(nq_clash)));
    case 3: return nq_attacks(array(n, 8), n, output(8 * capacity), output(8 * capacity), capacity);
    case 4: return nq_transform(array(n, 1), n, number(), output(capacity), capacity);
    case 5: return render_many_call(n % (NQ_MAX_BOARD_SIZE + 2));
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

static nq_status count_puzzle_call(uint32_t n, size_t capacity) {
    size_t words = kept[PUZZLE_WORDS].bytes / 8;
    uint32_t quick_n = n <= NQ_MAX_BOARD_SIZE ? n % 9 : n;
    switch (byte() % 5) {
    case 0:
        resize(PUZZLE_WORDS,
               8 * (capacity % 2 ? nq_complete_words(n) : nq_count_puzzle_words(n % 14)));
        return NQ_OK;
    case 1: return nq_count_puzzle(quick_n, array(quick_n, 8), keep(PUZZLE_WORDS), words, output(8));
    case 2:
        return nq_puzzle_counter_init(keep(PUZZLE_COUNTER), n, array(n, 8), keep(PUZZLE_WORDS),
                                      words);
    case 3:
        return nq_puzzle_counter_step(keep(PUZZLE_COUNTER), budget(), keep(PUZZLE_WORDS), words,
                                      output(8));
    default: return nq_counter_select_shard(keep(COUNTER), n, number(), number());
    }
}

/* Masks from the input, mostly within the board, so that calls get past the checks. */
static void *masks(uint32_t n) {
    uint64_t *rows = array(n, 8);
    if (!rows || n > 64 || byte() == 255) return rows;
    for (uint32_t row = 0; row < n; row++)
        rows[row] = rows[row] % 4 ? 0 : (uint64_t)1 << (rows[row] >> 8) % n;
    memcpy(copies[passed_count - 1].data, rows, 8 * n);
    return rows;
}

/* A grid from the input, mostly well-formed, so that calls get past the checks. */
static char *grid(size_t rows) {
    size_t length = rows * (rows + 1);
    uint8_t *text = array(length, 1);
    if (!text) return NULL;
    for (size_t at = 0; at < length; at++)
        if (text[at] < 250) text[at] = at % (rows + 1) == rows ? '\n' : ".Q#!"[text[at] % 4];
    memcpy(copies[passed_count - 1].data, text, length);
    return (char *)text;
}

static nq_status play_call(uint32_t n, size_t capacity) {
    size_t rows = n % 16, text = capacity * (capacity + 1) + 1;
    size_t words = kept[SOLVER_WORDS].bytes / 8;
    switch (byte() % 12) {
    case 0: return nq_allowed(masks(n), masks(n), n, output(8 * capacity), capacity);
    case 1: return nq_maker_init(keep(MAKER), n, capacity % 4, number());
    case 2:
        return nq_maker_step(keep(MAKER), budget(), output(8 * capacity), output(8 * capacity),
                             capacity);
    case 3: return nq_coach_init(keep(COACH), masks(n), masks(n), masks(n), n);
    case 4: return nq_coach_grade(keep(COACH), budget(), output(sizeof(nq_grade)));
    case 5: return nq_explanation_init(keep(EXPLANATION), keep(COACH));
    case 6: return nq_explanation_step(keep(EXPLANATION), budget(), output(sizeof(nq_strike)));
    case 7:
        return nq_coach_move_exact(keep(COACH), budget(), keep(SOLVER_WORDS), words,
                                   output(sizeof(nq_move)));
    case 8:
        return nq_explanation_trial(keep(EXPLANATION), budget(), output(sizeof(nq_trial)),
                                    output(sizeof(nq_move)));
    case 9:
        return nq_render_puzzle(masks(n), masks(n), n, output(text), text, output(sizeof(size_t)));
    case 10:
        return nq_parse_puzzle(grid(rows), rows * (rows + 1), output(8 * capacity),
                               output(8 * capacity), capacity, output(4));
    default: return nq_coach_move(keep(COACH), budget(), output(sizeof(nq_move)));
    }
}

static nq_status scribble(uint32_t at, size_t value) {
    int which = byte() % KEPT;
    at = at * 4 + byte() % 4;
    if (kept[which].bytes) ((uint8_t *)kept[which].data)[at % kept[which].bytes] = (uint8_t)value;
    search_scribbled |= which == SEARCH;
    list_scribbled |= which == LIST || which == LIST_WORDS;
    return NQ_OK;
}

void run_calls(const uint8_t *data, size_t size) {
    static nq_status (*const calls[])(uint32_t, size_t) = {
        search_call, list_call, board_call, count_call, count_puzzle_call,
        solver_call, play_call, large_call, scribble,
    };
    const size_t sizes[KEPT] = {
        [SEARCH] = sizeof(nq_search),
        [COUNTER] = sizeof(nq_counter),
        [TALLY] = sizeof(nq_tally),
        [SOLVER] = sizeof(nq_complete),
        [LARGE] = sizeof(nq_large),
        [COUNT_WORDS] = 4 * NQ_COUNT_MIN_WORDS(1),
        [SOLVER_WORDS] = 8 * NQ_COMPLETE_WORDS(12),
        [LARGE_WORDS] = 8 * NQ_LARGE_WORDS(12, 12),
        [COLUMNS] = 4 * 12,
        [LIST] = sizeof(nq_list),
        [LIST_WORDS] = 8 * NQ_LIST_WORDS(12) / 4,
        [PUZZLE_COUNTER] = sizeof(nq_puzzle_counter),
        [PUZZLE_WORDS] = 8 * NQ_COMPLETE_WORDS(12),
        [MAKER] = sizeof(nq_maker),
        [COACH] = sizeof(nq_coach),
        [EXPLANATION] = sizeof(nq_explanation),
    };
    for (int which = 0; which < KEPT; which++) resize(which, sizes[which]);
    memset(kept[COLUMNS].data, 0xFF, kept[COLUMNS].bytes);
    for (input = data, input_end = data + size; input < input_end;) {
        uint8_t area = byte() % (sizeof calls / sizeof *calls);
        uint32_t n = number();
        finish(calls[area](n, byte()));
    }
}
