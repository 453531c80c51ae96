#define NQ_MAX_N 8
#include "explanation.c"
