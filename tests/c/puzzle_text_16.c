#define NQ_MAX_N 16
#include "puzzle_text.c"
