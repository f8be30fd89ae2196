/* The network's recent past, from the library's counters and its traffic profile. */
#ifndef MANA_PLAY_METER_H
#define MANA_PLAY_METER_H

#include "game.h"

/* Traffic is counted for each class, and then for all that belongs to none. */
enum { TRAFFIC_OVERHEAD = CLASS_COUNT, TRAFFIC_KINDS };

enum { METER_READINGS = 80 };

typedef struct reading {
    float round_trip_ms;
    float loss_percent;
    float sent[TRAFFIC_KINDS]; /* bytes a second */
    float received;
} reading;

/* All zero has read nothing. */
typedef struct meter {
    reading readings[METER_READINGS]; /* the newest last */
    double read_time;
    double heard_time; /* when bytes last came */
    uint64_t bits_sent[TRAFFIC_KINDS];
    uint64_t bytes_received;
} meter;

/* Takes a reading if one is due. The world's profile must be running. */
void meter_follow(meter *m, onrep_world *world, double now);

#endif
