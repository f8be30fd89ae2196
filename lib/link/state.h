/* What the files of this folder share: an endpoint, a link, and the calls between them. */
#ifndef ONR_LINK_STATE_H
#define ONR_LINK_STATE_H

#include <string.h>

#include "link/arrivals.h"
#include "link/congestion.h"
#include "link/flight.h"
#include "link/handshake.h"
#include "link/inflow.h"
#include "link/outflow.h"
#include "link/pass.h"

/* A link sends only pings while this many of its packets are unanswered, and ends at twice as many.
 * So the 16 bits of a number on the wire always tell which is meant. */
enum { ONR_MOST_UNANSWERED = 16000 };

/* A packet that has been checked and decrypted. */
typedef struct onr_opened {
    const uint8_t *bytes, *frames;
    size_t size; /* of the datagram at `bytes` */
    uint64_t number;
} onr_opened;

/* What a worker has left of a packet for the game's thread. */
typedef enum onr_rest { ONR_REST_IS_NOTHING, ONR_REST_IS_CONTENTS, ONR_REST_IS_ALL } onr_rest;

/* One of many datagrams that are taken in at once. */
typedef struct onr_intake {
    onr_link *link;
    onr_opened opened;
    const char *fault;
    uint32_t plain_at; /* its place among the endpoint's `plains` */
    uint32_t next;     /* in its group */
    onr_rest rest;
} onr_intake;

struct onr_endpoint {
    onr_heap *heap;
    onr_time now;        /* starts at zero, and skips all but a second of each stall */
    onr_time outer_time; /* the caller's */
    onr_time sweep_at;   /* no link has a deadline before it */
    long must_sweep;     /* atomic: unless a diverted link has changed its own */
    onr_link_handlers handlers;
    void *context;
    bool is_server, is_encrypted, is_stopped, is_pinned, has_server_key;
    onr_time timeout, connect_timeout;
    uint32_t max_pending, receive_rate, max_message_bytes;

    onr_map links_by_id;
    onr_list links;
    onr_list pending; /* the longest silent first */
    uint32_t pending_count;
    onr_link *reserved; /* memory for the next link */

    onr_pass pass;
    onr_outbox outbox;
    uint8_t plain[ONREP_MAX_DATAGRAM_BYTES];
    ONR_VECTOR(onr_intake) intakes;
    ONR_VECTOR(uint8_t) plains;

    uint8_t server_key[32];
    onr_listener listener;
    onr_dialer *dialer;

    long newly_lost; /* atomic: datagrams that `lost`, which is wider, has yet to take over */
    uint64_t lost;
    struct {
        uint64_t version, encryption, closing, crowded;
    } refused;
};

typedef enum onr_link_phase {
    ONR_LINK_OPEN,
    ONR_LINK_DRAINING, /* closed here, with stream bytes still to deliver */
    ONR_LINK_LEAVING   /* saying goodbye until that is answered */
} onr_link_phase;

/* An address that the peer's packets have come from, and that it has yet to prove. A client keeps
 * only the token that it last echoed. */
typedef struct onr_path_claim {
    onr_route address;
    uint8_t token[ONR_TOKEN_BYTES];
    uint32_t credit; /* bytes from it, less bytes to it */
    onr_time probed_at;
    bool is_set;
} onr_path_claim;

/* What each packet touches comes first. */
struct onr_link {
    onr_endpoint *endpoint;
    onr_pass *pass; /* the endpoint's, unless it is diverted */
    void *user;
    onr_link_phase phase;
    onr_rest rest; /* the most that is left of any packet: later ones must not overtake it */
    bool is_pending, owes_ack, awaits_answer, is_vital;
    onr_time timeout, heard_at, passed_at, sent_at, asked_at;
    /* The silence of an idle peer counts only from the first packet that it leaves unanswered. */
    onr_time silent_since;
    uint32_t budget;
    int32_t payload_lead; /* how many more bytes payloads had than the stream, while contending */
    onr_bucket budget_left, intake_left;
    uint64_t bytes_sent, bytes_received, datagrams_sent, datagrams_received;
    onr_route address;
    onr_agreement session;
    onr_arrivals arrivals;
    onr_flight flight;
    onr_congestion congestion;
    onr_outflow outflow;

    onr_time repeated_at;
    onr_inflow inflow;
    onr_node node, pending_node;
    onr_host *host; /* where it counts while it is pending */
    onr_path_claim claim;
    onr_time closed_at, progress_at, goodbye_at;
    uint64_t progress; /* the stream's acknowledged position at `progress_at` */
    uint32_t reason;
    char text[ONR_MAX_GOODBYE_TEXT + 1];
};

static inline bool onr_same_route(const onr_route *a, const onr_route *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

/* link.c */

/* Sets memory aside, so that the next onr_link_create fails only if `connected` does. */
bool onr_link_reserve(onr_endpoint *endpoint);

/* Makes a link and calls `connected`. `round_trip` is the handshake's. */
onr_link *onr_link_create(onr_endpoint *endpoint, const onr_agreement *session,
                          const onr_route *address, onr_time round_trip);
void onr_link_free(onr_link *link);

/* closing.c */

/* Ends the links whose time has come. */
void onr_sweep(onr_endpoint *endpoint);

/* Makes the next sweep heed a deadline that has come nearer. */
void onr_link_watch(onr_link *link);

/* Moves a closing link on, and sends its goodbye. */
void onr_link_pass_closing(onr_link *link);

/* Both end the link at once, with `closed`. */
void onr_link_abandon(onr_link *link, uint32_t reason, const char *text);
void onr_link_take_goodbye(onr_link *link, const onr_packet *packet);

/* Says goodbye in a session that never gets a link. */
void onr_decline(onr_endpoint *endpoint, const onr_agreement *session, const onr_route *to,
                 uint32_t reason, const char *text);

/* draft.c: one packet is written at a time. Its frames go at `at`, and their flags in `flags`. */

onr_draft *onr_draft_start(onr_link *link);

/* Adds up to `most` stream bytes, and returns how many. `reserve` bytes stay free for a payload. */
uint32_t onr_draft_add_stream(onr_link *link, uint32_t most, uint32_t reserve);
void onr_draft_send(onr_link *link, const onr_route *to);

/* intake.c */

/* Returns NULL, or why the datagram was dropped. The link may be gone afterwards. */
const char *onr_link_receive(onr_link *link, const onr_route *from, const uint8_t *bytes,
                             size_t size);

/* The same in two steps. The first writes only to the link and its user, and so suits a worker. It
 * takes the `bytes` and `size` of `opened`, and room for as many at `plain`. */
onr_rest onr_link_start_receiving(onr_link *link, const onr_route *from, onr_opened *opened,
                                  uint8_t *plain, const char **fault);
const char *onr_link_finish_receiving(onr_link *link, const onr_opened *opened);

/* path.c */

/* For each authentic packet that has a probe or an echo, or that came from another address. */
void onr_link_check_path(onr_link *link, const onr_route *from, const onr_packet *packet,
                         uint32_t size);

#endif
