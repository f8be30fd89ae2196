/* Scripted matches through the window's code, on SDL's dummy driver and real loopback sockets. */
#include "process.h"

#ifdef MANA_HAS_SDL

#include <signal.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "character.h"
#include "enemy.h"
#include "life_mana.h"
#include "play/palette.h"
#include "play/play.h"
#include "play/replay_window.h"
#include "sword.h"

typedef struct instance {
    play play; /* first, so that a pointer to it frees the whole */
    options opts;
    program owner;
} instance;

/* SDL has one queue of events for a process, so `guest` gets no window, and its keys directly. */
static play *p, *guest;

static void open_play(play **opened, char **argv) {
    int argc = 0;
    while (argv[argc]) argc++;
    instance *it = must_exist(calloc(1, sizeof *it));
    assert_int_equal(options_parse(&it->opts, argc, argv), OPTIONS_RUN);
    assert_int_equal(program_open(&it->owner, &it->opts), STATUS_OK);
    *opened = &it->play;
    assert_int_equal(play_open(*opened, &it->owner), STATUS_OK);
}
#define OPEN_PLAY(...) open_play(&p, (char *[]){"mana", "play", __VA_ARGS__, NULL})

static status close_play(play **opened) {
    status result = play_close(*opened);
    program_close((*opened)->program);
    free(*opened);
    *opened = NULL;
    return result;
}

static int teardown(void **state) {
    if (p) close_play(&p);
    if (guest) close_play(&guest);
    return processes_teardown(state);
}
#define PLAY_TEST(test) cmocka_unit_test_setup_teardown(test, processes_setup, teardown)

static void run_frame(void) {
    uv_sleep(20);
    assert_true(play_frame(p));
    if (guest) assert_true(play_frame(guest));
}

/* The limit only keeps a broken test from hanging. */
#define AWAIT(condition)                                                                           \
    for (double deadline_ = node_clock() + 30; !(condition); run_frame())                          \
    assert_true(node_clock() < deadline_)

static void set_key(SDL_Scancode key, bool is_down) {
    SDL_Event event = {.key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP,
                               .state = is_down,
                               .keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)}}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static void tap(SDL_Scancode key) {
    set_key(key, true);
    set_key(key, false);
}

static const character *me(void) {
    onrep_world *world = p->mine->game.world;
    return read_as(world, character_mine(world), CLASS_CHARACTER);
}

static int pixels_of(colour ink, box area) {
    int count = 0;
    span within = canvas_span(&(canvas){p->pixels, area}, area);
    FOR_EACH_PIXEL(within) count += p->pixels[y * CANVAS_WIDTH + x] == ink >> 8;
    return count;
}

static const box MIDDLE = {400, 200, 480, 200};

static void a_player_joins_walks_kills_and_drains_over_a_bad_network(void **state) {
    process *server = START_SERVER(state, "--kills", "1", "--json");
    OPEN_PLAY("--connect", server->address, "--name", "ann", "--lag", "150", "--loss", "10");
    AWAIT(me());
    float start = me()->position.x;
    set_key(SDL_SCANCODE_D, true);
    AWAIT(me()->position.x > start + 0.5F);
    set_key(SDL_SCANCODE_D, false);

    set_key(SDL_SCANCODE_SPACE, true);
    AWAIT(me()->score == 5);
    set_key(SDL_SCANCODE_SPACE, false);
    int32_t hurt = me()->life;
    set_key(SDL_SCANCODE_E, true);
    AWAIT(me()->shows_drain && me()->life > hurt);
    set_key(SDL_SCANCODE_E, false);
    AWAIT(!me()->shows_drain);

    AWAIT(onrep_world_status(p->mine->game.world) == ONREP_STATUS_CLOSED);
    assert_string_equal(p->mine->game.ending, "the match is over");
    assert_true(pixels_of(SCORE_GOLD, MIDDLE) > 100);
    assert_int_equal(p->mine->game.score_orbs, 5);
    tap(SDL_SCANCODE_ESCAPE);
    assert_false(play_frame(p));
    assert_int_equal(close_play(&p), STATUS_OK);
    process_expect_exit(server, 0);
    assert_contains(server->out, "{\"name\": \"ann\", \"score\": 5,");
}

static void stand_hurt_at(onrep_world *world, vec3 place) {
    FOR_EACH_ACTOR(actor, world, CLASS_CHARACTER) {
        character *c = onrep_write(world, actor);
        c->position = (vec3){place.x, place.y, 0};
        c->life = CHARACTER_FULL_LIFE / 2;
    }
}

