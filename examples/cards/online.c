#include "online.h"

#include "commands.h"
#include "keyboard.h"
#include "view.h"

#include <inttypes.h>
#include <signal.h>

/* Spaces out pasted lines, so that they stay within the server's rate limit. */
static const double COMMAND_SECONDS = 0.2;

static volatile sig_atomic_t is_interrupted;

static void interrupt(int signal_number) {
    (void)signal_number;
    is_interrupted = 1;
}

static onrep_udp *open_socket(onrep_world *world, const char *address, onrep_error *error) {
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    onrep_udp *udp = onrep_udp_create(world, ONREP_DESC(onrep_udp_desc, .address = address));
    if (!udp) *error = *onrep_last_error(world);
    return udp;
}

/* Sends, sleeps and receives: all that lies between two frames. */
static bool exchange(onrep_world *world, onrep_udp *udp, onrep_error *error) {
    fflush(stdout);
    bool is_well = onrep_udp_send(udp) == ONREP_OK &&
                   onrep_udp_wait(udp, COMMAND_SECONDS) == ONREP_OK &&
                   onrep_udp_receive(udp) == ONREP_OK;
    if (!is_well) *error = *onrep_last_error(world);
    return is_well;
}

bool online_serve(const onrep_schema *schema, const char *address, server_settings settings,
                  onrep_error *error) {
    server s;
    if (onrep_random_bytes(&settings.seed, sizeof settings.seed, error) != ONREP_OK ||
        !server_create(&s, schema, settings, error))
        return false;
    onrep_udp *udp = open_socket(s.world, address, error);
    bool is_well = udp != NULL;
    if (is_well) printf("listening on port %" PRIu32 "\n", onrep_udp_port(udp));

    while (is_well && onrep_world_status(s.world) != ONREP_STATUS_CLOSED) {
        if (is_interrupted) onrep_close(s.world, NULL);
        is_well = exchange(s.world, udp, error);
        server_update(&s);
    }
    onrep_udp_destroy(udp);
    server_destroy(&s);
    return is_well;
}

/* What was last drawn. */
typedef struct scene {
    bool is_drawn;
    int room, phase, round;
    const seat_state *seat;
    int turn; /* The move that this player must make, from 1, or else zero. */
} scene;

typedef struct terminal {
    client client;
    keyboard keyboard;
    uint64_t token;
    double next_command_at;
    scene scene;
} terminal;

/* Returns false if the connection has failed. */
static bool take_events(terminal *t, onrep_error *error) {
    for (const onrep_event *event; (event = client_poll(&t->client));) {
        view_event(stdout, &t->client, event);
        if (event->type == ONREP_EVENT_PEER_JOINED)
            printf("Type help for the commands. To come back, join with --token %" PRIu64 "\n",
                   t->token);
        if (event->type != ONREP_EVENT_PEER_LEFT && event->type != ONREP_EVENT_PEER_REFUSED)
            continue;
        if (event->flags & ONREP_EVENT_IS_ENDED_HERE && !t->client.has_failed) return true;
        snprintf(error->message, sizeof error->message, "disconnected: %s", event->text);
        return false;
    }
    return true;
}

/* Redraws for a new room, phase, round or seat, and prompts once in each turn. */
static void draw(terminal *t) {
    const client *c = &t->client;
    const player_state *me = client_player(c);
    const table *at = client_table(c);
    if (!me || (me->room != LOBBY_ROOM && !at)) return;

    scene now = {.is_drawn = true, .room = me->room, .seat = client_seat(c)};
    if (at) {
        now.phase = at->state.phase;
        now.round = at->state.round;
        now.turn = client_has_turn(c) ? at->state.log.count + 1 : 0;
    }
    const scene *was = &t->scene;
    if (!was->is_drawn || now.room != was->room || now.seat != was->seat ||
        now.phase != was->phase || now.round != was->round) {
        view_room(stdout, c);
    } else if (now.turn && now.turn != was->turn) {
        view_cards(stdout, c);
    }
    t->scene = now;
}

/* Lines wait while the level changes, since the client then has no actor to call on. */
static void take_command(terminal *t) {
    client *c = &t->client;
    if (!client_player(c) || onrep_world_status(c->world) != ONREP_STATUS_ONLINE ||
        onrep_time(c->world) < t->next_command_at)
        return;
    const char *line = t->keyboard.has_ended ? "quit" : keyboard_line(&t->keyboard);
    if (!line) return;
    t->next_command_at = onrep_time(c->world) + COMMAND_SECONDS;
    const char *mistake = command_run(c, line, stdout);
    if (mistake) printf("* %s\n", mistake);
}

bool online_join(const onrep_schema *schema, const char *address, const char *name, uint64_t token,
                 onrep_error *error) {
    terminal t = {.token = token};
    if (!token && onrep_random_bytes(&t.token, sizeof t.token, error) != ONREP_OK) return false;
    if (!client_create(&t.client, schema, name, t.token, error)) return false;
    onrep_udp *udp = open_socket(t.client.world, address, error);
    bool is_well = udp != NULL;

    while (is_well && onrep_world_status(t.client.world) != ONREP_STATUS_CLOSED) {
        if (is_interrupted) onrep_close(t.client.world, NULL);
        is_well = exchange(t.client.world, udp, error) && take_events(&t, error);
        draw(&t);
        take_command(&t);
    }
    onrep_udp_destroy(udp);
    client_destroy(&t.client);
    return is_well;
}
