/* The target and its other side, with repeatable randomness and counted memory. */
#include "fuzz/stage.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "link/link.h"
#include "link/noise.h"
#include "wire/wire.h"

enum { MEMORY_LIMIT = 32 << 20, UNIX_TIME = 1900000000, HANDSHAKE_ROUNDS = 4, FRAME_MS = 34 };

/* Each side draws its own random numbers, so a replay without the other side meets the same keys
 * and cookies. */
typedef struct side {
    onrep_world *world;
    game game;
    uint64_t random;
} side;

/* A bare link in place of the other side: it sends whatever the script says. */
typedef struct rogue {
    onr_heap heap;
    onr_endpoint *endpoint;
    onr_link *link;
} rogue;

/* Global, since neither libsodium's randomness nor a wrapped function has a context. */
static struct stage {
    bool is_server;
    bool has_schema; /* the target is a client that was sent one */
    uint8_t settings;
    onr_time now;
    side target, other, *running;
    rogue *rogue;
    size_t memory;
    uint32_t allocations_to_failure;
    onr_link_handlers handlers, spies; /* the target's own, and what its link calls instead */
    script *recording;
} stage;

static struct {
    onrep_schema *schema, *old_schema;
    uint8_t server_secret[ONREP_KEY_BYTES], server_key[ONREP_KEY_BYTES];
    uint8_t issuer_key[ONREP_KEY_BYTES], ticket[ONREP_SIGNED_TICKET_BYTES];
    uint32_t ticket_size;
} fixed;

static const onrep_address target_address = {{1}}, other_address = {{2}}, stray_address = {{3}};

static void fill_randomly(void *const bytes, const size_t size) {
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)onr_random(&stage.running->random);
}

static uint32_t random_word(void) {
    return (uint32_t)onr_random(&stage.running->random);
}

static void *allocate(void *context, size_t size) {
    (void)context;
    if (stage.allocations_to_failure > 0 && --stage.allocations_to_failure == 0) return NULL;
    /* A server's schema may rightly ask for more than a run has time to fill. */
    if (stage.has_schema && stage.memory + size > MEMORY_LIMIT / 2) return NULL;
    stage.memory += size;
    REQUIRE(stage.memory <= MEMORY_LIMIT);
    return malloc(size);
}

static void release(void *context, void *memory, size_t size) {
    (void)context;
    stage.memory -= size;
    free(memory);
}

/* In a block of its own size, a read past the end is seen by AddressSanitizer. */
static uint8_t *exact_copy(const uint8_t *bytes, size_t size) {
    uint8_t *copy = malloc(ONR_MAX(size, 1));
    REQUIRE(copy != NULL);
    return memcpy(copy, bytes, size);
}

static void spy_on_message(void *user, const uint8_t *bytes, size_t size) {
    if (stage.recording) script_add(stage.recording, (step){STEP_MESSAGE, bytes, size});
    onr_reader reader = onr_reader_of(bytes, size);
    stage.has_schema |= !stage.is_server && onr_get_kind(&reader) == ONR_SCHEMA;
    uint8_t *copy = exact_copy(bytes, size);
    stage.handlers.message(user, copy, size);
    free(copy);
}

static bool spy_on_payload(void *user, uint64_t packet, const uint8_t *bytes, size_t size) {
    if (stage.recording) script_add(stage.recording, (step){STEP_PAYLOAD, bytes, size});
    uint8_t *copy = exact_copy(bytes, size);
    bool is_taken = stage.handlers.payload(user, packet, copy, size);
    free(copy);
    return is_taken;
}

/* The linker's --wrap sends the library's calls of these three here. */
onr_endpoint *real_create(onr_heap *, const onr_endpoint_config *,
                          onr_time) __asm__("__real_onr_endpoint_create");
onr_endpoint *wrap_create(onr_heap *heap, const onr_endpoint_config *config,
                          onr_time now) __asm__("__wrap_onr_endpoint_create");
__typeof__(onr_noise_seal) real_seal __asm__("__real_onr_noise_seal");
__typeof__(onr_noise_seal) wrap_seal __asm__("__wrap_onr_noise_seal");
__typeof__(onr_noise_open) real_open __asm__("__real_onr_noise_open");
__typeof__(onr_noise_open) wrap_open __asm__("__wrap_onr_noise_open");