static void a_host_and_its_guest_kill_one_enemy_and_drain_one_mana(void **state) {
    /* A third player never comes, so the only enemy is the test's. */
    OPEN_PLAY("--host", "--port=0", "--players=3");
    char address[LOOPBACK_ADDRESS_SIZE];
    snprintf(address, sizeof address, "127.0.0.1:%u", (unsigned)onrep_udp_port(p->mine->udp));
    open_play(&guest, (char *[]){"mana", "play", "--connect", address, "--lag=150", "--loss=10",
                                 "--screenshot", (char *)scratch_path(state), NULL});
    guest->player.is_bot_playing = false;
    onrep_world *here = p->mine->game.world;
    onrep_world *there = guest->mine->game.world;
    AWAIT(character_mine(there));
    onrep_actor other = character_mine(there);
    const character *visitor = onrep_read(here, other);

    stand_hurt_at(here, (vec3){0, 0, 0});
    const enemy *foe = onrep_read(here, enemy_spawn(here, (vec3){1, 0, 0}));
    tap(SDL_SCANCODE_SPACE);
    AWAIT(foe->life == ENEMY_FULL_LIFE - SWORD_DAMAGE);
    guest->player.controls.is_held[ACTION_ATTACK] = true;
    AWAIT(visitor->score == 5 && guest->mine->game.score_orbs == 5);
    assert_int_equal(p->mine->game.score_orbs, 5);

    /* Standing under one mana, both find it the nearest. */
    onrep_actor mana = onrep_next_actor(here, CLASS_LIFE_MANA, 0);
    const life_mana *shared = onrep_read(here, mana);
    double settled = game_time(there) + 3;
    AWAIT(shared->is_at_rest);
    stand_hurt_at(here, shared->position);
    AWAIT(game_time(there) > settled);
    guest->player.controls.is_held[ACTION_DRAIN] = true;
    AWAIT(visitor->handled_mana == mana);
    set_key(SDL_SCANCODE_E, true);
    AWAIT(me()->handled_mana == mana && visitor->handled_mana == mana);
    AWAIT(me()->life > CHARACTER_FULL_LIFE / 2 && !onrep_exists(there, mana));
    assert_int_equal(me()->life + visitor->life - CHARACTER_FULL_LIFE, p->mine->game.life_drained);

    game_end(&p->mine->game, "good night");
    AWAIT(onrep_world_status(here) == ONREP_STATUS_CLOSED && guest->mine->game.is_over);
    assert_int_equal(close_play(&p), STATUS_OK);
    assert_int_equal(close_play(&guest), STATUS_OK);
}

static void keys_change_the_network_and_the_plots_show_it(void **state) {
    (void)state;
    OPEN_PLAY("--side-by-side");
    const reading *now = &p->meter.readings[METER_READINGS - 1];
    AWAIT(now->sent[CLASS_CHARACTER] > 0 && now->sent[CLASS_ENEMY] > 0);
    assert_near(now->loss_percent, 0, 0);
    for (size_t i = 0; i < MAX_MACHINES; i++) {
        AWAIT(pixels_of(LIFE_GREEN, p->panes[i].canvas.clip) > 100);
    }

    for (int i = 0; i < 6; i++) tap(SDL_SCANCODE_2);
    for (int i = 0; i < 4; i++) tap(SDL_SCANCODE_4);
    tap(SDL_SCANCODE_I);
    tap(SDL_SCANCODE_P);
    AWAIT(now->round_trip_ms > 300 && now->loss_percent > 5);
    assert_false(p->panes[1].interpolates);
    assert_true(p->mine->game.settings.waits_for_server);

    for (int i = 0; i < 9; i++) tap(SDL_SCANCODE_1);
    run_frame();
    assert_near(p->faults.delay, 0, 0);
    assert_int_equal(close_play(&p), STATUS_OK);
}

static void the_overlay_shows_what_the_orbs_are(void **state) {
    (void)state;
    OPEN_PLAY("--side-by-side");
    run_frame();
    box scene = p->panes[0].canvas.clip;
    box glossary = {0, scene.y + scene.height, CANVAS_WIDTH, 36};
    assert_true(pixels_of(LIFE_GREEN, glossary) > 50 && pixels_of(SCORE_GOLD, glossary) > 50);
    /* Its words end within the window. */
    assert_true(pixels_of(DIM_TEXT, glossary) > 500);
    assert_int_equal(pixels_of(DIM_TEXT, (box){CANVAS_WIDTH - 20, glossary.y, 20, 36}), 0);
}

static void a_lost_connection_stays_on_the_screen_with_its_reason(void **state) {
    (void)state;
    OPEN_PLAY("--side-by-side");
    AWAIT(me());
    assert_int_equal(pixels_of(ENEMY_RED, MIDDLE), 0);
    onrep_peer peer = onrep_local_peer(p->mine->game.world);
    assert_ok(onrep_kick(p->machines[0].game.world, peer, "no swords indoors"));
    AWAIT(p->mine->game.is_over);
    run_frame();
    assert_contains(p->mine->game.ending, "no swords indoors");
    assert_true(pixels_of(ENEMY_RED, MIDDLE) > 100);
    assert_int_equal(close_play(&p), STATUS_FAILED);
}

