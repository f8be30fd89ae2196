/* Fields that the owner writes, and that the server validates and relays. */
#include <math.h>

#include "motion/rig.h"

static onrep_actor held;

/* Like a tracked device, it is read in every frame, and not by ticks. */
static void carry(onrep_world *world) {
    if (!onrep_exists(world, held) || !onrep_is_mine(world, held)) return;
    edit(world, held)->position[0] += (float)(SPEED / seat_of(world)->hz);
}

static rig *start(void **state, rig_desc desc, uint32_t class_id) {
    desc.has_other = true;
    rig *r = rig_start(state, desc);
    held = rig_spawn(r, class_id, r->player);
    return r;
}

static void write_shows_at_once_on_its_owner_and_reaches_everyone(void **state) {
    rig *r = start(state, (rig_desc){.line = &bad_network}, PROP);
    for (int round = 1; round <= 10; round++) {
        mover *prop = edit(r->player->world, held);
        prop->position[0] = (float)round;
        prop->glide = 1.0F / (float)round;
        assert_near(drawn_x(r->player->world, held), round, 0);
        rig_run(r, 2);
        assert_near(x_of(r->player->world, held), round, 0);
        assert_near(x_of(r->server->world, held), round, 0.001);
        assert_near(drawn_x(r->other->world, held), round, 0.005);
        assert_near(state_of(r->other->world, held)->glide, 1.0F / (float)round, 0);
    }
    assert_int_equal(count_events(r->player->world, ONREP_EVENT_WARNING, 0), 0);
}

static void hand_at_its_own_rate_is_even_for_the_others(void **state) {
    static const double rates[] = {90, 72, 45, 1000};
    for (size_t i = 0; i < ONREP_COUNT(rates); i++) {
        rig *r = start(state, (rig_desc){.line = &lossy_line, .seed = i}, i % 2 ? PROP : HAND);
        r->player->hz = rates[i];
        r->player->on_frame = carry;
        rig_run(r, 3);
        watch(r->other, held);
        rig_run(r, 20);
        assert_between(r->other->trail.uneven_frames / r->other->trail.frames, 0, 0.02);
        assert_between(r->other->trail.slowest, 0, SPEED);
        assert_between(x_of(r->player->world, held) - drawn_x(r->other->world, held), 0,
                       0.35 * SPEED);
    }
}

static void prop_that_its_owner_moves_by_ticks_is_even_for_the_others(void **state) {
    static const double rates[] = {45, 144};
    for (size_t i = 0; i < ONREP_COUNT(rates); i++) {
        rig *r = start(state, (rig_desc){.line = &jittery_line, .seed = i}, PROP);
        r->player->hz = rates[i];
        edit(r->player->world, held)->velocity[0] = (float)SPEED;
        rig_run(r, 3);
        watch(r->other, held);
        rig_run(r, 20);
        assert_between(r->other->trail.uneven_frames / r->other->trail.frames, 0, 0.02);
    }
}

static void host_keeps_its_latest_values_and_the_others_end_on_them(void **state) {
    rig *r = start(state, (rig_desc){.server.flags = ONREP_WORLD_CHECK_WRITES}, PROP);
    float position[2] = {0};
    assert_ok(onrep_bind_field(r->server->world, held, 0, position, NULL));
    r->server->hz = 90;
    for (int frame = 1; frame <= 100; frame++) {
        float exact = (float)frame * 0.0777F;
        edit(r->server->world, held);
        position[0] = exact;
        rig_frame(r, r->server);
        assert_near(position[0], exact, 0);
    }
    rig_run(r, 1);
    assert_near(x_of(r->other->world, held), 7.77, 0.001);
    assert_int_equal(count_events(r->server->world, ONREP_EVENT_WARNING, 0), 0);
}

static void hosts_teleport_is_not_played_out(void **state) {
    rig *r = start(state, (rig_desc){.line = &steady_line}, PROP);
    r->server->hz = 90;
    r->server->on_frame = carry;
    for (int round = 1; round <= 6; round++) {
        rig_run(r, 0.51);
        edit(r->server->world, held)->position[1] = 100.0F * (float)round;
        assert_ok(onrep_teleport(r->server->world, held));
        for (int frame = 0; frame < 30; frame++) {
            rig_frame(r, r->other);
            assert_near(remainder(view_of(r->other->world, held)->position[1], 100), 0, 0.001);
        }
        assert_near(view_of(r->other->world, held)->position[1], 100 * round, 0.001);
    }
}

