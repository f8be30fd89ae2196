/* A client can tell that a gliding actor has stopped, however its last move travelled. */
#include "base/random.h"
#include "support/match.h"

typedef struct cart {
    float position[3];
    uint8_t load[3000];
} cart;

static const onrep_field_desc cart_fields[] = {
    ONREP_FIELD(cart, position, ONREP_VEC3, .flags = ONREP_INTERPOLATE),
    ONREP_FIELD(cart, load, ONREP_BYTES)};
static const onrep_class_desc classes[] = {ONREP_CLASS("cart", ONREP_STATE(cart, cart_fields))};
static const onrep_schema_desc schema = {
    .size = sizeof schema, .classes = classes, .class_count = ONREP_COUNT(classes)};

static void an_actor_whose_moves_came_in_long_anchors_comes_to_rest(void **state) {
    match *m = match_start(
        state,
        &(match_desc){.schema = &schema, .clients = 1, .server.send_bytes_per_second = 8000});
    onrep_actor actor = onrep_spawn(m->server, 0, NULL);
    uint64_t dice = 1;
    for (int move = 1; move <= 4; move++) {
        cart *written = must_exist(onrep_write(m->server, actor));
        written->position[0] = (float)move;
        for (size_t i = 0; i < sizeof written->load; i++)
            written->load[i] = (uint8_t)onr_random(&dice);
        match_steps(m, 20);
    }
    match_run(m, 4);
    const cart *shown = must_exist((void *)onrep_view(m->clients[0], actor));
    assert_near(shown->position[0], 4, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(an_actor_whose_moves_came_in_long_anchors_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