onr_endpoint *wrap_create(onr_heap *heap, const onr_endpoint_config *config, onr_time now) {
    onr_endpoint_config changed = *config;
    if (stage.running == &stage.target) {
        stage.spies = stage.handlers = *config->handlers;
        stage.spies.message = spy_on_message;
        stage.spies.payload = spy_on_payload;
        changed.handlers = &stage.spies;
    }
    return real_create(heap, &changed, now);
}

void wrap_seal(const uint8_t key[32], uint64_t nonce, const uint8_t *ad, size_t ad_size,
               uint8_t *bytes, size_t size) {
    if (stage.settings & SETTING_NULL_CIPHER) {
        memset(bytes + size, 0, ONR_NOISE_TAG_BYTES);
    } else {
        real_seal(key, nonce, ad, ad_size, bytes, size);
    }
}

bool wrap_open(const uint8_t key[32], uint64_t nonce, const uint8_t *ad, size_t ad_size,
               const uint8_t *sealed, size_t sealed_size, uint8_t *plain) {
    if (!(stage.settings & SETTING_NULL_CIPHER) || sealed_size < ONR_NOISE_TAG_BYTES)
        return real_open(key, nonce, ad, ad_size, sealed, sealed_size, plain);
    memmove(plain, sealed, sealed_size - ONR_NOISE_TAG_BYTES);
    return true;
}

/* A run frees all that it took, and counts that itself. A quarantine of a few runs' memory finds as
 * much as the usual 256 MB, whose fresh pages took a fifth of the time. */
const char *sanitizer_options(void) __asm__("__asan_default_options");
const char *sanitizer_options(void) {
    return "quarantine_size_mb=16:allocator_release_to_os_interval_ms=-1";
}

static const char *name_of_randomness(void) {
    return "repeatable";
}

void stage_prepare(void) {
    static randombytes_implementation repeatable = {
        .implementation_name = name_of_randomness, .random = random_word, .buf = fill_randomly};
    stage.running = &stage.other;
    randombytes_set_implementation(&repeatable);
    uint8_t issuer_secret[ONREP_KEY_BYTES];
    onrep_key_generate(ONREP_KEY_SERVER_SECRET, fixed.server_secret, fixed.server_key, NULL);
    onrep_key_generate(ONREP_KEY_ISSUER_SECRET, issuer_secret, fixed.issuer_key, NULL);
    const onrep_ticket_desc *desc =
        ONREP_DESC(onrep_ticket_desc, .expires_at = UNIX_TIME + 60, .secret_key = issuer_secret);
    REQUIRE(!onrep_ticket_issue(desc, fixed.ticket, sizeof fixed.ticket, &fixed.ticket_size, NULL));
    fixed.schema = game_schema(false);
    fixed.old_schema = game_schema(true);
}

static void apply_settings(onrep_world_desc *desc, bool is_server) {
    bool is_plain = stage.settings & SETTING_PLAIN;
    if (!is_server && stage.settings & SETTING_OLD_CLIENT) desc->schema = fixed.old_schema;
    if (is_server && stage.settings & SETTING_LEVEL) desc->flags |= ONREP_WORLD_ALLOW_PATCHES;
    if (is_plain) desc->flags |= ONREP_WORLD_NO_ENCRYPTION;
    if (is_server && !is_plain) desc->secret_key = fixed.server_secret;
    if (stage.settings & SETTING_MANUAL)
        desc->flags |= is_server ? ONREP_WORLD_MANUAL_ADMISSION : ONREP_WORLD_TIMELINE;
    if (stage.settings & SETTING_TIGHT) {
        desc->send_bytes_per_second = 4000;
        desc->max_queued_bytes = desc->max_rpc_bytes = 4096;
        desc->receive_rpcs_per_second = desc->max_pending_peers = desc->max_peers = 1;
    }
    if (stage.settings & SETTING_GUARDED) desc->password = "sesame";
    if (!(stage.settings & (SETTING_GUARDED | SETTING_GUESTS))) return;
    if (is_server && stage.settings & SETTING_GUESTS) {
        desc->flags |= ONREP_WORLD_GUEST_IDS | ONREP_WORLD_UNIQUE_IDS;
    } else if (is_server) {
        desc->issuer_key = fixed.issuer_key;
        desc->unix_time = UNIX_TIME;
    } else {
        desc->pinned_key = is_plain ? NULL : fixed.server_key;
        desc->ticket = fixed.ticket;
        desc->ticket_size = fixed.ticket_size;
    }
}

