/*
 * nqueens: place n queens on an n-by-n board so that no two share a row, column or diagonal.
 * SPDX-License-Identifier: MIT
 *
 *     #define NQ_MAX_N 8
 *     #include "nqueens.h"
 *
 *     nq_search search;
 *     uint8_t columns[8];
 *     char text[NQ_RENDER_SIZE(8)];
 *
 *     if (nq_search_init(&search, 8) != NQ_OK) return 1;
 *     while (nq_search_next(&search, columns, sizeof columns) == NQ_OK)
 *         if (nq_render(columns, 8, text, sizeof text, NULL) == NQ_OK) puts(text);
 *
 * Link libnqueens.a. With -Wl,--gc-sections you pay only for the functions that you call.
 *
 * Small boards. Define NQ_MAX_N as 8 or 16 before you include this file, and the same calls take
 * far less flash and RAM. An nq_mask then has that many bits, and a larger n is NQ_ERROR_SIZE. The
 * results are the same. Files with different values can be in one program, but cannot share states
 * or masks. With NQ_MAX_N, only these jobs are declared, and a small board needs no other:
 *
 *     every board in order, in the least flash     nq_search_init, nq_search_next
 *     the same in slices, or shown as it goes      nq_search_step, nq_search_partial
 *     finish a puzzle, count it, or get hints      nq_allowed, then nq_search_init_masked
 *     how many, with no workspace                  nq_count_search
 *     make puzzles                                 nq_maker_*
 *     grade a puzzle, or give the next move        nq_coach_*
 *     the reasoning behind that move               nq_explanation_*
 *     check, print, read or turn a board           nq_check, nq_render, nq_parse, nq_transform
 *     print or read a puzzle                       nq_render_puzzle, nq_parse_puzzle
 *     print many boards, fast                      nq_render_many
 *     attacked squares and clashing queens         nq_attacks
 *
 * Larger boards. Without NQ_MAX_N, each of those calls has its NQ_MAX_*_SIZE limit: 28, 32 or 64
 * rows. An nq_mask is then wider than an nq_search_mask, so copy the masks from nq_allowed into an
 * nq_search_mask array for a search. The jobs below are declared too. Most need a workspace and 5
 * to 10 KB of flash, and are worth it from about 12 rows:
 *
 *     every board fast, in order or in any         nq_list_init, nq_list_fill
 *     how many, fast                               nq_count; nq_counter_* for slices and threads
 *     how many solve a puzzle                      nq_count_puzzle; nq_puzzle_counter_* for slices
 *     finish a puzzle of up to 64 rows; hints      nq_complete_*
 *     the next move, by the exact solver           nq_coach_move_exact
 *     one board of any size                        nq_large_*
 *
 * Boards. Rows and columns count from 0, and row 0 is the top line of a grid. A board is the
 * column of each row's queen. In a row's mask, bit c stands for column c. An array of any other
 * type than the call names for its masks is a compile error in C++, and in C with GCC or Clang.
 *
 * Arguments come in the order state, inputs, outputs. A buffer is followed by its capacity, in
 * elements. A pointer may be NULL only where its function says so; otherwise it must be aligned for
 * its type and valid for the length given. Unless a function says so, its arguments must not
 * overlap. No pointer is kept after a call returns.
 *
 * Errors are negative. NULL, a size out of range, a short buffer and zeroed state each give one,
 * and leave outputs and state unchanged. Overwritten state gives an error or a wrong answer, but
 * never an access outside your buffers.
 *
 * Memory is yours. The library never allocates, blocks, prints, starts a thread or aborts. State
 * and workspaces may be static or on the stack, and may be uninitialised before their init call. So
 * may any output. Do not pack a state into a struct that takes its alignment away.
 * Separate states are safe on separate threads and in interrupt handlers.
 *
 * Saved state. A state holds no pointers, so you may write it to flash, with its workspace, and go
 * on after a reset. Only the same build of the library, with the same NQ_MAX_N, can go on from it:
 * any other returns NQ_ERROR_STATE, and you start again. To keep a job across updates, store what
 * it was made from or has given: masks, boards, seeds and tallies. (A maker's seed gives the same
 * puzzles in every release.) The library cannot see a torn write or a flipped bit. Store a checksum
 * of your own with each state.
 *
 * Time. Work that can run long has a form that takes a budget of steps, counts it down, and
 * returns NQ_PAUSED at zero. docs/sizes.md gives the instructions for a step, and the flash
 * and stack for each job.
 */

#ifndef NQUEENS_H
#define NQUEENS_H

/* Generated from src/ffi/ by `make header`. Do not edit. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(NQ_MAX_N)
#if NQ_MAX_N + 0 == 8
#define NQ_AT_WIDTH_(name) name##_8
#define NQUEENS_H_WIDTH 8
#elif NQ_MAX_N + 0 == 16
#define NQ_AT_WIDTH_(name) name##_16
#define NQUEENS_H_WIDTH 16
#else
#error "NQ_MAX_N must be 8 or 16. For larger boards, leave it undefined."
#endif

/* Each width has symbols of its own in the archive. */
#define nq_allowed NQ_AT_WIDTH_(nq_allowed)
#define nq_attacks NQ_AT_WIDTH_(nq_attacks)
#define nq_check NQ_AT_WIDTH_(nq_check)
#define nq_coach NQ_AT_WIDTH_(nq_coach)
#define nq_coach_grade NQ_AT_WIDTH_(nq_coach_grade)
#define nq_coach_init NQ_AT_WIDTH_(nq_coach_init)
#define nq_coach_move NQ_AT_WIDTH_(nq_coach_move)
#define nq_count_search NQ_AT_WIDTH_(nq_count_search)
#define nq_explanation NQ_AT_WIDTH_(nq_explanation)
#define nq_explanation_init NQ_AT_WIDTH_(nq_explanation_init)
#define nq_explanation_step NQ_AT_WIDTH_(nq_explanation_step)
#define nq_explanation_trial NQ_AT_WIDTH_(nq_explanation_trial)
#define nq_is_fundamental NQ_AT_WIDTH_(nq_is_fundamental)
#define nq_maker NQ_AT_WIDTH_(nq_maker)
#define nq_maker_init NQ_AT_WIDTH_(nq_maker_init)
#define nq_maker_step NQ_AT_WIDTH_(nq_maker_step)
#define nq_parse NQ_AT_WIDTH_(nq_parse)
#define nq_parse_puzzle NQ_AT_WIDTH_(nq_parse_puzzle)
#define nq_render NQ_AT_WIDTH_(nq_render)
#define nq_render_many NQ_AT_WIDTH_(nq_render_many)
#define nq_render_puzzle NQ_AT_WIDTH_(nq_render_puzzle)
#define nq_search NQ_AT_WIDTH_(nq_search)
#define nq_search_fill NQ_AT_WIDTH_(nq_search_fill)
#define nq_search_init NQ_AT_WIDTH_(nq_search_init)
#define nq_search_init_masked NQ_AT_WIDTH_(nq_search_init_masked)
#define nq_search_next NQ_AT_WIDTH_(nq_search_next)
#define nq_search_partial NQ_AT_WIDTH_(nq_search_partial)
#define nq_search_step NQ_AT_WIDTH_(nq_search_step)
#define nq_transform NQ_AT_WIDTH_(nq_transform)

