/* What the rules tell whoever presents the game. */
#ifndef MANA_NEWS_H
#define MANA_NEWS_H

#include <onrep/onrep.h>

typedef enum news_kind {
    /* On the server. */
    NEWS_ENTERED,
    NEWS_LEFT,
    NEWS_KILLED_ENEMY,
    NEWS_FELL,
    NEWS_CAME_BACK,
    /* On every machine; a swing may be lost on its way. */
    NEWS_SWUNG,
    NEWS_DRAINING,
    /* On the owner's machine. */
    NEWS_DRAIN_ENDED
} news_kind;

typedef enum drain_end {
    DRAIN_MANA_EMPTY,
    DRAIN_OUT_OF_RANGE,
    DRAIN_LIFE_FULL,
    DRAIN_FELL
} drain_end;

typedef struct news {
    news_kind kind;
    onrep_actor character; /* whom it is about */
    drain_end why;         /* for NEWS_DRAIN_ENDED */
} news;

#endif
