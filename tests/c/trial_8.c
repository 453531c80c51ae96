#define NQ_MAX_N 8
#include "trial.c"