#if NQ_MAX_N + 0 == 8
typedef uint8_t nq_mask;
typedef nq_mask nq_search_mask;
typedef struct nq_search {
    uint32_t opaque[10];
} nq_search;
typedef struct nq_maker {
    uint32_t opaque[16];
} nq_maker;
typedef struct nq_coach {
    uint32_t opaque[16];
} nq_coach;
typedef struct nq_explanation {
    uint32_t opaque[16];
} nq_explanation;
#else
typedef uint16_t nq_mask;
typedef nq_mask nq_search_mask;
typedef struct nq_search {
    uint32_t opaque[34];
} nq_search;
typedef struct nq_maker {
    uint32_t opaque[36];
} nq_maker;
typedef struct nq_coach {
    uint32_t opaque[44];
} nq_coach;
typedef struct nq_explanation {
    uint32_t opaque[40];
} nq_explanation;
#endif

/**
 * With NQ_MAX_N defined, it is the largest n of every job.
 */
#define NQ_MAX_SEARCH_SIZE NQ_MAX_N
#define NQ_MAX_BOARD_SIZE NQ_MAX_N
#define NQ_MAX_COUNT_SIZE NQ_MAX_N
#define NQ_MAX_PLAY_SIZE NQ_MAX_N
#else
#define NQUEENS_H_WIDTH 0
#endif

/**
 * The bytes that nq_render writes for n rows, with the final NUL.
 */
#define NQ_RENDER_SIZE(n) ((size_t)(n) * ((size_t)(n) + 1) + 1)

#if !defined(NQ_MAX_N)
/**
 * nq_complete_words as a constant expression, for sizes within its limit.
 */
#define NQ_COMPLETE_WORDS(n) ((size_t)(n) * (((size_t)(n) + 3) / 4 * 8 + 5))
#endif

#if SIZE_MAX == 0xFFFF
/**
 * Defined where size_t has 16 bits, as on AVR. Jobs that need more memory are then left out.
 */
#define NQ_16_BIT 1
#endif

#if !(defined(NQ_MAX_N) || defined(NQ_16_BIT))
/**
 * nq_list_min_words and nq_list_words as constant expressions.
 */
#define NQ_LIST_MIN_WORDS(n) NQ_COMPLETE_WORDS(n)
#define NQ_LIST_WORDS(n) ((size_t)(n) * 1536)

/**
 * nq_count_min_words as a constant expression.
 */
#define NQ_COUNT_MIN_WORDS(n) (((size_t)2 << ((n) + 1) / 2) + 256)

/**
 * nq_count_words as a constant expression.
 */
#define NQ_COUNT_WORDS(n) ((size_t)8 << ((n) < 13 ? 13 : (n) > 22 ? 22 : (n)))

/**
 * nq_count_puzzle_words as a constant expression. On a microcontroller it is
 * NQ_COMPLETE_WORDS(n). Elsewhere it is over 256 KiB for up to 32 rows; NQ_COMPLETE_WORDS(n) also
 * works, more slowly.
 */
#if SIZE_MAX == 0xFFFFFFFF && \
    !(defined(__unix__) || defined(__APPLE__) || defined(_WIN32) || defined(__wasm__))
#define NQ_COUNT_PUZZLE_WORDS(n) NQ_COMPLETE_WORDS(n)
#else
#define NQ_COUNT_PUZZLE_WORDS(n) \
    (((n) > 8 && (n) <= 32 ? NQ_LIST_WORDS(n) : NQ_COMPLETE_WORDS(n)) + \
     ((n) <= 28 ? 112 + NQ_COUNT_WORDS(n) / 2 : 0))
#endif

/**
 * The fewest words of workspace in which a desktop's vector kernels count n rows.
 */
#define NQ_COUNT_VECTOR_WORDS(n) (NQ_COUNT_WORDS((n) < 17 ? 17 : (n)) / 16)

/**
 * In place of a column of a large board: this row has no queen yet. Every byte of it is 0xFF.
 */
#define NQ_LARGE_OPEN 0xFFFFFFFFu

/**
 * nq_large_words as a constant expression, for sizes within its limit.
 */
#define NQ_LARGE_WORDS(n, open_rows) \
    ((size_t)(n) / 32 * 3 + 3 + (size_t)(n) / 16 + \
     ((open_rows) <= 64 ? (size_t)(open_rows) + NQ_COMPLETE_WORDS(open_rows) : 0))
#endif

/**
 * The version of this header. The major number changes only if a program would break.
 */
#define NQ_VERSION_MAJOR 2

/**
 * The minor number grows when functions are added.
 */
#define NQ_VERSION_MINOR 0

/**
 * The patch number grows with fixes.
 */
#define NQ_VERSION_PATCH 0

#if !defined(NQ_MAX_N)
/**
 * The largest n of an nq_search.
 */
#define NQ_MAX_SEARCH_SIZE 32

/**
 * The largest n of a board with uint8_t columns.
 */
#define NQ_MAX_BOARD_SIZE 64

/**
 * The largest n of nq_count, nq_count_search and an nq_counter: the next count overflows 64 bits.
 */
#define NQ_MAX_COUNT_SIZE 28

/**
 * The largest n of an nq_maker or an nq_coach.
 */
#define NQ_MAX_PLAY_SIZE 32
#endif

/**
 * The most queens in the chain of an nq_trial.
 */
#define NQ_MAX_FORCED 8

#if !(defined(NQ_MAX_N) || defined(NQ_16_BIT))
/**
 * Listing option, to OR with a kernel: only the first board of each class under turns and flips.
 */
#define NQ_LIST_FUNDAMENTAL 256

/**
 * Listing option, to OR with any other: the same boards, each once, in whatever order is quickest.
 *
 * On an empty board, seven boards in eight then come by symmetry, with no search. On a puzzle, the
 * exact solver finds boards where a search from the top row would stall. Within a release, the
 * order is the same for every kernel, workspace, budget, buffer and split. On a microcontroller,
 * or with NQ_LIST_FUNDAMENTAL, the order stays lexicographic.
 */
#define NQ_LIST_ANY_ORDER 1024

/**
 * Kernel, the code that counts or lists: the fastest that the processor and the workspace allow.
 */
#define NQ_KERNEL_AUTO 0

/**
 * Kernel: plain integer code, for any processor.
 */
#define NQ_KERNEL_PORTABLE 1

/**
 * Kernel: x86-64 with AVX2.
 */
#define NQ_KERNEL_AVX2 2

/**
 * Kernel: x86-64 with AVX-512 and its BITALG and VBMI2 extensions.
 */
#define NQ_KERNEL_AVX512 3

/**
 * Kernel: 64-bit Arm.
 */
#define NQ_KERNEL_NEON 4

/**
 * Counter option, to OR with a kernel: boards that differ only by a turn or a flip count once.
 */
#define NQ_COUNT_FUNDAMENTAL 256

/**
 * The largest n of an nq_large.
 */
#define NQ_MAX_LARGE_SIZE 100000000
#endif

/**
 * The result of a call: NQ_OK is 0, other outcomes are positive, and errors are negative.
 */
typedef int32_t nq_status;

#if !defined(NQ_MAX_N)
/**
 * A search for every solution of one board, in lexicographic order. It holds no pointers and
 * needs no clean-up; a copy goes on from the same place.
 */
typedef struct nq_search {
    uint64_t opaque[66];
} nq_search;

/**
 * A row's squares as a search takes them. Under NQ_MAX_N it is the same as nq_mask.
 */
typedef uint32_t nq_search_mask;

