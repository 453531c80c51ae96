#define NQ_MAX_N 16
#include "trial.c"
