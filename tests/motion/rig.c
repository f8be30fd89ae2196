/* Runs the machines' frames in the order of the true time. */
#include "motion/rig.h"

#include <math.h>

#include "base/faults.h"
#include "base/heap.h"

enum { MOST_SEATS = 3 };
enum { POLLS = 1, IS_SERVER = 2, IS_OFFLINE = 4 };

#define LINE(...)                                                                                  \
    { .size = sizeof(onrep_faults), .delay = 0.075, __VA_ARGS__ }
const onrep_faults steady_line = LINE(.jitter = 0), jittery_line = LINE(.jitter = 0.02),
                   lossy_line = LINE(.jitter = 0.02, .loss = 0.05), dead_line = LINE(.loss = 1);

typedef struct network {
    onr_heap heap;
    onr_transit inboxes[MOST_SEATS];
    onr_path down[MOST_SEATS], up[MOST_SEATS];
} network;

static struct {
    uint32_t manner;
    bool wakes_server;
    rig rig;
    seat seats[MOST_SEATS];
    uint32_t seat_count;
    network *net;
    uint64_t random;
} the;

static int set_up(void **state, int (*set_up_match)(void **), uint32_t manner) {
    the.manner = manner;
    return set_up_match(state);
}

int rig_as_client(void **state) {
    return set_up(state, match_on_dedicated, 0);
}

int rig_as_polling_client(void **state) {
    return set_up(state, match_on_dedicated, POLLS);
}

int rig_as_guest(void **state) {
    return set_up(state, match_on_host, 0);
}

int rig_as_host(void **state) {
    return set_up(state, match_on_host, IS_SERVER | POLLS);
}

int rig_as_single_player(void **state) {
    return set_up(state, match_on_host, IS_SERVER | IS_OFFLINE);
}

static void close_network(void) {
    if (!the.net) return;
    for (uint32_t i = 0; i < MOST_SEATS; i++) onr_transit_release(&the.net->inboxes[i]);
    onr_owner_destroy(the.net, sizeof *the.net);
    the.net = NULL;
}

int rig_teardown(void **state) {
    close_network();
    return match_teardown(state);
}

double rig_random(void) {
    the.random = the.random * 6364136223846793005U + 1442695040888963407U;
    return (double)(the.random >> 40) / (1 << 23) - 1;
}

seat *seat_of(const onrep_world *world) {
    uint32_t port = 0;
    while (port + 1 < the.seat_count && the.seats[port].world != world) port++;
    return &the.seats[port];
}

static uint32_t port_of(const seat *whose) {
    return (uint32_t)(whose - the.seats);
}

static void set_line(uint32_t port, const onrep_faults *to_client, const onrep_faults *to_server) {
    onrep_faults faults;
    assert_ok(onr_read_faults(&faults, to_client, NULL));
    onr_path_set_faults(&the.net->down[port], &faults);
    assert_ok(onr_read_faults(&faults, to_server, NULL));
    onr_path_set_faults(&the.net->up[port], &faults);
}

void rig_set_line(rig *r, const onrep_faults *to_client, const onrep_faults *to_server) {
    set_line(port_of(r->player), to_client, to_server);
}

static seat *add_seat(onrep_world *world, const rig_desc *desc) {
    uint32_t port = the.seat_count++;
    seat *added = &the.seats[port];
    *added = (seat){.hz = desc->hz > 0 ? desc->hz : 60, .clock_rate = 1, .world = world};
    added->clock = 1000 + 900 * rig_random();
    added->next_frame = (1 + rig_random()) / 2 / added->hz;
    the.net->inboxes[port].heap = &the.net->heap;
    the.net->down[port] = onr_path_of(desc->seed, 2 * (uint64_t)port);
    the.net->up[port] = onr_path_of(desc->seed, 2 * (uint64_t)port + 1);
    set_line(port, desc->line, desc->line);
    return added;
}

static bool have_all_joined(void) {
    for (uint32_t port = WIRE_SERVER + 1; port < the.seat_count; port++) {
        if (!the.seats[port].peer) return false;
    }
    return true;
}

rig *rig_start(void **state, rig_desc desc) {
    close_network();
    the.net = must_exist(onr_owner_create(sizeof *the.net, NULL, NULL));
    the.seat_count = 0;
    the.random = desc.seed;
    match *m =
        match_start_offline(state, &(match_desc){.schema = desc.schema ? desc.schema : game_schema,
                                                 .server = desc.server,
                                                 .client = desc.client,
                                                 .is_wired = true});
    if (!desc.schema) {
        m->on_event = game_hear;
        m->on_tick = game_tick;
    }
    rig *r = &the.rig;
    *r = (rig){.match = m, .server = add_seat(m->server, &desc)};
    if (desc.server_hz > 0) r->server->hz = desc.server_hz;
    the.wakes_server = desc.wakes_server;
    if (!(the.manner & IS_OFFLINE)) match_listen(m);
    r->player = the.manner & IS_SERVER ? r->server : add_seat(match_add_client(m, NULL), &desc);
    if (desc.has_other) r->other = add_seat(match_add_client(m, NULL), &desc);
    while (r->now < 10 && !have_all_joined()) rig_run(r, 0.1);
    assert_true(have_all_joined());
    rig_run(r, 0.5);
    return r;
}

