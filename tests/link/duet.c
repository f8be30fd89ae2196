/* Two worlds whose frames are not in step. */
#include "link/duet.h"

#include "base/random.h"

static const onrep_address anywhere = {{0}};

static void open_side(duet *d, duet_side *s, const duet_desc *desc, uint32_t mode) {
    s->world = must_exist(onrep_world_create(ONREP_DESC(onrep_world_desc, .schema = d->schema,
                                                        .mode = mode, .tick_rate = desc->tick_rate),
                                             NULL));
    s->path = onr_path_of(desc->seed, mode);
    onr_path_set_faults(&s->path, &desc->faults);
    s->inbox.heap = d->heap;
    assert_ok(onrep_set_time(s->world, s->next_frame));
}

duet *duet_create(const duet_desc *desc) {
    duet *d = must_exist(malloc(sizeof *d));
    *d = (duet){.server.hz = desc->server_hz,
                .client = {.hz = desc->client_hz, .next_frame = desc->phase / desc->client_hz},
                .wobble = desc->wobble,
                .random = desc->seed,
                .schema = must_exist(onrep_schema_create(desc->schema, NULL)),
                .heap = must_exist(onr_owner_create(sizeof *d->heap, NULL, NULL))};
    open_side(d, &d->server, desc, ONREP_MODE_DEDICATED);
    open_side(d, &d->client, desc, ONREP_MODE_CLIENT);
    assert_ok(onrep_listen(d->server.world));
    assert_ok(onrep_connect(d->client.world, &anywhere, 1));
    return d;
}

void duet_destroy(duet *d) {
    onrep_world_destroy(d->server.world);
    onrep_world_destroy(d->client.world);
    onr_transit_release(&d->server.inbox);
    onr_transit_release(&d->client.inbox);
    onr_owner_destroy(d->heap, sizeof *d->heap);
    onrep_schema_destroy(d->schema);
    free(d);
}

/* Returns whether a tick ran. */
static bool run_frame(duet *d, duet_side *s, duet_side *other) {
    d->now = s->next_frame;
    s->next_frame += (1 + d->wobble * (2 * onr_random_share(&d->random) - 1)) / s->hz;
    assert_ok(onrep_set_time(s->world, d->now));
    for (const onr_parcel *parcel; (parcel = onr_transit_take(&s->inbox, d->now)) != NULL;)
        onrep_receive(s->world, &anywhere, parcel->data, parcel->size);
    for (const onrep_event *event; (event = onrep_poll(s->world)) != NULL;) {
        if (event->type < ONREP_COUNT(s->events)) s->events[event->type]++;
    }
    bool has_ticked = false;
    while (onrep_next_tick(s->world)) has_ticked = true;
    for (const onrep_datagram *sent; (sent = onrep_next_datagram(s->world)) != NULL;) {
        assert_true(onr_transit_send(&other->inbox, &s->path, d->now, &anywhere, sent->data,
                                     sent->data_size));
    }
    return has_ticked;
}

double duet_tick(duet *d) {
    do {
        while (d->client.next_frame < d->server.next_frame) run_frame(d, &d->client, &d->server);
    } while (!run_frame(d, &d->server, &d->client));
    return ONR_MAX(d->server.path.busy_until - d->now, 0);
}