static void a_gamepad_walks_and_strikes(void **state) {
    (void)state;
    OPEN_PLAY("--seed", "2");
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = must_exist(SDL_JoystickOpen(device));
    AWAIT(me() && p->player.controls.gamepads > 0);
    float start = me()->position.y;
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    AWAIT(me()->position.y > start + 0.5F && me()->shows_swing_until > 0);

    SDL_JoystickDetachVirtual(device);
    AWAIT(p->player.controls.stick.y == 0 && !p->player.controls.is_held[ACTION_ATTACK]);
    assert_int_equal(close_play(&p), STATUS_OK);
}

static void a_screenshot_needs_no_display(void **state) {
    const char *path = scratch_path(state);
    setenv("SDL_VIDEODRIVER", "none", 1);
    process *shot = START(state, "play", "--screenshot", path);
    process *windowed = START(state, "play");
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    process_expect_error(windowed, STATUS_NO_WINDOW, "cannot open a window");
    process_expect_exit(shot, 0);

    SDL_Surface *picture = must_exist(SDL_LoadBMP(path));
    assert_int_equal(picture->w, CANVAS_WIDTH);
    assert_int_equal(picture->h, CANVAS_HEIGHT);
    int green = 0;
    const uint8_t *bytes = picture->pixels;
    for (int i = 0; i < picture->h * picture->pitch; i += 3) {
        green += bytes[i + 1] == (LIFE_GREEN >> 16 & 0xFF) && bytes[i + 2] == LIFE_GREEN >> 24;
    }
    SDL_FreeSurface(picture);
    assert_true(green > 100);
}

static void a_screenshot_that_is_interrupted_is_a_failure(void **state) {
    process *shot = process_listening(START(state, "play", "--host", "--port=0", "--players=2",
                                            "--screenshot", scratch_path(state)));
    assert_int_equal(kill(shot->id, SIGINT), 0);
    process_expect_exit(shot, STATUS_FAILED);
    assert_contains(shot->err, "stopped before");
}

static void a_refused_window_ends_at_once_with_the_reason(void **state) {
    process *server = START_SERVER(state, "--password", "sesame");
    process_expect_error(START(state, "play", "--connect", server->address), 1, "wrong password");
    process_interrupt(server);
}

static void drag_to(float share, bool is_down) {
    SDL_Event event = {.button = {.type = is_down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                  .button = SDL_BUTTON_LEFT,
                                  .state = is_down,
                                  .x = (int)(REPLAY_BAR.x + share * REPLAY_BAR.width),
                                  .y = (int)REPLAY_BAR.y}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static uint64_t tick_after(replay_window *w, double seconds) {
    assert_int_equal(replay_window_frame(w, seconds), STATUS_OK);
    return onrep_get_playback(w->replay->game.world)->tick;
}

static void a_replay_is_scrubbed_paused_and_hurried(void **state) {
    static replay_window w = {.speed = 1};
    options opts = {.file = scratch_path(state)};
    process_expect_exit(START(state, "demo", "--kills=1", "--json", "--record", opts.file), 0);
    program owner;
    replay r;
    assert_int_equal(program_open(&owner, &opts), STATUS_OK);
    assert_int_equal(replay_open(&r, &owner), STATUS_OK);
    assert_int_equal(window_open(&w.window, "replay"), STATUS_OK);
    w.replay = &r;
    uint64_t last = onrep_get_playback(r.game.world)->last_tick;
    drag_to(0.75F, true);
    assert_near(tick_after(&w, 1), (double)last * 0.75, 2);
    assert_true(onrep_next_actor(r.game.world, CLASS_LIFE_MANA, 0));
    drag_to(-1, false);
    tap(SDL_SCANCODE_SPACE);
    assert_int_equal(tick_after(&w, 1), 1);
    assert_false(onrep_next_actor(r.game.world, CLASS_LIFE_MANA, 0));
    tap(SDL_SCANCODE_SPACE);
    tap(SDL_SCANCODE_UP);
    assert_int_equal(tick_after(&w, 1), 61);
    window_close(&w.window);
    replay_close(&r);
    program_close(&owner);
}

int main(void) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_player_joins_walks_kills_and_drains_over_a_bad_network),
        PLAY_TEST(a_host_and_its_guest_kill_one_enemy_and_drain_one_mana),
        PLAY_TEST(keys_change_the_network_and_the_plots_show_it),
        PLAY_TEST(the_overlay_shows_what_the_orbs_are),
        PLAY_TEST(a_lost_connection_stays_on_the_screen_with_its_reason),
        PLAY_TEST(a_gamepad_walks_and_strikes),
        PLAY_TEST(a_replay_is_scrubbed_paused_and_hurried),
        PLAY_TEST(a_screenshot_needs_no_display),
        PLAY_TEST(a_screenshot_that_is_interrupted_is_a_failure),
        PLAY_TEST(a_refused_window_ends_at_once_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

static void without_sdl_play_says_what_to_install(void **state) {
    process_expect_error(START(state, "play"), 3, "libsdl2-dev");
}

int main(void) {
    const struct CMUnitTest tests[] = {PROCESS_TEST(without_sdl_play_says_what_to_install)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
