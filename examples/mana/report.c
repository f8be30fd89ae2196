/* Prints a machine's view of the match, and compares two views. */
#include "report.h"

#include <inttypes.h>
#include <string.h>

#include "character.h"
#include "life_mana.h"

static const float SAME_PLACE = 0.01F;

uint64_t report_life_mana_left(onrep_world *world) {
    uint64_t sum = 0;
    FOR_EACH_ACTOR(actor, world, CLASS_LIFE_MANA) {
        const life_mana *m = onrep_read(world, actor);
        sum += (uint64_t)m->life;
    }
    return sum;
}

/* A handle is the same on every machine, so namesakes are in the same order everywhere. */
static bool sorts_before(onrep_world *world, onrep_actor a, onrep_actor b) {
    const character *first = onrep_read(world, a);
    const character *second = onrep_read(world, b);
    int order = strcmp(first->name, second->name);
    return order < 0 || (order == 0 && a < b);
}

void report_print(FILE *out, onrep_world *world) {
    fprintf(out, "score  life  player\n");
    for (onrep_actor at = 0; (at = character_next(world, at, sorts_before)) != 0;) {
        const character *c = onrep_read(world, at);
        fprintf(out, "%5" PRIu32 "  %4" PRId32 "  ", c->score, c->life);
        text_print(out, c->name);
        fputc('\n', out);
    }
    const game *g = game_of(world);
    fprintf(out, "life mana left: %" PRIu64, report_life_mana_left(world));
    if (onrep_is_server(world)) fprintf(out, ", life drained: %" PRIu64, g->life_drained);
    if (game_has_player(world)) fprintf(out, ", score orbs: %" PRIu64, g->score_orbs);
    fputc('\n', out);
}

void report_print_json(FILE *out, onrep_world *world) {
    const char *separator = "";
    fprintf(out, "{\"players\": [");
    for (onrep_actor at = 0; (at = character_next(world, at, sorts_before)) != 0;) {
        const character *c = onrep_read(world, at);
        fprintf(out, "%s{\"name\": ", separator);
        text_print_json(out, c->name);
        fprintf(out, ", \"score\": %" PRIu32 ", \"life\": %" PRId32 "}", c->score, c->life);
        separator = ", ";
    }
    const game *g = game_of(world);
    fprintf(out, "], \"life_mana_left\": %" PRIu64, report_life_mana_left(world));
    fprintf(out, ", \"score_orbs\": %" PRIu64, g->score_orbs);
    if (onrep_is_server(world)) fprintf(out, ", \"life_drained\": %" PRIu64, g->life_drained);
    fprintf(out, "}\n");
}

static const char *character_difference(const character *a, const character *b) {
    if (!b) return "who is playing";
    if (strcmp(a->name, b->name) != 0) return "a player's name";
    if (a->score != b->score) return "a player's score";
    if (a->life != b->life) return "a player's life";
    if (vec3_distance(a->position, b->position) > SAME_PLACE) return "where a player stands";
    return NULL;
}

static const char *mana_difference(const life_mana *a, const life_mana *b) {
    if (a->life == 0) return NULL; /* torn off, and each machine's own affair */
    if (!b || a->life != b->life) return "the life in a mana";
    if (a->is_at_rest && b->is_at_rest && vec3_distance(a->position, b->position) > SAME_PLACE) {
        return "where a mana rests";
    }
    return NULL;
}

/* Returns the first thing that `a` holds and `b` does not hold alike. */
static const char *unmatched(onrep_world *a, onrep_world *b) {
    FOR_EACH_ACTOR(actor, a, CLASS_CHARACTER) {
        const char *what =
            character_difference(onrep_read(a, actor), read_as(b, actor, CLASS_CHARACTER));
        if (what) return what;
    }
    FOR_EACH_ACTOR(actor, a, CLASS_LIFE_MANA) {
        const char *what =
            mana_difference(onrep_read(a, actor), read_as(b, actor, CLASS_LIFE_MANA));
        if (what) return what;
    }
    return NULL;
}

const char *report_difference(onrep_world *server, onrep_world *client) {
    const char *what = unmatched(server, client);
    return what ? what : unmatched(client, server);
}