/**
 * The squares of one row: bit c stands for column c.
 */
typedef uint64_t nq_mask;
#endif

/**
 * The rows of two queens that attack each other.
 */
typedef struct nq_clash {
    /**
     * The upper queen's row.
     */
    uint32_t first_row;
    /**
     * The lower queen's row.
     */
    uint32_t second_row;
} nq_clash;

/**
 * A way to turn or flip the board: an NQ_SYMMETRY_ value, from 0 to 7.
 */
typedef uint32_t nq_symmetry;

#if !defined(NQ_MAX_N)
/**
 * A maker of random puzzles. It holds no pointers; a copy goes on from the same place.
 */
typedef struct nq_maker {
    uint64_t opaque[48];
} nq_maker;
#endif

/**
 * Which rules finish a puzzle that has one solution: an NQ_GRADE_ value. A square is open if it
 * is neither blocked nor attacked.
 */
typedef uint32_t nq_grade;

#if !defined(NQ_MAX_N)
/**
 * A puzzle and a player's queens, to grade or to advise on. It holds no pointers; a copy goes on
 * from the same place.
 */
typedef struct nq_coach {
    uint64_t opaque[64];
} nq_coach;
#endif

/**
 * Why a move is the one to make: an NQ_REASON_ value.
 */
typedef uint32_t nq_reason;

/**
 * One queen to place or to take back.
 */
typedef struct nq_move {
    /**
     * The queen's row.
     */
    uint32_t row;
    /**
     * The queen's column.
     */
    uint32_t column;
    /**
     * 1 to take the queen back, and 0 to place it.
     */
    uint32_t removes;
    /**
     * The reason for the move.
     */
    nq_reason reason;
} nq_move;

#if !defined(NQ_MAX_N)
/**
 * The strikes behind one move. It holds no pointers; a copy goes on from the same place.
 */
typedef struct nq_explanation {
    uint64_t opaque[72];
} nq_explanation;
#endif

/**
 * A square that cannot hold a queen, since one there would leave a row or a column with no open
 * square.
 */
typedef struct nq_strike {
    /**
     * The square's row.
     */
    uint32_t row;
    /**
     * The square's column.
     */
    uint32_t column;
    /**
     * 1 if it is a column that would be left empty, and 0 if it is a row.
     */
    uint32_t empties_column;
    /**
     * The number of that row or column.
     */
    uint32_t line;
} nq_strike;

/**
 * A strike by trial: a queen on the square would force a chain of others, until a row or a column
 * has no open square.
 */
typedef struct nq_trial {
    /**
     * The square, and the line that is empty at the end of the chain.
     */
    struct nq_strike strike;
    /**
     * The number of forced queens, which may be 0. Each is the only open square of its row or
     * column once those before it stand.
     */
    uint32_t forced;
    /**
     * Their rows, in order.
     */
    uint8_t rows[NQ_MAX_FORCED];
    /**
     * Their columns.
     */
    uint8_t columns[NQ_MAX_FORCED];
} nq_trial;

#if !(defined(NQ_MAX_N) || defined(NQ_16_BIT))
/**
 * A listing of the boards that an nq_search gives. The order is the same, unless it is started
 * with NQ_LIST_ANY_ORDER.
 *
 * Pick it on a desktop, where it is many times faster, or for a sparse puzzle, where nq_search can
 * stall. Otherwise pick nq_search, which takes far less flash and no workspace.
 *
 * It holds no pointers: pass the same workspace, unchanged, to every call. A copy of both goes on
 * from the same place.
 */
typedef struct nq_list {
    uint64_t opaque[120];
} nq_list;

/**
 * A count in progress. Its work comes in independent units, numbered from 0 in the same way on
 * every machine. It holds no pointers and needs no clean-up. Give each thread its own counter
 * and workspace.
 */
typedef struct nq_counter {
    uint64_t opaque[112];
} nq_counter;

/**
 * The sum of some units of a count; zero it for an empty sum. Only nq_tally_finish turns it into a
 * number of solutions. Its two integers may be stored, or sent to another machine.
 */
typedef struct nq_tally {
    uint64_t opaque[2];
} nq_tally;

/**
 * The count of one puzzle, in progress. It holds no pointers: pass the same workspace, unchanged,
 * to every call.
 */
typedef struct nq_puzzle_counter {
    uint64_t opaque[28];
} nq_puzzle_counter;
#endif

#if !defined(NQ_MAX_N)
/**
 * An exact solver for one puzzle. It holds no pointers: pass the same workspace, unchanged, to
 * every call. A copy of both goes on from the same place.
 *
 * Use it for puzzles of about 12 rows or more. For a smaller one, nq_search_init_masked takes a
 * fifth of the flash and no workspace.
 */
typedef struct nq_complete {
    uint64_t opaque[7];
} nq_complete;
#endif

#if !(defined(NQ_MAX_N) || defined(NQ_16_BIT))
/**
 * The completion or the check of one large board. It holds no pointers: pass the same arrays,
 * unchanged, to every call.
 */
typedef struct nq_large {
    uint64_t opaque[24];
} nq_large;

/**
 * A square of the board.
 */
typedef struct nq_square {
    /**
     * The row, from 0 at the top.
     */
    uint32_t row;
    /**
     * The column, from 0 at the left.
     */
    uint32_t column;
} nq_square;
#endif

/**
 * The call succeeded.
 */
#define NQ_OK 0

/**
 * No result is left. Later calls say the same, until the state is given new work.
 */
#define NQ_DONE 1

/**
 * The budget reached zero. Call again with more.
 */
#define NQ_PAUSED 2

/**
 * The buffer is full and more results remain. Use those stored, then call again.
 */
#define NQ_FULL 3

/**
 * The puzzle is proved to have no solution.
 */
#define NQ_NO_SOLUTION 4

/**
 * Two queens attack each other.
 */
#define NQ_CLASH 5

/**
 * The puzzle has more than one solution.
 */
#define NQ_AMBIGUOUS 6

/**
 * A required pointer is NULL.
 */
#define NQ_ERROR_NULL -1

/**
 * The board size is 0, or past the function's limit.
 */
#define NQ_ERROR_SIZE -2

/**
 * A buffer is too short.
 */
#define NQ_ERROR_BUFFER -3

/**
 * The workspace is too small.
 */
#define NQ_ERROR_WORKSPACE -4

/**
 * The state is zeroed, overwritten or from another build, or does not allow this call now.
 */
#define NQ_ERROR_STATE -5

/**
 * A queen or a row lies outside the board.
 */
#define NQ_ERROR_OFF_BOARD -6

/**
 * An argument is none of the values that the function lists.
 */
#define NQ_ERROR_ARGUMENT -7

/**
 * This processor cannot run the kernel that was asked for, now or when the state was started.
 */
#define NQ_ERROR_KERNEL -8

/**
 * The tally does not hold every unit of its count exactly once.
 */
#define NQ_ERROR_INCOMPLETE -9

/**
 * The text is not a square grid of dots with one Q in each row.
 */
#define NQ_ERROR_GRID -10

/**
 * A check inside the library failed, so it gives no result rather than a wrong one. This is a bug,
 * unless the state or the workspace was overwritten.
 */
#define NQ_ERROR_INTERNAL -11

/**
 * No change.
 */
#define NQ_SYMMETRY_IDENTITY 0

/**
 * Left and right change places.
 */
#define NQ_SYMMETRY_FLIP_COLUMNS 1

