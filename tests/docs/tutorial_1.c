/* The tutorial, step 1: a single-player game, without onrep. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>

#include "engine.h"

typedef struct player {
    float x;
    int32_t coins;
} player;

typedef struct coin {
    float x;
} coin;

static void walk(player *p, float stick, double seconds) {
    p->x = fminf(fmaxf(p->x + stick * 20 * (float)seconds, 0), TRACK);
}

static void collect(player *p, coin *c) {
    if (fabsf(p->x - c->x) > 1) return;
    p->coins++;
    c->x = fmodf(c->x + 7, TRACK);
}

int main(void) {
    player me = {0};
    coin gold = {.x = 7};
    while (!wants_to_quit()) {
        int32_t before = me.coins;
        walk(&me, read_stick(), 1.0 / 60);
        collect(&me, &gold);
        if (me.coins != before) printf("your coins: %d\n", me.coins);

        draw(gold.x, '$');
        draw(me.x, '@');
        end_frame();
    }
    return 0;
}
