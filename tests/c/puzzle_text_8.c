#define NQ_MAX_N 8
#include "puzzle_text.c"