/**
 * Top and bottom change places.
 */
#define NQ_SYMMETRY_FLIP_ROWS 2

/**
 * A half turn.
 */
#define NQ_SYMMETRY_ROTATE_180 3

/**
 * The mirror in the diagonal from the top left corner.
 */
#define NQ_SYMMETRY_TRANSPOSE 4

/**
 * A quarter turn clockwise.
 */
#define NQ_SYMMETRY_ROTATE_90 5

/**
 * A quarter turn anticlockwise.
 */
#define NQ_SYMMETRY_ROTATE_270 6

/**
 * The mirror in the diagonal from the top right corner.
 */
#define NQ_SYMMETRY_ANTI_TRANSPOSE 7

/**
 * One rule is enough, used repeatedly: a row or column with one open square gets its queen.
 */
#define NQ_GRADE_EASY 0

/**
 * Also needs striking: ruling out a square whose queen would leave a row or column no open square.
 */
#define NQ_GRADE_MEDIUM 1

/**
 * Neither rule is enough.
 */
#define NQ_GRADE_HARD 2

/**
 * Place: it is the only open square of its row.
 */
#define NQ_REASON_ROW 0

/**
 * Place: it is the only open square of its column.
 */
#define NQ_REASON_COLUMN 1

/**
 * Place: striking, as for NQ_GRADE_MEDIUM or by nq_explanation_trial, leaves no other square in
 * its row.
 */
#define NQ_REASON_STRUCK_ROW 2

/**
 * Place: striking leaves no other square in its column.
 */
#define NQ_REASON_STRUCK_COLUMN 3

/**
 * Place: no rule applies, but a search found a solution with this queen.
 */
#define NQ_REASON_SEARCH 4

/**
 * Remove: the queen is attacked, or stands on a blocked square.
 */
#define NQ_REASON_CLASH 5

/**
 * Remove: the position has no solution, and this queen is in the way of one.
 */
#define NQ_REASON_DEAD_END 6

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * A short English description of a status. The text is static and never NULL.
 */
const char *nq_status_message(nq_status status);

/**
 * Starts a search of the empty board of n rows, from 1 to NQ_MAX_SEARCH_SIZE.
 */
nq_status nq_search_init(struct nq_search *search, uint32_t n);

/**
 * Starts a search that puts row r's queen only in the columns of allowed[r], for r below n.
 *
 * For a placed queen, set just its bit; for a blocked square, clear its bit. Bits past the last
 * column are ignored. The masks are copied. nq_allowed makes them from a position.
 *
 * On a small board this is the way to solve a puzzle. Its first board finishes it, the number of
 * boards is its count, and the squares that any board uses are its hints.
 */
nq_status nq_search_init_masked(struct nq_search *search,
                                uint32_t n,
                                const nq_search_mask *allowed);

/**
 * Writes the next solution to columns[0..n), and returns NQ_OK; or returns NQ_DONE.
 *
 * It never pauses, and the wait grows exponentially with n. Use nq_search_step to bound it.
 */
nq_status nq_search_next(struct nq_search *search, uint8_t *columns, size_t capacity);

/**
 * nq_search_next, for at most *budget steps. A step places one queen.
 *
 * Subtracts the steps taken from *budget, and returns NQ_PAUSED if it reaches zero first.
 */
nq_status nq_search_step(struct nq_search *search,
                         uint32_t *budget,
                         uint8_t *columns,
                         size_t capacity);

/**
 * Writes the column of each queen that stands now, from the top row down, and sets *placed to how
 * many: at most n - 1. capacity must be at least n.
 *
 * After nq_search_step, the last column written is the queen placed most recently. So a budget of
 * 1 shows every queen placed and taken back. The bottom row's queen is seen only in a solution.
 */
nq_status nq_search_partial(const struct nq_search *search,
                            uint8_t *columns,
                            size_t capacity,
                            uint32_t *placed);

/**
 * Packs the next solutions into boards, n bytes apart, and sets *stored to how many.
 *
 * capacity is in bytes, and must be at least n. Returns NQ_FULL if another solution did not
 * fit: the next call starts with it. Otherwise returns NQ_DONE, even for an exact fit.
 */
nq_status nq_search_fill(struct nq_search *search,
                         uint8_t *boards,
                         size_t capacity,
                         size_t *stored);

/**
 * Writes a board of n rows, up to NQ_MAX_BOARD_SIZE, as a grid of 'Q' and '.'.
 *
 * Each row ends in '\n', and a NUL follows the last: NQ_RENDER_SIZE(n) bytes in all. Unless
 * needed is NULL, *needed is set to that size, even when the result is NQ_ERROR_BUFFER.
 */
nq_status nq_render(const uint8_t *columns,
                    uint32_t n,
                    char *text,
                    size_t capacity,
                    size_t *needed);

/**
 * Writes count boards as grids, with an empty line between each two and a NUL after the last:
 * count * NQ_RENDER_SIZE(n) bytes in all. On a desktop it uses the vector unit, and is several
 * times faster than nq_render.
 *
 * boards holds n columns for each, as nq_list_fill and nq_search_fill pack them. needed and the
 * errors are as for nq_render, but a short buffer is refused before any board is read. A size that
 * does not fit a size_t is given as SIZE_MAX. A count of 0 is NQ_OK and writes nothing, not even a
 * NUL.
 */
nq_status nq_render_many(const uint8_t *boards,
                         uint32_t n,
                         size_t count,
                         char *text,
                         size_t capacity,
                         size_t *needed);

/**
 * Reads a grid as nq_render writes it into columns, and sets *n to its number of rows.
 *
 * text is length bytes, not counting a NUL. Any ASCII white space may separate the rows. Returns
 * NQ_ERROR_SIZE for no rows or more than NQ_MAX_BOARD_SIZE, and NQ_ERROR_GRID for a bad row.
 */
nq_status nq_parse(const char *text, size_t length, uint8_t *columns, size_t capacity, uint32_t *n);

/**
 * Writes a puzzle of n rows, up to NQ_MAX_BOARD_SIZE, as the program nqueens does: 'Q' for a
 * queen, '#' for a blocked square and '.' for an empty one. A queen on a blocked square is '!'.
 *
 * queens and blocked are each row's masks, and blocked may be NULL. The size of the text, and
 * needed, are as for nq_render.
 */
nq_status nq_render_puzzle(const nq_mask *queens,
                           const nq_mask *blocked,
                           uint32_t n,
                           char *text,
                           size_t capacity,
                           size_t *needed);

/**
 * Reads one grid, as nq_render_puzzle or `nqueens puzzle` writes it, into each row's masks of
 * queens and of blocked squares. Sets *n to its number of rows. capacity is the number of masks in
 * each output.
 *
 * text and length, and the errors, are as for nq_parse. The queens may attack each other.
 */
nq_status nq_parse_puzzle(const char *text,
                          size_t length,
                          nq_mask *queens,
                          nq_mask *blocked,
                          size_t capacity,
                          uint32_t *n);

/**
 * Returns NQ_OK if a board of n rows, up to NQ_MAX_BOARD_SIZE, is a solution; else NQ_CLASH.
 *
 * On NQ_CLASH, unless clash is NULL, *clash names the first queen that an earlier one attacks,
 * and the first of its attackers.
 */
nq_status nq_check(const uint8_t *columns, uint32_t n, struct nq_clash *clash);

