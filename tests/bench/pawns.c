/* The rules of the workload's scenes and of recordings: the server follows the game's pawns, and
 * each client lists those that it holds, for the checker. */
#include <pthread.h>

#include "checker.h"

typedef struct holding {
    held_actor *actors;
    size_t count, capacity;
} holding;

typedef struct pawns {
    game play;
    checker judge;
    onrep_world *server;
    pthread_mutex_t server_lock; /* for the clients' threads */
    onrep_actor *handles; /* by the game's index; each actor's user pointer is to its entry */
    holding *holdings;    /* by client */
} pawns;

static void *open_pawns(const plan *what, const onrep_schema **schema) {
    pawns *all = zeroed(1, sizeof *all);
    game_open(&all->play, what);
    pthread_mutex_init(&all->server_lock, NULL);
    all->handles = zeroed((size_t)what->scene.actors, sizeof *all->handles);
    all->holdings = zeroed((size_t)what->scene.clients, sizeof *all->holdings);
    checker_open(&all->judge, &all->play, all->handles);
    *schema = all->play.schema;
    return all;
}

static void close_pawns(void *context) {
    pawns *all = context;
    for (int32_t i = 0; i < all->play.world.scene.clients; i++) free(all->holdings[i].actors);
    checker_close(&all->judge);
    game_close(&all->play);
    pthread_mutex_destroy(&all->server_lock);
    free(all->holdings);
    free(all->handles);
    free(all);
}

static void spawn(pawns *all, int32_t index) {
    pawn state = pawn_of(&all->play.world.actors[index]);
    onrep_actor *handle = &all->handles[index];
    *handle =
        onrep_spawn(all->server, 0, ONREP_DESC(onrep_spawn_desc, .state = &state, .user = handle));
    must(all->server, *handle != 0);
}

static void populate(void *context, onrep_world *server) {
    pawns *all = context;
    all->server = server;
    for (int32_t i = 0; i < all->play.world.scene.actors; i++) {
        if (all->play.is_alive[i]) spawn(all, i);
    }
}

static onrep_actor avatar_of(void *context, int32_t client) {
    const pawns *all = context;
    return all->play.plan->recording ? 0 : all->handles[client];
}

static void step(void *context) {
    pawns *all = context;
    game_step(&all->play);
    checker_update(&all->judge);
}

static void write_changes(void *context, onrep_world *server) {
    pawns *all = context;
    const wl_world *source = &all->play.world;
    for (int32_t i = 0; i < source->changed_count; i++) {
        int32_t index = source->changed[i];
        pawn *state = onrep_write(server, all->handles[index]);
        if (state)
            *state = pawn_of(&source->actors[index]);
        else
            must(server, false);
    }
    for (int32_t i = 0; i < source->replaced_count; i++) {
        int32_t index = source->replaced[i];
        onrep_actor old = all->handles[index];
        must(server, !old || onrep_destroy(server, old) == ONREP_OK);
        all->handles[index] = 0;
        if (all->play.is_alive[index]) spawn(all, index);
    }
}

/* The game's index of an actor, or -1 if it is destroyed. */
static int32_t index_of(pawns *all, onrep_actor actor) {
    pthread_mutex_lock(&all->server_lock);
    const onrep_actor *entry =
        onrep_exists(all->server, actor) ? onrep_user_of(all->server, actor) : NULL;
    pthread_mutex_unlock(&all->server_lock);
    return entry ? (int32_t)(entry - all->handles) : -1;
}

static held_actor *find_held(const holding *held, onrep_actor actor) {
    for (size_t i = 0; i < held->count; i++) {
        if (held->actors[i].handle == actor) return &held->actors[i];
    }
    return NULL;
}

static void take_event(void *context, int32_t client, onrep_world *world,
                       const onrep_event *event) {
    pawns *all = context;
    holding *held = &all->holdings[client];
    onrep_actor actor = event->actor;
    if (event->type == ONREP_EVENT_SPAWN) {
        if (find_held(held, actor)) give_up("client %d: an actor spawned twice", client);
        held->actors =
            with_room(held->actors, &held->capacity, held->count + 1, sizeof(held_actor));
        held->actors[held->count++] =
            (held_actor){actor, onrep_read(world, actor), index_of(all, actor)};
    } else if (event->type == ONREP_EVENT_DESPAWN) {
        held_actor *entry = find_held(held, actor);
        if (!entry) give_up("client %d: an actor despawned without a spawn", client);
        *entry = held->actors[--held->count];
    } else if (event->type == ONREP_EVENT_WARNING) {
        give_up("client %d: %s", client, event->text);
    }
}

static uint32_t check(void *context, int32_t client, onrep_world *world, bool is_clean) {
    (void)world;
    const pawns *all = context;
    const holding *held = &all->holdings[client];
    return checker_failures(&all->judge, client, held->actors, held->count, is_clean);
}

const rules pawn_rules = {.open = open_pawns,
                          .close = close_pawns,
                          .populate = populate,
                          .avatar_of = avatar_of,
                          .step = step,
                          .write = write_changes,
                          .take_event = take_event,
                          .check = check};
