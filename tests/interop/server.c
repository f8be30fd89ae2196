/* A real server on loopback for the Python client. Each player gets an actor, whose Server
 * RPC takes two numbers, and whose Client RPC brings back their product.
 *
 * It prints its port, public key and schema hash, then a line for each player that goes. */
#include <stdio.h>

#include "onrep/onrep.h"

enum { MULTIPLY, ANSWER, LIFETIME_SECONDS = 120 };

typedef struct question {
    uint32_t number;
    int32_t factor;
} question;

typedef struct answer {
    uint32_t product;
} answer;

static void multiply(onrep_world *world, const onrep_event *event) {
    const question *asked = event->data;
    onrep_call(world, event->actor, ANSWER, &(answer){asked->number * (uint32_t)asked->factor});
}

static void on_event(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_PEER_JOINED)
        onrep_spawn(world, 0, ONREP_DESC(onrep_spawn_desc, .owner = event->peer));
    if (event->type == ONREP_EVENT_PEER_LEFT || event->type == ONREP_EVENT_PEER_REFUSED) {
        printf("%s: %s\n", onrep_reason_name(event->reason), event->text);
        fflush(stdout);
    }
}

static const onrep_field_desc question_fields[] = {
    ONREP_FIELD(question, number, ONREP_U32),
    ONREP_FIELD(question, factor, ONREP_I32, .int_min = 2, .int_max = 20),
};
static const onrep_field_desc answer_fields[] = {ONREP_FIELD(answer, product, ONREP_U32)};
static const onrep_rpc_desc rpcs[] = {
    ONREP_RPC("multiply", ONREP_RPC_SERVER, ONREP_ARGS(question, question_fields),
              .handler = multiply),
    ONREP_RPC("answer", ONREP_RPC_CLIENT, ONREP_ARGS(answer, answer_fields)),
};
static const onrep_class_desc classes[] = {ONREP_CLASS("calculator", ONREP_RPCS(rpcs))};

static void serve(const onrep_schema *schema, onrep_world *world, onrep_udp *udp) {
    uint8_t key[ONREP_KEY_BYTES];
    onrep_server_key(world, key);
    printf("%u ", onrep_udp_port(udp));
    for (uint32_t i = 0; i < ONREP_KEY_BYTES; i++) printf("%02x", key[i]);
    printf(" %llu\n", (unsigned long long)onrep_schema_hash(schema));
    fflush(stdout);
    while ((double)onrep_current_tick(world) * onrep_tick_seconds(world) < LIFETIME_SECONDS) {
        onrep_udp_wait(udp, 1);
        onrep_udp_receive(udp);
        onrep_dispatch(world);
        while (onrep_next_tick(world)) continue;
        onrep_udp_send(udp);
    }
}

int main(void) {
    onrep_error error = {0};
    onrep_schema *schema = onrep_schema_create(ONREP_SCHEMA(classes), &error);
    const onrep_world_desc *desc =
        ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_DEDICATED, .schema = schema,
                   .password = "sesame", .on_event = on_event);
    onrep_world *world = schema ? onrep_world_create(desc, &error) : NULL;
    const onrep_udp_desc *where = ONREP_DESC(onrep_udp_desc, .address = "127.0.0.1");
    onrep_udp *udp = world ? onrep_udp_create(world, where) : NULL;
    if (udp) serve(schema, world, udp);
    if (!udp) fprintf(stderr, "%s\n", (world ? onrep_last_error(world) : &error)->message);
    onrep_udp_destroy(udp);
    onrep_world_destroy(world);
    onrep_schema_destroy(schema);
    return error.code != ONREP_OK;
}