/**
 * From each row's mask of queens, writes each row's attacked squares to attacked, and its attacked
 * queens to clashing. n is at most NQ_MAX_BOARD_SIZE.
 *
 * A row may be empty or hold several queens. No queen attacks its own square, and attacks pass
 * through queens. clashing may be NULL. capacity is the number of masks in each output.
 */
nq_status nq_attacks(const nq_mask *queens,
                     uint32_t n,
                     nq_mask *attacked,
                     nq_mask *clashing,
                     size_t capacity);

/**
 * Turns a position into the masks that the solvers take. From each row's masks of queens and of
 * blocked squares, writes each row's mask of the squares that are neither blocked nor attacked.
 *
 * n is at most NQ_MAX_BOARD_SIZE. blocked may be NULL. If a queen is attacked or stands on a
 * blocked square, this returns NQ_CLASH. The masks are still written, with 0 for that row. Without
 * NQ_MAX_N, a search, a listing or an nq_counter needs each mask copied to an nq_search_mask.
 */
nq_status nq_allowed(const nq_mask *queens,
                     const nq_mask *blocked,
                     uint32_t n,
                     nq_mask *allowed,
                     size_t capacity);

/**
 * Writes a board of n rows, up to NQ_MAX_BOARD_SIZE, turned or flipped. image may equal columns.
 *
 * Returns NQ_CLASH, and writes nothing, if two queens share a column.
 */
nq_status nq_transform(const uint8_t *columns,
                       uint32_t n,
                       nq_symmetry symmetry,
                       uint8_t *image,
                       size_t capacity);

/**
 * Sets *fundamental to whether a board comes first, in lexicographic order, among its eight
 * images. Filter a search with it to get one solution of each symmetry class.
 *
 * n is at most NQ_MAX_BOARD_SIZE. Returns NQ_CLASH, and writes nothing, if two queens share a
 * column.
 */
nq_status nq_is_fundamental(const uint8_t *columns, uint32_t n, bool *fundamental);

/**
 * Sets *total to the number of solutions for n, up to NQ_MAX_COUNT_SIZE, by backtracking.
 *
 * It needs no workspace and little flash, but is far slower than nq_count, and never pauses.
 */
nq_status nq_count_search(uint32_t n, uint64_t *total);

/**
 * Starts a series of puzzles of one grade with n rows, up to NQ_MAX_PLAY_SIZE.
 *
 * The seed may be any number. It gives the same series on every platform, with or without NQ_MAX_N
 * and under any budgets, in every release from 1.2 on. So you may store a seed in place of its
 * puzzles. `nqueens puzzle --limit` passes over repeated answers, so its series is not this one.
 */
nq_status nq_maker_init(struct nq_maker *maker, uint32_t n, nq_grade grade, uint64_t seed);

/**
 * Writes the next puzzle, as each row's masks of placed queens and of blocked squares, and
 * returns NQ_OK. capacity is the number of masks in each output.
 *
 * The puzzle has exactly one solution, and dropping any clue would give it more solutions or
 * another grade. Only medium 4x4 and hard 5x5 puzzles have blocked squares. The series has no end,
 * so puzzles recur. Returns NQ_NO_SOLUTION where no puzzle exists: for n = 2 and 3, for medium and
 * hard at n = 1, and for hard at n = 4.
 *
 * Subtracts the steps taken from *budget, and returns NQ_PAUSED if it reaches zero first. A step
 * places at most n queens, and then makes one guess or checks each row and column once for squares
 * to strike.
 */
nq_status nq_maker_step(struct nq_maker *maker,
                        uint32_t *budget,
                        nq_mask *queens,
                        nq_mask *blocked,
                        size_t capacity);

/**
 * Starts on a puzzle of n rows, up to NQ_MAX_PLAY_SIZE. Then call nq_coach_grade or nq_coach_move.
 *
 * queens and blocked are each row's masks of the puzzle's clues. played holds the player's queens,
 * right or wrong, and may hold the puzzle's too. blocked and played may be NULL. The masks are
 * copied, so call this again after each move. Returns NQ_CLASH if one of the puzzle's own queens
 * is attacked by another or stands on a blocked square; the coach then finds no solution.
 */
nq_status nq_coach_init(struct nq_coach *coach,
                        const nq_mask *queens,
                        const nq_mask *blocked,
                        const nq_mask *played,
                        uint32_t n);

/**
 * Sets *grade to the puzzle's grade, ignoring the player's queens, and returns NQ_OK; or returns
 * NQ_NO_SOLUTION or NQ_AMBIGUOUS. Later calls say the same.
 *
 * The budget is as for nq_maker_step. A call of nq_coach_move in between starts the work again.
 */
nq_status nq_coach_grade(struct nq_coach *coach, uint32_t *budget, nq_grade *grade);

/**
 * Sets *next to the player's next move, and returns NQ_OK. Returns NQ_DONE if the board is solved,
 * and NQ_NO_SOLUTION if the puzzle itself has none. Later calls say the same.
 *
 * If the position can be finished, the move places a queen by the simplest rule that applies.
 * Otherwise it takes back one of the player's, never a clue. Following the moves always ends in a
 * solution.
 *
 * The budget is as for nq_maker_step. A call of nq_coach_grade in between starts the work again.
 *
 * Its search suits up to about 12 rows, and a maker's puzzles. On a larger board it can take
 * millions of steps to see that a position has no solution. For those, leave NQ_MAX_N undefined
 * and use nq_coach_move_exact.
 */
nq_status nq_coach_move(struct nq_coach *coach, uint32_t *budget, struct nq_move *next);

/**
 * Starts on the strikes behind the move that a coach has just given. The position is copied, so
 * the coach is then free for other work. Then call nq_explanation_step or nq_explanation_trial.
 *
 * Returns NQ_ERROR_STATE unless the last call on the coach was for a move, and did not pause.
 */
nq_status nq_explanation_init(struct nq_explanation *explanation, const struct nq_coach *coach);

/**
 * Sets *strike to the next strike, and returns NQ_OK; or returns NQ_DONE.
 *
 * Each strike is valid once those before it are made. Together they leave only the move's square
 * open in its row or column, and every one is needed. Only a move whose reason is
 * NQ_REASON_STRUCK_ROW or NQ_REASON_STRUCK_COLUMN has any.
 *
 * The budget is as for nq_maker_step. Nearly all of the steps come before the first strike.
 */
nq_status nq_explanation_step(struct nq_explanation *explanation,
                              uint32_t *budget,
                              struct nq_strike *strike);

/**
 * nq_explanation_step, but it goes on by trial where the two rules stop. Sets *trial to the next
 * strike, and returns NQ_OK; or returns NQ_DONE. Either way it sets *next to the move to make, if
 * the coach had one. What it gives depends on the coach's reason:
 *
 * NQ_REASON_SEARCH: strikes that force a queen. That queen, which may not be the coach's, is then
 * the move, with NQ_REASON_STRUCK_ROW or NQ_REASON_STRUCK_COLUMN. The chains are as short as can
 * be.
 *
 * NQ_REASON_DEAD_END: one trial, of the queen to take back, with all other queens on the board.
 *
 * If there are no such chains, it gives nothing, and the move is the coach's. For any other
 * reason it gives the strikes of nq_explanation_step. The budget is as for that call.
 */
nq_status nq_explanation_trial(struct nq_explanation *explanation,
                               uint32_t *budget,
                               struct nq_trial *trial,
                               struct nq_move *next);