static void enter(side *s, bool is_server, const onrep_address *remote) {
    stage.running = s;
    onrep_allocator counted = {.size = sizeof counted, .allocate = allocate, .release = release};
    onrep_world_desc desc = {.size = sizeof desc,
                             .mode = is_server ? ONREP_MODE_DEDICATED : ONREP_MODE_CLIENT,
                             .schema = fixed.schema,
                             .allocator = &counted,
                             .on_event = game_on_event,
                             .user = &s->game,
                             .max_actors = 4096};
    apply_settings(&desc, is_server);
    onrep_error error;
    s->world = onrep_world_create(&desc, &error);
    if (!s->world) game_broke(error.message, __FILE__, __LINE__);
    onrep_set_time(s->world, 0);
    s->game.has_levels = stage.settings & SETTING_LEVEL;
    s->game.has_guests = stage.settings & SETTING_GUESTS;
    if (s->game.has_levels) game_load_level(s->world, "field");
    REQUIRE((is_server ? onrep_listen(s->world) : onrep_connect(s->world, remote, 1)) == ONREP_OK);
}

static void begin(bool is_server, uint8_t settings) {
    stage = (struct stage){.is_server = is_server, .settings = settings, .other.random = 1};
    enter(&stage.target, is_server, &other_address);
}

static void end(void) {
    if (stage.rogue) {
        onr_endpoint_destroy(stage.rogue->endpoint);
        onr_owner_destroy(stage.rogue, sizeof *stage.rogue);
    }
    onrep_world_destroy(stage.other.world);
    onrep_world_destroy(stage.target.world);
    REQUIRE(stage.memory == 0);
}

static void to_target(const onrep_address *from, const uint8_t *bytes, size_t size) {
    stage.running = &stage.target;
    uint8_t *copy = exact_copy(bytes, size);
    onrep_receive(stage.target.world, from, copy, (uint32_t)size);
    free(copy);
}

static void from_target(bool is_lost) {
    for (;;) {
        stage.running = &stage.target;
        const onrep_datagram *d = onrep_next_datagram(stage.target.world);
        if (!d) return;
        REQUIRE(d->data_size <= ONREP_MAX_DATAGRAM_BYTES);
        if (is_lost) continue;
        stage.running = &stage.other;
        if (stage.rogue)
            onr_endpoint_receive(stage.rogue->endpoint, &(onr_route){target_address, 0}, d->data,
                                 d->data_size);
        if (stage.other.world)
            onrep_receive(stage.other.world, &target_address, d->data, d->data_size);
    }
}

/* One pass of the rogue's link, with a payload unless that is NULL. */
static void from_rogue(const step *payload) {
    if (!stage.rogue) return;
    stage.running = &stage.other;
    onr_link *link = stage.rogue->link;
    uint32_t size = payload ? (uint32_t)ONR_MIN(payload->size, ONR_MAX_PAYLOAD_BYTES) : 0;
    if (link) onr_link_begin(link, false);
    if (link && onr_link_grant(link, size, false) > 0 && size > 0) {
        uint32_t room;
        uint64_t packet;
        memcpy(onr_link_open(link, size, &room, &packet), payload->bytes, size);
        onr_link_seal(link, size);
    }
    if (link) onr_link_end(link);
    for (const onrep_datagram *d; (d = onr_endpoint_next_datagram(stage.rogue->endpoint, NULL));) {
        to_target(&other_address, d->data, d->data_size);
        stage.running = &stage.other;
    }
}

static bool rogue_connected(void *context, onr_link *link) {
    ((rogue *)context)->link = link;
    onr_link_set_user(link, context);
    onr_link_admit(link, MEMORY_LIMIT);
    return true;
}

static bool rogue_has_room(void *user) {
    return user != NULL;
}

static void rogue_message(void *user, const uint8_t *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
}

static bool rogue_payload(void *user, uint64_t packet, const uint8_t *bytes, size_t size) {
    (void)user, (void)packet, (void)bytes, (void)size;
    return true;
}

static void rogue_delivered(void *user, uint64_t packet) {
    (void)user, (void)packet;
}

static void rogue_closed(void *context, void *user, uint32_t reason, const char *text) {
    (void)user, (void)reason, (void)text;
    ((rogue *)context)->link = NULL;
}

