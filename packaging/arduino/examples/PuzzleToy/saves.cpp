/*
 * The game in the EEPROM. Each save goes to the next slot of a ring, so the one before it stays
 * whole if the power fails, and the slots share the wear.
 */
#include <EEPROM.h>
#include <stddef.h>
#include <util/crc16.h>

#include "toy.h"

struct Record {
    /* One more than in the save before, modulo 256. */
    uint8_t serial;
    saved_game game;
    uint16_t checksum;
};

/* A slot is a mark and then a record. Another layout would need another mark. */
const uint8_t WHOLE_MARK = 'Q', UNFINISHED_MARK = 0;
const int SLOT_SIZE = 1 + sizeof(Record), SLOTS = 512 / SLOT_SIZE;

static uint8_t next_slot, next_serial;

static uint16_t checksum_of(const Record &record) {
    const uint8_t *bytes = reinterpret_cast<const uint8_t *>(&record);
    uint16_t crc = 0xFFFF;
    for (size_t i = 0; i < offsetof(Record, checksum); i++) crc = _crc_xmodem_update(crc, bytes[i]);
    return crc;
}

bool load_game(saved_game *game) {
    bool is_found = false;
    for (uint8_t slot = 0; slot < SLOTS; slot++) {
        Record record;
        if (EEPROM.read(slot * SLOT_SIZE) != WHOLE_MARK) continue;
        EEPROM.get(slot * SLOT_SIZE + 1, record);
        /* The serials in the ring are close together, so their difference tells which is newer. */
        bool is_newest = !is_found || int8_t(record.serial - next_serial) >= 0;
        if (!is_newest || record.checksum != checksum_of(record)) continue;
        *game = record.game;
        next_slot = (slot + 1) % SLOTS;
        next_serial = record.serial + 1;
        is_found = true;
    }
    return is_found;
}

void save_game(const saved_game *game) {
    Record record = {next_serial++, *game, 0};
    record.checksum = checksum_of(record);
    int address = next_slot * SLOT_SIZE;
    /* Without the mark, a half-written record could fit its checksum by chance. */
    EEPROM.update(address, UNFINISHED_MARK);
    EEPROM.put(address + 1, record);
    EEPROM.update(address, WHOLE_MARK);
    next_slot = (next_slot + 1) % SLOTS;
}