static void hand_that_was_at_rest_starts_from_rest(void **state) {
    rig *r = start(state, (rig_desc){.line = &jittery_line}, HAND);
    r->player->hz = 90;
    watch(r->other, held);
    for (int round = 0; round < 6; round++) {
        r->player->on_frame = round % 2 ? NULL : carry;
        rig_run(r, 2);
    }
    assert_between(r->other->trail.slowest, -0.1, 0);
    assert_between(r->other->trail.fastest, SPEED * 0.9, SPEED * 2);
}

static double bytes_a_datagram(rig *r) {
    onrep_world_stats before = *onrep_get_world_stats(r->player->world);
    rig_run(r, 5);
    const onrep_world_stats *after = onrep_get_world_stats(r->player->world);
    return (double)(after->bytes_sent - before.bytes_sent) /
           (double)(after->datagrams_sent - before.datagrams_sent);
}

static void writes_are_delta_coded_and_cost_nothing_at_rest(void **state) {
    rig *r = start(state, (rig_desc){.line = &steady_line}, PROP);
    rig_run(r, 10); /* until the clock asks at its usual rate */
    double idle = bytes_a_datagram(r);
    *edit(r->player->world, held) =
        (mover){.position = {4000, -4000}, .orientation = {0.5F, 0.5F, 0.5F, 0.5F}, .glide = 0.1F};
    rig_run(r, 1);
    assert_near(bytes_a_datagram(r), idle, 1);
    /* The values alone take 13 bytes. */
    r->player->on_frame = carry;
    assert_between(bytes_a_datagram(r) - idle, 1, 10);
}

static void validator_keeps_a_write_from_the_server(void **state) {
    rig *r = start(state, (rig_desc){.line = &steady_line}, PROP);
    edit(r->player->world, held)->position[1] = 3 * ARM_LENGTH;
    rig_run(r, 1);
    assert_near(state_of(r->server->world, held)->position[1], 0, 0);
    assert_int_equal(count_warnings(r->server->world, ONREP_ERROR_REFUSED), 1);
    assert_int_equal(only_event(r->server->world, ONREP_EVENT_WARNING, held)->event.peer,
                     r->player->peer);

    edit(r->player->world, held)->position[1] = 2;
    rig_run(r, 1);
    assert_near(state_of(r->other->world, held)->position[1], 2, 0.001);
}

static void refuse_write(onrep_world *world, const onrep_event *event) {
    assert_int_equal(event->type, ONREP_EVENT_WRITE);
    assert_near(((const mover *)event->data)->glide, 5, 0);
    assert_ok(onrep_refuse_call(world, "hands off"));
}

static void polling_server_can_refuse_a_write(void **state) {
    rig *r = start(state, (rig_desc){.line = &steady_line}, PROP);
    r->server->on_step = refuse_write;
    edit(r->player->world, held)->glide = 5;
    rig_run(r, 1);
    assert_near(state_of(r->server->world, held)->glide, 0, 0);
    assert_contains(only_event(r->server->world, ONREP_EVENT_WARNING, held)->event.text,
                    "hands off");
}

static void owner_writes_only_its_fields_and_only_within_their_ranges(void **state) {
    rig *r = start(state, (rig_desc){.line = &steady_line}, PROP);
    *edit(r->player->world, held) =
        (mover){.position = {9999}, .orientation = {0, 0, 0, 1}, .glide = NAN, .life = 99};
    edit(r->other->world, held)->position[1] = 5;
    rig_run(r, 1);
    const mover *prop = state_of(r->server->world, held);
    assert_near(prop->position[0], 5000, 0);
    assert_true(prop->position[1] == 0 && prop->glide == 0 && prop->life == 0);
    assert_int_equal(count_warnings(r->player->world, ONREP_ERROR_VALUE), 2);
    assert_int_equal(count_warnings(r->player->world, ONREP_ERROR_ROLE), 1);
    assert_int_equal(count_warnings(r->other->world, ONREP_ERROR_ROLE), 1);
}

/* The first owner marks its writes, and goes on writing until it hears of the change. */
static void throw_marked(onrep_world *world) {
    carry(world);
    if (onrep_is_mine(world, held)) edit(world, held)->position[1] += 0.01F;
}