#if !(defined(NQ_MAX_N) || defined(NQ_16_BIT))
/**
 * The fewest words of workspace to list n rows, as NQ_LIST_MIN_WORDS(n); 0 for a bad n. It is all
 * that a microcontroller uses.
 */
size_t nq_list_min_words(uint32_t n);

/**
 * The words of workspace at which a desktop lists n rows fastest, as NQ_LIST_WORDS(n); 0 for a
 * bad n. That is 12 KiB for each row. With under a quarter of it, no vector code runs.
 */
size_t nq_list_words(uint32_t n);

/**
 * Starts a listing of n rows, from 1 to NQ_MAX_SEARCH_SIZE.
 *
 * allowed is NULL for the empty board, or n masks as for nq_search_init_masked. options is 0, or
 * an NQ_KERNEL_ value; NQ_LIST_ANY_ORDER may be ORed in, and NQ_LIST_FUNDAMENTAL if allowed is
 * NULL. A vector kernel that is asked for by name needs a quarter of NQ_LIST_WORDS(n).
 */
nq_status nq_list_init(struct nq_list *list,
                       uint32_t n,
                       const nq_search_mask *allowed,
                       uint32_t options);

/**
 * Packs the next boards into boards, n bytes apart, and sets *stored to how many.
 *
 * capacity is in bytes, and must be at least n. Returns NQ_FULL if another board did not fit: the
 * next call starts with it. Returns NQ_DONE at the end, even for an exact fit. Subtracts the steps
 * taken from *budget, and returns NQ_PAUSED if it reaches zero first. In all three cases, boards
 * may have been stored. A step tries one partial board, or gives one board with any turned and
 * flipped copies of it, or is a step of nq_complete_step. The first few clear the workspace.
 */
nq_status nq_list_fill(struct nq_list *list,
                       uint32_t *budget,
                       uint64_t *workspace,
                       size_t words,
                       uint8_t *boards,
                       size_t capacity,
                       size_t *stored);

/**
 * Skips the next boards, starts *part as a listing of just those, and returns NQ_OK; or returns
 * NQ_DONE. The budget is as for nq_list_fill.
 *
 * Use it for threads: each calls nq_list_fill on a part, with its own workspace. In order, the
 * parts give the same boards as the listing. A part is never empty, and on an empty board it holds
 * up to some thousands of boards. Returns NQ_ERROR_STATE once the listing has given a board; with
 * NQ_LIST_ANY_ORDER, it may do so after any call of nq_list_fill.
 */
nq_status nq_list_split(struct nq_list *list,
                        uint32_t *budget,
                        uint64_t *workspace,
                        size_t words,
                        struct nq_list *part);

/**
 * The fewest words of workspace to count n rows, as NQ_COUNT_MIN_WORDS(n); 0 for a bad n.
 *
 * A desktop counts at full speed with nq_count_words(n) words, and many times slower with fewer
 * than NQ_COUNT_VECTOR_WORDS(n). A microcontroller gains from a workspace only if n is at least 16
 * and it has about 32 KiB or more. Otherwise nq_count backtracks, as nq_count_search does.
 */
size_t nq_count_min_words(uint32_t n);

/**
 * The most words of workspace that a count uses, as NQ_COUNT_WORDS(n); 0 for a bad n.
 * That is from 256 KiB to 128 MiB: too much for a stack.
 */
size_t nq_count_words(uint32_t n);

/**
 * Sets *total to the number of solutions for n, up to NQ_MAX_COUNT_SIZE, on the fastest kernel
 * that the processor has.
 *
 * The workspace needs at least NQ_COUNT_MIN_WORDS(n) words, and may hold anything. The call
 * never pauses; use an nq_counter to bound it, or to share the work among threads.
 */
nq_status nq_count(uint32_t n, uint32_t *workspace, size_t words, uint64_t *total);

/**
 * Starts a count of the empty board of n rows, with all of its units selected.
 *
 * options is 0 or an NQ_KERNEL_ value; NQ_COUNT_FUNDAMENTAL may be ORed in. Returns
 * NQ_ERROR_KERNEL if the processor lacks that kernel.
 */
nq_status nq_counter_init(struct nq_counter *counter, uint32_t n, uint32_t options);

/**
 * nq_counter_init for a puzzle, with the masks of nq_search_init_masked. NQ_COUNT_FUNDAMENTAL
 * gives NQ_ERROR_ARGUMENT, since a puzzle need not be symmetric. A counter is slow on a board with
 * few open squares; nq_count_puzzle uses the exact solver for those.
 */
nq_status nq_counter_init_masked(struct nq_counter *counter,
                                 uint32_t n,
                                 const nq_search_mask *allowed,
                                 uint32_t options);

/**
 * Sets *units to the number of units in the whole count. A puzzle may have none.
 */
nq_status nq_counter_units(const struct nq_counter *counter, uint32_t *units);

/**
 * Drops any work in progress, and selects the units from first up to but not including end.
 *
 * Neighbouring units share their set-up, so give each counter runs of them. Returns
 * NQ_ERROR_ARGUMENT if the range runs backwards or past the last unit.
 */
nq_status nq_counter_select(struct nq_counter *counter, uint32_t first, uint32_t end);

/**
 * Lets machines share a count with no messages. The count is cut into shards that take about
 * equally long, numbered from 0, and each shard is some runs of neighbouring units. This selects
 * one run of one shard, as nq_counter_select would.
 *
 * Pass a run_number of 0, 1, 2 and so on. Past the last run it returns NQ_DONE, and changes
 * nothing. The shards are those of `nqueens count --shard`, in every release. Returns
 * NQ_ERROR_ARGUMENT unless shard is below shards.
 */
nq_status nq_counter_select_shard(struct nq_counter *counter,
                                  uint32_t shard,
                                  uint32_t shards,
                                  uint32_t run_number);

/**
 * Works on the selected units for at most *budget steps, and subtracts the steps taken.
 *
 * Returns NQ_PAUSED if the budget reaches zero first. When the units are finished, sets *tally
 * to their sum and returns NQ_OK; after that, NQ_DONE until more are selected.
 *
 * The workspace is as for nq_count; naming a vector kernel needs NQ_COUNT_VECTOR_WORDS(n) words.
 * From the first step until the next init, the workspace is this counter's: pass the same size and
 * contents each time, even after nq_counter_select. The first steps clear it. A step's length grows
 * with n and with the workspace.
 */
nq_status nq_counter_step(struct nq_counter *counter,
                          uint32_t *budget,
                          uint32_t *workspace,
                          size_t words,
                          struct nq_tally *tally);

/**
 * Adds *part to *sum, which must not be *part. The order of the parts does not matter.
 */
nq_status nq_tally_add(struct nq_tally *sum, const struct nq_tally *part);

/**
 * Sets *total to the count. Any counter that was started for the same count will do.
 *
 * Returns NQ_ERROR_INCOMPLETE if a unit is missing, repeated or from another count. It takes no
 * budget, and hashes each unit's number: a few dozen for n = 14, and up to millions for n = 28.
 */
nq_status nq_tally_finish(const struct nq_tally *tally,
                          const struct nq_counter *counter,
                          uint64_t *total);

/**
 * The most words of workspace that the count of a puzzle uses on this processor. It is 0 unless n
 * is from 1 to NQ_MAX_BOARD_SIZE. NQ_COUNT_PUZZLE_WORDS(n) is for static arrays.
 *
 * The fewest are NQ_COMPLETE_WORDS(n), and a microcontroller uses no more. With so few the count
 * visits the solutions one by one, which is many times slower where there are many.
 */