static void receive(rig *r, const seat *here) {
    const onr_parcel *parcel;
    while ((parcel = onr_transit_take(&the.net->inboxes[port_of(here)], r->now)) != NULL) {
        wire_datagram datagram = {parcel->address.bytes[0], port_of(here), parcel->size, {0}};
        memcpy(datagram.bytes, parcel->data, parcel->size);
        wire_deliver(&r->match->wire, &datagram);
    }
}

static void send_all(const rig *r, const seat *here) {
    uint32_t from = port_of(here);
    for (const onrep_datagram *sent; (sent = onrep_next_datagram(here->world)) != NULL;) {
        uint32_t to;
        memcpy(&to, sent->to->bytes, sizeof to);
        onr_path *path = from == WIRE_SERVER ? &the.net->down[to] : &the.net->up[from];
        assert_true(onr_transit_send(&the.net->inboxes[to], path, r->now,
                                     &(onrep_address){{(uint8_t)from}}, sent->data,
                                     sent->data_size));
    }
}

static void run_world(const match *m, onrep_world *world) {
    const onrep_event *event;
    while (the.manner & POLLS && (event = onrep_poll(world)) != NULL) match_record(world, event);
    if (!(the.manner & POLLS)) assert_ok(onrep_dispatch(world));
    while (onrep_next_tick(world)) {
        if (m->on_tick) m->on_tick(world);
        while (the.manner & POLLS && (event = onrep_next_step(world)) != NULL)
            game_step(world, event);
    }
}

static void extend_trail(const rig *r, seat *here) {
    trail *t = &here->trail;
    if (!t->actor || !onrep_exists(here->world, t->actor)) return;
    double x = drawn_x(here->world, t->actor);
    double speed = (x - t->x) / (r->now - t->time);
    t->slowest = fmin(t->slowest, speed);
    t->fastest = fmax(t->fastest, speed);
    t->frames++;
    t->uneven_frames += fabs(speed / SPEED - 1) > 0.1;
    double last_tick =
        (double)onrep_current_tick(r->server->world) * onrep_tick_seconds(r->server->world);
    if (onrep_exists(r->server->world, t->actor))
        t->sum_of_delays +=
            (x_of(r->server->world, t->actor) - x) / SPEED + true_server_time(r) - last_tick;
    t->x = x;
    t->time = r->now;
}

static double frame_time(const seat *whose) {
    bool wakes = the.wakes_server && port_of(whose) == WIRE_SERVER;
    if (!wakes) return whose->next_frame;
    return onr_transit_next_due(&the.net->inboxes[WIRE_SERVER], whose->next_frame);
}

static void run_frame(rig *r, seat *here) {
    r->now = frame_time(here);
    here->clock += (r->now - here->last_frame) * here->clock_rate;
    here->last_frame = r->now;
    if (r->now == here->next_frame) here->next_frame += 1 / here->hz;
    assert_ok(onrep_set_time(here->world, here->clock));
    receive(r, here);
    run_world(r->match, here->world);
    if (!here->peer) here->peer = onrep_local_peer(here->world);
    if (here->on_frame) here->on_frame(here->world);
    extend_trail(r, here);
    send_all(r, here);
}

static seat *next_seat(void) {
    seat *next = the.seats;
    for (uint32_t i = 1; i < the.seat_count; i++) {
        if (frame_time(&the.seats[i]) < frame_time(next)) next = &the.seats[i];
    }
    return next;
}

void rig_run(rig *r, double seconds) {
    double end = r->now + seconds;
    while (frame_time(next_seat()) <= end) run_frame(r, next_seat());
    r->now = end;
}

void rig_frame(rig *r, const seat *whose) {
    for (double due = whose->next_frame; whose->last_frame != due;) run_frame(r, next_seat());
}

void rig_tick(rig *r, const seat *whose) {
    for (uint64_t tick = onrep_current_tick(whose->world);
         onrep_current_tick(whose->world) == tick;)
        rig_frame(r, whose);
}

void stall(seat *whose, double seconds) {
    whose->next_frame += seconds;
}

onrep_actor rig_spawn(rig *r, uint32_t class_id, const seat *owner) {
    onrep_actor actor = onrep_spawn(r->server->world, class_id,
                                    ONREP_DESC(onrep_spawn_desc, .owner = owner ? owner->peer : 0));
    assert_int_not_equal(actor, 0);
    rig_run(r, 3);
    return actor;
}

onrep_actor rig_spawn_running(rig *r, uint32_t class_id) {
    onrep_actor actor = rig_spawn(r, class_id, NULL);
    edit(r->server->world, actor)->velocity[0] = (float)SPEED;
    rig_run(r, 3);
    return actor;
}

void watch(seat *whose, onrep_actor actor) {
    whose->trail = (trail){.actor = actor,
                           .x = drawn_x(whose->world, actor),
                           .time = whose->last_frame,
                           .slowest = INFINITY,
                           .fastest = -INFINITY};
}

double true_server_time(const rig *r) {
    const seat *server = r->server;
    double clock = server->clock + (r->now - server->last_frame) * server->clock_rate;
    return (double)(onrep_current_tick(server->world) + 1) * onrep_tick_seconds(server->world) +
           clock - onrep_next_tick_time(server->world);
}

onrep_motion_stats stats_of(const seat *whose) {
    return *onrep_get_motion_stats(whose->world);
}
