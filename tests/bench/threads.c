/* Hands the server a pool, and times what it does in jobs. */
#include "threads.h"

#include <stdlib.h>

#include "udp/pool.h"

struct threads {
    onr_pool pool;
    onrep_jobs_desc of_pool;
    uint64_t shared_ns, started_at;
    onrep_transport *transport;
    onrep_address *from;
    uint32_t *sizes;
    uint8_t *data;
    size_t from_capacity, sizes_capacity, data_capacity;
};

static void *start_timed(void *context, onrep_job_fn job, void *work, uint32_t count) {
    threads *team = context;
    if (team->of_pool.threads > 1) team->of_pool.start(&team->pool, job, work, count);
    team->started_at = thread_ns();
    return NULL;
}

static void finish_timed(void *context, void *started) {
    threads *team = context;
    team->shared_ns += thread_ns() - team->started_at;
    team->of_pool.finish(&team->pool, started);
}

threads *threads_open(onrep_world *world, uint32_t count) {
    threads *team = zeroed(1, sizeof *team);
    if (onr_pool_open(&team->pool, count) != 0) give_up("could not start %u threads", count);
    team->of_pool = onr_pool_jobs(&team->pool);
    const onrep_jobs_desc *jobs =
        ONREP_DESC(onrep_jobs_desc, .threads = ONR_MAX(count, 2), .start = start_timed,
                   .finish = finish_timed, .context = team);
    must(world, onrep_set_jobs(world, jobs) == ONREP_OK);
    team->transport = onrep_transport_create(world);
    must(world, team->transport != NULL);
    return team;
}

void threads_close(threads *team) {
    onrep_transport_destroy(team->transport);
    onr_pool_close(&team->pool);
    free(team->from);
    free(team->sizes);
    free(team->data);
    free(team);
}

uint64_t threads_shared_ns(const threads *team) {
    return team->shared_ns;
}

void threads_receive(threads *team, const mailbag *arrived) {
    size_t most = arrived->size / sizeof(letter), at = 0, total = 0;
    team->from = with_room(team->from, &team->from_capacity, most, sizeof *team->from);
    team->sizes = with_room(team->sizes, &team->sizes_capacity, most, sizeof *team->sizes);
    team->data = with_room(team->data, &team->data_capacity, arrived->size, 1);
    uint32_t count = 0;
    letter head;
    for (const uint8_t *data; (data = mail_next(arrived, &at, &head)); total += head.size) {
        memcpy(team->data + total, data, head.size);
        team->from[count] = address_of(head.client);
        team->sizes[count++] = head.size;
    }
    onrep_transport_receive_many(team->transport, team->from, team->data, team->sizes, count);
}

void threads_send(threads *team, mailbag *sent) {
    for (const onrep_datagram *out; (out = onrep_transport_next_datagram(team->transport));)
        mail_post(sent, (letter){client_at(out->to), out->data_size}, out->data);
}
