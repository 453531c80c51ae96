#include "suite.h"

void test_status(void) {
    const char *unknown = nq_status_message(INT32_MAX);
    CHECK(strcmp(unknown, "unknown status") == 0);
    CHECK(strcmp(nq_status_message(INT32_MIN), unknown) == 0);
    CHECK(strcmp(nq_status_message(NQ_ERROR_NULL), "NULL pointer") == 0);
    CHECK(strcmp(nq_status_message(NQ_ERROR_STATE), "state from another build, or not ready") == 0);

    for (nq_status status = NQ_ERROR_INTERNAL; status <= NQ_AMBIGUOUS; status++) {
        CHECK(strcmp(nq_status_message(status), unknown) != 0);
        for (nq_status other = NQ_ERROR_INTERNAL; other < status; other++)
            CHECK(strcmp(nq_status_message(status), nq_status_message(other)) != 0);
    }
}
