/* Puts the news into words. */
#include "narrator.h"

#include "character.h"

static const char *const deeds[] = {
    [NEWS_ENTERED] = "enters",
    [NEWS_LEFT] = "leaves",
    [NEWS_KILLED_ENEMY] = "kills an enemy",
    [NEWS_FELL] = "falls",
    [NEWS_CAME_BACK] = "comes back",
    [NEWS_DRAINING] = "drains a life mana",
    [NEWS_DRAIN_ENDED] = "stops draining",
};

static const char *const drain_ends[] = {
    [DRAIN_MANA_EMPTY] = "the mana is empty",
    [DRAIN_OUT_OF_RANGE] = "out of range",
    [DRAIN_LIFE_FULL] = "life is full",
    [DRAIN_FELL] = "fallen",
};

const char *narrate_drain_end(drain_end why) {
    return drain_ends[why];
}

void narrate(onrep_world *world, const news *item, void *context) {
    (void)context;
    if (!deeds[item->kind]) return;
    const character *c = onrep_read(world, item->character);
    printf("%6.1f s  ", game_time(world));
    text_print(stdout, c->name);
    printf(" %s", deeds[item->kind]);
    if (item->kind == NEWS_DRAIN_ENDED) printf(": %s", drain_ends[item->why]);
    printf(" (score %lu, life %ld)\n", (unsigned long)c->score, (long)c->life);
    fflush(stdout);
}