size_t nq_count_puzzle_words(uint32_t n);

/**
 * Sets *total to the number of solutions of a puzzle, by the quickest method: a search if few squares
 * are open, and otherwise the method of nq_count.
 *
 * Up to about 10 rows, counting the boards of nq_search_init_masked takes far less flash and RAM.
 *
 * n and allowed are as for nq_complete_init. nq_count_puzzle_words tells the size of the
 * workspace, which may hold anything. The call never pauses; use an nq_puzzle_counter to bound it.
 */
nq_status nq_count_puzzle(uint32_t n,
                          const nq_mask *allowed,
                          uint64_t *workspace,
                          size_t words,
                          uint64_t *total);

/**
 * Starts the count of nq_count_puzzle, for nq_puzzle_counter_step to do. The masks are copied.
 */
nq_status nq_puzzle_counter_init(struct nq_puzzle_counter *counter,
                                 uint32_t n,
                                 const nq_mask *allowed,
                                 uint64_t *workspace,
                                 size_t words);

/**
 * Counts for at most *budget steps, and subtracts the steps taken. Returns NQ_PAUSED if the budget
 * reaches zero first. In the end it sets *total and returns NQ_OK; later calls say the same.
 *
 * A step is as in nq_complete_step. On a desktop it may instead be as in nq_list_fill or
 * nq_counter_step.
 */
nq_status nq_puzzle_counter_step(struct nq_puzzle_counter *counter,
                                 uint32_t *budget,
                                 uint64_t *workspace,
                                 size_t words,
                                 uint64_t *total);
#endif

#if !defined(NQ_MAX_N)
/**
 * The words of workspace that an nq_complete needs for n rows. It is 0 unless n is from 1 to
 * NQ_MAX_BOARD_SIZE. NQ_COMPLETE_WORDS(n) is the same, for static arrays. More are not used, except
 * as nq_complete_hints says.
 */
size_t nq_complete_words(uint32_t n);

/**
 * Starts on the puzzle that allows row r's queen in the columns of allowed[r], for r below n.
 * n is at most NQ_MAX_BOARD_SIZE. Then call either nq_complete_step or nq_complete_hints.
 *
 * For a placed queen, set just its bit; for a blocked square, clear its bit. Bits past the last
 * column are ignored. The masks are copied. The seed, which may be any number, shuffles the order
 * of the solutions; that order is the same on every platform, but may change with the release.
 */
nq_status nq_complete_init(struct nq_complete *solver,
                           uint32_t n,
                           const nq_mask *allowed,
                           uint64_t seed,
                           uint64_t *workspace,
                           size_t words);

/**
 * Writes the next solution to columns[0..n), and returns NQ_OK; or returns NQ_DONE. Each solution
 * comes once, in no stated order. NQ_DONE before the first proves that there is none.
 *
 * Subtracts the steps taken from *budget, and returns NQ_PAUSED if it reaches zero first. A step
 * places one queen, makes or takes back one choice, or looks at one row or column. The first few
 * clear the workspace.
 *
 * NQ_ERROR_INTERNAL means that the state or the workspace was overwritten.
 */
nq_status nq_complete_step(struct nq_complete *solver,
                           uint32_t *budget,
                           uint64_t *workspace,
                           size_t words,
                           uint8_t *columns,
                           size_t capacity);

/**
 * Writes each row's mask of the squares that some solution uses, placed queens included, to
 * masks[0..n), and returns NQ_OK; or returns NQ_NO_SOLUTION. Later calls say the same.
 *
 * The budget is as for nq_complete_step. To switch to that function, call nq_complete_init again.
 *
 * If words is exactly NQ_LIST_WORDS(n), a desktop may use them all. That can make a hard puzzle of
 * 9 to 20 rows several times faster.
 */
nq_status nq_complete_hints(struct nq_complete *solver,
                            uint32_t *budget,
                            uint64_t *workspace,
                            size_t words,
                            nq_mask *masks,
                            size_t capacity);

/**
 * nq_coach_move with the exact solver, so that it stalls only where nq_complete_step would.
 *
 * The workspace needs NQ_COMPLETE_WORDS(n) words, and may hold anything at first. Pass the same
 * one, unchanged, until the move comes. Some steps are as in nq_complete_step. A call of
 * nq_coach_move or nq_coach_grade in between starts the work again.
 *
 * If there are several right moves, it may pick a different one from nq_coach_move. If the bare
 * puzzle is slow to solve, it takes back a queen that clashes, or the only one played, even though
 * the puzzle may have no solution.
 */
nq_status nq_coach_move_exact(struct nq_coach *coach,
                              uint32_t *budget,
                              uint64_t *workspace,
                              size_t words,
                              struct nq_move *next);

/**
 * Sets *column to the column of this row's queen in one fixed solution, in constant time.
 *
 * n may be any number but 0. Returns NQ_NO_SOLUTION for 2 and 3.
 */
nq_status nq_large_column(uint32_t n, uint32_t row, uint32_t *column);
#endif

#if !(defined(NQ_MAX_N) || defined(NQ_16_BIT))
/**
 * The words of workspace that nq_large_step needs for n rows, open_rows of them NQ_LARGE_OPEN;
 * more are not used. It is 0 unless n is from 1 to NQ_MAX_LARGE_SIZE.
 *
 * That is 10 bits a row, and more if at most 64 rows are open. If you do not know how many will
 * be, pass 64 for open_rows, or n if that is less. For nq_large_check, pass 0.
 * NQ_LARGE_WORDS(n, open_rows) is the same, for static arrays.
 */
size_t nq_large_words(uint32_t n, uint32_t open_rows);

/**
 * Starts on a board of n rows, from 1 to NQ_MAX_LARGE_SIZE. Then call either nq_large_step or
 * nq_large_check. The seed may be any number, and gives the same board on every platform,
 * though perhaps another in a later release.
 */
nq_status nq_large_init(struct nq_large *large, uint32_t n, uint64_t seed);

/**
 * Gives a queen to each row of columns[0..n) that is NQ_LARGE_OPEN, and returns NQ_OK. The other
 * rows hold placed queens, which stay. With every row open, the result is a random board; up to
 * n = 12, with nothing blocked, every solution has the same chance.
 *
 * blocked lists squares that get no queen, sorted by row and then column (else NQ_ERROR_ARGUMENT).
 * It may be NULL if blocked_count is 0.
 *
 * Subtracts the steps taken from *budget, and returns NQ_PAUSED if it reaches zero first. Until
 * NQ_OK, the open rows hold values of no meaning. NQ_NO_SOLUTION is certain. With at most 64 open
 * rows the job always ends; with more, a position that has no solution may pause for ever.
 * NQ_CLASH means that two placed queens attack each other, and sets *clash as nq_check does.
 *
 * Some errors show only as the arrays are read: a square off the board, an unsorted blocked list,
 * too few words for the open rows. These use steps and change the state, but not columns.
 */
nq_status nq_large_step(struct nq_large *large,
                        uint32_t *budget,
                        const struct nq_square *blocked,
                        size_t blocked_count,
                        uint64_t *workspace,
                        size_t words,
                        uint32_t *columns,
                        size_t capacity,
                        struct nq_clash *clash);