static void meet(void) {
    static const onr_link_handlers handlers = {rogue_connected, rogue_has_room,  rogue_message,
                                               rogue_payload,   rogue_delivered, rogue_closed};
    if (stage.rogue) return;
    stage.running = &stage.other;
    rogue *r = stage.rogue = onr_owner_create(sizeof *r, NULL, NULL);
    onr_endpoint_config config = {.handlers = &handlers,
                                  .context = r,
                                  .is_server = !stage.is_server,
                                  .is_encrypted = !(stage.settings & SETTING_PLAIN),
                                  .secret_key = stage.is_server ? NULL : fixed.server_secret,
                                  .timeout = 1000 * ONR_SECOND,
                                  .connect_timeout = 1000 * ONR_SECOND,
                                  .max_pending = 1,
                                  .max_message_bytes = MEMORY_LIMIT};
    r->endpoint = onr_endpoint_create(&r->heap, &config, stage.now);
    if (stage.is_server) onr_endpoint_connect(r->endpoint, &target_address, 1);
    for (int round = 0; round < HANDSHAKE_ROUNDS; round++) {
        from_target(false);
        from_rogue(NULL);
    }
}

static void play(side *s, uint8_t move) {
    stage.running = s;
    onrep_set_time(s->world, onr_seconds_of(stage.now));
    onrep_dispatch(s->world);
    while (onrep_next_tick(s->world)) game_play(s->world, move);
}

/* The time counts in milliseconds, and from 240 up in steps of ten seconds. */
static void run_frame(const uint8_t *bytes) {
    stage.now += bytes[0] < 240 ? bytes[0] * ONR_MILLISECOND : (bytes[0] - 239) * 10 * ONR_SECOND;
    play(&stage.target, bytes[1]);
    stage.running = &stage.other;
    if (stage.rogue) onr_endpoint_set_time(stage.rogue->endpoint, stage.now);
    from_target(bytes[2] & 1);
    from_rogue(NULL);
}

static void run_step(step s) {
    uint8_t padded[3] = {0};
    memcpy(padded, s.bytes, ONR_MIN(s.size, sizeof padded));
    if (s.kind == STEP_FRAME) run_frame(padded);
    if (s.kind == STEP_DATAGRAM) to_target(&other_address, s.bytes, s.size);
    if (s.kind == STEP_STRAY) to_target(&stray_address, s.bytes, s.size);
    if (s.kind == STEP_MEET) meet();
    if (s.kind == STEP_PAYLOAD) from_rogue(&s);
    if (s.kind == STEP_STARVE) stage.allocations_to_failure = padded[0];
    if (s.kind == STEP_MESSAGE && s.size > 0 && stage.rogue && stage.rogue->link) {
        onr_link_send(stage.rogue->link, s.bytes, s.size, ONR_BULK);
        from_rogue(NULL);
    }
}

game stage_run(bool is_server, const uint8_t *bytes, size_t size) {
    begin(is_server, size > 0 ? bytes[0] : 0);
    step next;
    for (size_t at = 1; script_next(bytes, size, &at, &next);) run_step(next);
    run_frame((const uint8_t[]){FRAME_MS, 0, 0}); /* whatever came last is polled too */
    end();
    return stage.target.game;
}

void stage_record(bool is_server, uint8_t settings, uint64_t seed, uint32_t frames,
                  script *datagrams, script *messages) {
    *datagrams = *messages = (script){.size = 1, .bytes = {settings}};
    script_add(messages, (step){.kind = STEP_MEET});
    begin(is_server, settings);
    stage.recording = messages;
    enter(&stage.other, !is_server, &target_address);
    for (uint32_t frame = 0; frame < frames; frame++) {
        uint8_t move = (uint8_t)(onr_random(&seed) % FIRST_FINAL_MOVE);
        play(&stage.other, frame + 3 == frames ? FIRST_FINAL_MOVE : move);
        for (const onrep_datagram *d; (d = onrep_next_datagram(stage.other.world));) {
            if (frame > HANDSHAKE_ROUNDS && onr_random(&seed) % 10 == 0) continue;
            step arrival = {STEP_DATAGRAM, d->data, d->data_size};
            script_add(datagrams, arrival);
            run_step(arrival);
            stage.running = &stage.other;
        }
        const uint8_t bytes[] = {FRAME_MS, (uint8_t)(onr_random(&seed) % FIRST_FINAL_MOVE), 0};
        step tick = {STEP_FRAME, bytes, sizeof bytes};
        script_add(datagrams, tick);
        script_add(messages, tick);
        run_step(tick);
    }
    end();
}