static void thrown_prop_passes_in_flight_with_no_jump(void **state) {
    for (uint32_t class_id = PROP; class_id <= HAND; class_id++) {
        rig *r = start(state, (rig_desc){.line = &jittery_line}, class_id);
        seat *seats[] = {r->player, r->other, r->server};
        r->player->on_frame = throw_marked;
        r->other->on_frame = carry;
        rig_run(r, 2);
        for (size_t i = 0; i < ONREP_COUNT(seats); i++) watch(seats[i], held);
        double mark = state_of(r->server->world, held)->position[1];
        assert_ok(onrep_set_owner(r->server->world, held, r->other->peer));
        for (int tick = 0; tick < 120; tick++) {
            rig_tick(r, r->server);
            /* One that skips its owner goes on from what the new owner last received. */
            assert_between(state_of(r->server->world, held)->position[1] - mark,
                           class_id == HAND ? -0.05 : -0.006, 0.006);
        }

        /* No frame moves it further than twice its own speed would. */
        for (size_t i = 0; i < ONREP_COUNT(seats); i++) {
            assert_between(seats[i]->trail.slowest, -2 * SPEED, SPEED);
            assert_between(seats[i]->trail.fastest, 0.9 * SPEED, 2 * SPEED);
            assert_near(seats[i]->trail.x, x_of(r->other->world, held), 0.4 * SPEED);
        }
        assert_true(x_of(r->server->world, held) > 5 * SPEED);
    }
}

static void prop_that_is_taken_and_given_back_at_once_is_still_written(void **state) {
    rig *r = start(state, (rig_desc){.line = &lossy_line}, PROP);
    for (int round = 1; round <= 3; round++) {
        edit(r->player->world, held)->position[0] = (float)round;
        rig_run(r, 1);
        assert_near(x_of(r->server->world, held), round, 0.001);
        assert_ok(onrep_set_owner(r->server->world, held, 0));
        assert_ok(onrep_set_owner(r->server->world, held, r->player->peer));
    }
}

static void server_writes_the_fields_once_nobody_owns_the_prop(void **state) {
    rig *r = start(state, (rig_desc){.line = &lossy_line}, PROP);
    r->player->on_frame = carry;
    rig_run(r, 1);
    assert_ok(onrep_set_owner(r->server->world, held, 0));
    edit(r->server->world, held)->position[0] = -3;
    rig_run(r, 2);
    assert_near(x_of(r->server->world, held), -3, 0);
    assert_near(x_of(r->player->world, held), -3, 0.001);
}

static void writes_resume_after_an_outage_or_a_stall(void **state) {
    for (int mishap = 0; mishap < 3; mishap++) {
        rig *r = start(state, (rig_desc){.line = &jittery_line}, HAND);
        r->player->on_frame = carry;
        rig_run(r, 1);
        if (mishap < 2) stall(mishap ? r->server : r->player, 3);
        if (mishap == 2) rig_set_line(r, &dead_line, &dead_line);
        rig_run(r, 3);
        rig_set_line(r, &jittery_line, &jittery_line);
        rig_run(r, 3);
        assert_between(x_of(r->player->world, held) - x_of(r->server->world, held), 0, 0.3 * SPEED);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_EACH_CLIENT(write_shows_at_once_on_its_owner_and_reaches_everyone),
        AS_HOST(write_shows_at_once_on_its_owner_and_reaches_everyone),
        AS_EACH_CLIENT(hand_at_its_own_rate_is_even_for_the_others),
        AS_HOST(hand_at_its_own_rate_is_even_for_the_others),
        AS_CLIENT(prop_that_its_owner_moves_by_ticks_is_even_for_the_others),
        AS_HOST(prop_that_its_owner_moves_by_ticks_is_even_for_the_others),
        AS_HOST(host_keeps_its_latest_values_and_the_others_end_on_them),
        AS_HOST(hosts_teleport_is_not_played_out),
        AS_HOST(hand_that_was_at_rest_starts_from_rest),
        AS_CLIENT(hand_that_was_at_rest_starts_from_rest),
        AS_CLIENT(writes_are_delta_coded_and_cost_nothing_at_rest),
        AS_EACH_CLIENT(validator_keeps_a_write_from_the_server),
        AS_POLLING_CLIENT(polling_server_can_refuse_a_write),
        AS_CLIENT(owner_writes_only_its_fields_and_only_within_their_ranges),
        AS_EACH_CLIENT(thrown_prop_passes_in_flight_with_no_jump),
        AS_HOST(thrown_prop_passes_in_flight_with_no_jump),
        AS_CLIENT(prop_that_is_taken_and_given_back_at_once_is_still_written),
        AS_CLIENT(server_writes_the_fields_once_nobody_owns_the_prop),
        AS_CLIENT(writes_resume_after_an_outage_or_a_stall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
