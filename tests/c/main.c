/* Usage: suite [AREA | --threads]. Firmware runs every area once. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>

#include "suite.h"

/* areas.mk defines AREAS. */
#define DECLARE_AREA(name) void test_##name(void);
AREAS(DECLARE_AREA)

/* Runs the named area, or all of them for NULL, and returns how many ran. */
static int run_areas(const char *only) {
    int ran = 0;
#define RUN_AREA(name)                       \
    if (!only || strcmp(only, #name) == 0) { \
        RUN(test_##name);                    \
        puts("ok " #name);                   \
        ran++;                               \
    }
    AREAS(RUN_AREA)
    return ran;
}

#ifdef FIRMWARE

int main(void) {
    run_areas(NULL);
    puts("passed");
    return 0;
}

#else
#include <pthread.h>

enum { THREADS = 4, THREAD_STACK = 128 * 1024 };

static void *run_on_thread(void *unused) {
    run_areas(NULL);
    return unused;
}

static void run_on_threads(void) {
    pthread_t threads[THREADS];
    pthread_attr_t small_stack;
    CHECK_EQ(pthread_attr_init(&small_stack), 0);
    CHECK_EQ(pthread_attr_setstacksize(&small_stack, THREAD_STACK), 0);
    for (int i = 0; i < THREADS; i++)
        CHECK_EQ(pthread_create(&threads[i], &small_stack, run_on_thread, NULL), 0);
    for (int i = 0; i < THREADS; i++) CHECK_EQ(pthread_join(threads[i], NULL), 0);
    CHECK_EQ(pthread_attr_destroy(&small_stack), 0);
}

int main(int argc, char **argv) {
    const char *choice = argc > 1 ? argv[1] : NULL;
    if (choice && strcmp(choice, "--threads") == 0) {
        run_on_threads();
    } else if (run_areas(choice) == 0) {
        fprintf(stderr, "there is no area named %s\n", choice);
        return 2;
    }
    puts("passed");
    return 0;
}

#endif
