/* Sends in batches, and on every worker: the system's part of a datagram costs more than onrep's.
 */
#include "udp/backlog.h"

#include <string.h>

enum { FLUSH_GRAIN = 16, BATCH_FOR_WORKERS = 1024 };

typedef struct flush_run {
    onr_udp_backlog *backlog;
    const onr_socket *socket;
    long is_blocked; /* atomic */
} flush_run;

void onr_add_unsent(onr_heap *heap, onr_udp_backlog *backlog, const onrep_address *to,
                    const void *data, uint32_t size) {
    uint32_t at = backlog->bytes.count;
    if (!ONR_RESERVE(heap, &backlog->bytes, (size_t)at + size) ||
        !ONR_PUSH(heap, &backlog->datagrams, ((onr_unsent){*to, at, size, false})))
        return;
    memcpy(backlog->bytes.items + at, data, size);
    backlog->bytes.count += size;
}

bool onr_has_full_batch(const onr_udp_backlog *backlog, const onr_jobs *jobs) {
    return backlog->datagrams.count >=
           (onr_worker_count(jobs) > 1 ? BATCH_FOR_WORKERS : (uint32_t)ONR_MOST_SENT_AT_ONCE);
}

/* Moves a border between two workers' datagrams past a run to one peer, which so stays in order. */
static uint32_t border_from(const onr_udp_backlog *backlog, uint32_t at) {
    const onr_unsent *all = backlog->datagrams.items;
    while (at > 0 && at < backlog->datagrams.count &&
           memcmp(&all[at].to, &all[at - 1].to, sizeof all->to) == 0)
        at++;
    return at;
}

static void send_unsent(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    flush_run *run = context;
    onr_unsent *all = run->backlog->datagrams.items;
    (void)worker;
    end = border_from(run->backlog, end);
    for (first = border_from(run->backlog, first);
         first < end && !onr_load_shared(&run->is_blocked);) {
        onrep_datagram batch[ONR_MOST_SENT_AT_ONCE];
        uint32_t count = ONR_MIN(end - first, ONR_MOST_SENT_AT_ONCE);
        for (uint32_t i = 0; i < count; i++) {
            const onr_unsent *own = &all[first + i];
            batch[i] = (onrep_datagram){.data_size = own->size,
                                        .to = &own->to,
                                        .data = run->backlog->bytes.items + own->at};
        }
        if (!onr_socket_send(run->socket, batch, &count)) onr_store_shared(&run->is_blocked, 1);
        for (; count > 0; count--) all[first++].is_gone = true;
    }
}

void onr_flush_unsent(onr_udp_backlog *backlog, const onr_socket *socket, const onr_jobs *jobs) {
    flush_run run = {backlog, socket, 0};
    uint32_t count = backlog->datagrams.count;
    onr_run_jobs(jobs, count, FLUSH_GRAIN, send_unsent, &run);
    backlog->is_blocked = run.is_blocked;
    backlog->datagrams.count = backlog->bytes.count = 0;
    for (uint32_t i = 0; backlog->is_blocked && i < count; i++) {
        onr_unsent kept = backlog->datagrams.items[i];
        if (kept.is_gone) continue;
        uint8_t *bytes = backlog->bytes.items;
        memmove(bytes + backlog->bytes.count, bytes + kept.at, kept.size);
        kept.at = backlog->bytes.count;
        backlog->bytes.count += kept.size;
        backlog->datagrams.items[backlog->datagrams.count++] = kept;
    }
}

void onr_release_unsent(onr_heap *heap, onr_udp_backlog *backlog) {
    ONR_RELEASE(heap, &backlog->datagrams);
    ONR_RELEASE(heap, &backlog->bytes);
}
