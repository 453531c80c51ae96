/* Reads a board from text, and names two queens that attack each other. */
#include <stdio.h>
#include <string.h>

#include "nqueens.h"

int main(void) {
    const char *text = ".Q..\n...Q\n..Q.\nQ...\n";
    uint8_t columns[NQ_MAX_BOARD_SIZE];
    uint32_t n;
    nq_clash clash;

    if (nq_parse(text, strlen(text), columns, sizeof columns, &n) != NQ_OK) return 1;
    nq_status status = nq_check(columns, n, &clash);
    if (status == NQ_CLASH)
        printf("the queens of rows %u and %u clash\n", (unsigned)clash.first_row,
               (unsigned)clash.second_row);
    else
        puts(nq_status_message(status));
    return status < 0;
}
