/* A new life is drawn with its teleport by those who are ahead of the views, too: a host, and the
 * player who predicts the actor. */
#include "motion/rig.h"

#define FAR 100.0F

static const uint32_t tick_rates[] = {30, 60, 128};

static onrep_actor hero;

static void draw_life(onrep_world *world) {
    const mover *drawn = view_of(world, hero);
    assert_near(drawn->position[1], FAR * (float)drawn->life, 0.01);
}

static void revive(onrep_world *server) {
    mover *revived = edit(server, hero);
    revived->position[1] = FAR * (float)++revived->life;
    assert_ok(onrep_teleport(server, hero));
}

static void revive_once(onrep_world *server) {
    revive(server);
    seat_of(server)->on_tick = NULL;
}

static rig *start(void **state, uint32_t tick_rate) {
    return rig_start(state, (rig_desc){.line = &lossy_line,
                                       .seed = tick_rate,
                                       .hz = 144,
                                       .server.tick_rate = tick_rate,
                                       .client.flags = ONREP_WORLD_TIMELINE});
}

static void revived_hero_is_never_drawn_where_it_died(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        rig *r = start(state, tick_rates[i]);
        hero = rig_spawn(r, PAWN, r->player);
        r->player->on_frame = r->server->on_frame = draw_life;
        for (int life = 0; life < 12; life++) {
            r->player->input.push = (float)(life / 2 % 2);
            if (life % 2) revive(r->server->world);
            if (life % 2 == 0) r->server->on_tick = revive_once;
            rig_run(r, 0.81);
        }
        assert_int_equal(view_of(r->player->world, hero)->life, 12);
    }
}

static void predicted_teleport_is_not_drawn_again_when_the_servers_comes(void **state) {
    for (size_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        rig *r = start(state, tick_rates[i]);
        hero = rig_spawn(r, PAWN, r->player);
        r->player->input.push = 1;
        rig_run(r, 1);
        watch(r->player, hero);
        for (int blink = 0; blink < 10; blink++) {
            r->player->input.blinks = 1;
            rig_run(r, 0.71);
        }
        assert_true(r->player->trail.x > 10 * BLINK_METRES);
        assert_true(r->player->trail.slowest >= 0);
    }
}

static void host_fades_no_change_of_owner_across_a_teleport(void **state) {
    rig *r = start(state, 30);
    hero = rig_spawn(r, PROP, r->server);
    r->server->on_frame = draw_life;
    for (int life = 0; life < 4; life++) {
        rig_run(r, 0.51);
        assert_ok(onrep_set_owner(r->server->world, hero, life % 2 ? r->server->peer : 0));
        revive(r->server->world);
    }
    rig_run(r, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_EVERYONE(revived_hero_is_never_drawn_where_it_died),
        AS_CLIENT(predicted_teleport_is_not_drawn_again_when_the_servers_comes),
        AS_HOST(host_fades_no_change_of_owner_across_a_teleport),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
