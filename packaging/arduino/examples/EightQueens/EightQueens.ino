/* Prints the 92 ways to place eight queens. Open the serial monitor at 115200 baud. */
#define NQ_MAX_N 8 /* The largest board, which sets the flash and RAM that the library takes. */
#include <nqueens.h>

#ifdef USE_TINYUSB
#include <Adafruit_TinyUSB.h> /* Adafruit's nRF52840 boards have no Serial without it. */
#endif

const uint32_t N = 8;

nq_search search;

void setup() {
    Serial.begin(115200);
    while (!Serial) continue;

    uint8_t columns[N];
    char text[NQ_RENDER_SIZE(N)];
    if (nq_search_init(&search, N) != NQ_OK) return;
    while (nq_search_next(&search, columns, sizeof columns) == NQ_OK)
        if (nq_render(columns, N, text, sizeof text, NULL) == NQ_OK) Serial.println(text);
}

void loop() {}
