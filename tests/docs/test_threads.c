/* The code in docs/threads.md. */
#include <uv.h>

#include "support/test.h"

enum { CLIENTS = 64, MOST_DATAGRAMS = 1024 };

/* Stands for an engine's job system. It starts a thread for each call. */
typedef struct engine_call {
    uv_thread_t thread;
    onrep_job_fn job;
    void *work;
    uint32_t index;
} engine_call;

typedef struct engine_jobs {
    engine_call calls[ONREP_MAX_THREADS];
    uint32_t running, finished;
} engine_jobs;

static void run_call(void *argument) {
    const engine_call *call = argument;
    call->job(call->work, call->index);
}

static void engine_queue(engine_jobs *engine, onrep_job_fn job, void *work, uint32_t index) {
    engine_call *call = &engine->calls[engine->running++];
    *call = (engine_call){.job = job, .work = work, .index = index};
    assert_int_equal(uv_thread_create(&call->thread, run_call, call), 0);
}

static void engine_wait(engine_jobs *engine) {
    for (; engine->running; engine->finished++)
        uv_thread_join(&engine->calls[--engine->running].thread);
}

static void *start(void *engine, onrep_job_fn job, void *work, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) engine_queue(engine, job, work, i);
    return NULL;
}

static void finish(void *engine, void *started) {
    (void)started;
    engine_wait(engine);
}

static void run_frame(onrep_world *world) {
    onrep_dispatch(world);
    while (onrep_next_tick(world)) continue;
}

static void exchange(onrep_world *server, onrep_transport *relay, onrep_world **clients) {
    static onrep_address senders[MOST_DATAGRAMS];
    static uint8_t bytes[MOST_DATAGRAMS * ONREP_MAX_DATAGRAM_BYTES];
    static uint32_t sizes[MOST_DATAGRAMS];
    uint32_t count = 0, used = 0;
    for (int i = 0; i < CLIENTS; i++) {
        run_frame(clients[i]);
        for (const onrep_datagram *d; (d = onrep_next_datagram(clients[i])); used += d->data_size) {
            assert_true(count < MOST_DATAGRAMS);
            senders[count] = (onrep_address){{(uint8_t)i}};
            sizes[count++] = d->data_size;
            memcpy(bytes + used, d->data, d->data_size);
        }
    }
    onrep_transport_receive_many(relay, senders, bytes, sizes, count);
    run_frame(server);
    for (const onrep_datagram *d; (d = onrep_transport_next_datagram(relay));)
        onrep_receive(clients[d->to->bytes[0]], &(onrep_address){{0}}, d->data, d->data_size);
}

static void a_server_works_on_an_engines_jobs(void **state) {
    (void)state;
    static const onrep_class_desc classes[] = {ONREP_CLASS("rock")};
    onrep_schema *schema = must_exist(onrep_schema_create(ONREP_SCHEMA(classes), NULL));
    onrep_world_desc desc = {.size = sizeof desc, .schema = schema, .max_peers = CLIENTS};
    desc.mode = ONREP_MODE_DEDICATED;
    onrep_world *server = must_exist(onrep_world_create(&desc, NULL)), *clients[CLIENTS];
    engine_jobs engine = {0};

    onrep_set_jobs(server, ONREP_DESC(onrep_jobs_desc, .threads = 4, .start = start,
                                      .finish = finish, .context = &engine));

    onrep_transport *relay = must_exist(onrep_transport_create(server));
    onrep_actor rock = onrep_spawn(server, 0, NULL);
    assert_ok(onrep_listen(server));
    desc.mode = ONREP_MODE_CLIENT;
    for (int i = 0; i < CLIENTS; i++) {
        clients[i] = must_exist(onrep_world_create(&desc, NULL));
        assert_ok(onrep_connect(clients[i], &(onrep_address){{0}}, 1));
    }
    for (int frame = 0; frame < 60; frame++) {
        assert_ok(onrep_transport_set_time(relay, frame / 30.0));
        for (int i = 0; i < CLIENTS; i++) assert_ok(onrep_set_time(clients[i], frame / 30.0));
        exchange(server, relay, clients);
    }
    assert_true(engine.finished > 0);
    for (int i = 0; i < CLIENTS; i++) {
        assert_true(onrep_exists(clients[i], rock));
        onrep_world_destroy(clients[i]);
    }
    onrep_transport_destroy(relay);
    onrep_world_destroy(server);
    onrep_schema_destroy(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_server_works_on_an_engines_jobs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