/**
 * nq_check for a large board, in linear time. count is the length of columns, at least n.
 * NQ_LARGE_OPEN gives NQ_ERROR_OFF_BOARD. It checks one board: later calls repeat the verdict
 * without looking, so call nq_large_init again for each board.
 *
 * The budget is as for nq_large_step. A step looks at one queen or clears a few words.
 */
nq_status nq_large_check(struct nq_large *large,
                         uint32_t *budget,
                         const uint32_t *columns,
                         size_t count,
                         uint64_t *workspace,
                         size_t words,
                         struct nq_clash *clash);
#endif

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#if defined(__GNUC__)
/* -fpack-struct or #pragma pack would let a state lie at an address that faults on a Cortex-M0. */
struct nq_after_a_byte_ {
    char byte;
    nq_search state;
};
#if defined(__i386__) || defined(NQ_MAX_N)
#define NQ_STATE_ALIGNMENT_ __alignof__(uint32_t)
#else
#define NQ_STATE_ALIGNMENT_ __alignof__(uint64_t)
#endif
typedef char nq_states_must_be_aligned_so_do_not_pack_structs_in_this_file
    [offsetof(struct nq_after_a_byte_, state) >= NQ_STATE_ALIGNMENT_ ? 1 : -1];
#endif

#if defined(__GNUC__) && !defined(__cplusplus)
/*
 * A C compiler may only warn of a pointer to the wrong kind of mask, and the call then gives a wrong
 * answer. So each call that takes masks is first tried, inside sizeof, on a type that takes no other
 * pointer. That adds no code, and each argument is evaluated once.
 */
typedef union __attribute__((__transparent_union__)) {
    const nq_mask *masks;
} nq_mask_array_;
typedef union __attribute__((__transparent_union__)) {
    const nq_search_mask *masks;
} nq_search_mask_array_;
#define NQ_TRY_(name, types, ...) \
    ((void)sizeof(__extension__((int(*) types)0)(__VA_ARGS__)), name(__VA_ARGS__))

#if !defined(NQ_MAX_N)
#define nq_search_init_masked(...) NQ_TRY_(nq_search_init_masked, \
    (const void *, uint32_t, nq_search_mask_array_), __VA_ARGS__)
#define nq_render_puzzle(...) NQ_TRY_(nq_render_puzzle, \
    (nq_mask_array_, nq_mask_array_, ...), __VA_ARGS__)
#define nq_parse_puzzle(...) NQ_TRY_(nq_parse_puzzle, \
    (const void *, size_t, nq_mask_array_, nq_mask_array_, ...), __VA_ARGS__)
#define nq_attacks(...) NQ_TRY_(nq_attacks, \
    (nq_mask_array_, uint32_t, nq_mask_array_, nq_mask_array_, ...), __VA_ARGS__)
#define nq_allowed(...) NQ_TRY_(nq_allowed, \
    (nq_mask_array_, nq_mask_array_, uint32_t, nq_mask_array_, ...), __VA_ARGS__)
#define nq_maker_step(...) NQ_TRY_(nq_maker_step, \
    (const void *, const void *, nq_mask_array_, nq_mask_array_, ...), __VA_ARGS__)
#define nq_coach_init(...) NQ_TRY_(nq_coach_init, \
    (const void *, nq_mask_array_, nq_mask_array_, nq_mask_array_, ...), __VA_ARGS__)
#define nq_list_init(...) NQ_TRY_(nq_list_init, \
    (const void *, uint32_t, nq_search_mask_array_, ...), __VA_ARGS__)
#define nq_counter_init_masked(...) NQ_TRY_(nq_counter_init_masked, \
    (const void *, uint32_t, nq_search_mask_array_, ...), __VA_ARGS__)
#define nq_count_puzzle(...) NQ_TRY_(nq_count_puzzle, \
    (uint32_t, nq_mask_array_, ...), __VA_ARGS__)
#define nq_puzzle_counter_init(...) NQ_TRY_(nq_puzzle_counter_init, \
    (const void *, uint32_t, nq_mask_array_, ...), __VA_ARGS__)
#define nq_complete_init(...) NQ_TRY_(nq_complete_init, \
    (const void *, uint32_t, nq_mask_array_, ...), __VA_ARGS__)
#define nq_complete_hints(...) NQ_TRY_(nq_complete_hints, \
    (const void *, const void *, const void *, size_t, nq_mask_array_, ...), __VA_ARGS__)
#elif NQUEENS_H_WIDTH == 8
#define nq_search_init_masked_8(...) NQ_TRY_(nq_search_init_masked_8, \
    (const void *, uint32_t, nq_search_mask_array_), __VA_ARGS__)
#define nq_render_puzzle_8(...) NQ_TRY_(nq_render_puzzle_8, \
    (nq_mask_array_, nq_mask_array_, ...), __VA_ARGS__)
#define nq_parse_puzzle_8(...) NQ_TRY_(nq_parse_puzzle_8, \
    (const void *, size_t, nq_mask_array_, nq_mask_array_, ...), __VA_ARGS__)
#define nq_attacks_8(...) NQ_TRY_(nq_attacks_8, \
    (nq_mask_array_, uint32_t, nq_mask_array_, nq_mask_array_, ...), __VA_ARGS__)
#define nq_allowed_8(...) NQ_TRY_(nq_allowed_8, \
    (nq_mask_array_, nq_mask_array_, uint32_t, nq_mask_array_, ...), __VA_ARGS__)
#define nq_maker_step_8(...) NQ_TRY_(nq_maker_step_8, \
    (const void *, const void *, nq_mask_array_, nq_mask_array_, ...), __VA_ARGS__)
#define nq_coach_init_8(...) NQ_TRY_(nq_coach_init_8, \
    (const void *, nq_mask_array_, nq_mask_array_, nq_mask_array_, ...), __VA_ARGS__)
#else
#define nq_search_init_masked_16(...) NQ_TRY_(nq_search_init_masked_16, \
    (const void *, uint32_t, nq_search_mask_array_), __VA_ARGS__)
#define nq_render_puzzle_16(...) NQ_TRY_(nq_render_puzzle_16, \
    (nq_mask_array_, nq_mask_array_, ...), __VA_ARGS__)
#define nq_parse_puzzle_16(...) NQ_TRY_(nq_parse_puzzle_16, \
    (const void *, size_t, nq_mask_array_, nq_mask_array_, ...), __VA_ARGS__)
#define nq_attacks_16(...) NQ_TRY_(nq_attacks_16, \
    (nq_mask_array_, uint32_t, nq_mask_array_, nq_mask_array_, ...), __VA_ARGS__)
#define nq_allowed_16(...) NQ_TRY_(nq_allowed_16, \
    (nq_mask_array_, nq_mask_array_, uint32_t, nq_mask_array_, ...), __VA_ARGS__)
#define nq_maker_step_16(...) NQ_TRY_(nq_maker_step_16, \
    (const void *, const void *, nq_mask_array_, nq_mask_array_, ...), __VA_ARGS__)
#define nq_coach_init_16(...) NQ_TRY_(nq_coach_init_16, \
    (const void *, nq_mask_array_, nq_mask_array_, nq_mask_array_, ...), __VA_ARGS__)
#endif
#endif

#endif  /* NQUEENS_H */

/* The include guard skips a second include, so a later NQ_MAX_N would be ignored. */
#if defined(NQ_MAX_N) && NQ_MAX_N + 0 != NQUEENS_H_WIDTH
#error "Define NQ_MAX_N before the first include of nqueens.h, and do not change it."
#endif
