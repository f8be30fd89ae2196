/* What someone on the path between two worlds can read and change: nothing. */
#include <string.h>

#include "security/venue.h"

static const char password[] = "open sesame, please";
static const char ticket[] = "a ticket worth stealing";

static bool holds(const onrep_datagram *d, const char *text) {
    size_t length = strlen(text);
    for (size_t at = 0; at + length <= d->data_size; at++) {
        if (memcmp(d->data + at, text, length) == 0) return true;
    }
    return false;
}

/* A bit stream can put the bytes at any of eight offsets. */
static void look_for_secrets(venue *v, machine *to, const onrep_address *from,
                             const onrep_datagram *d) {
    (void)v, (void)from;
    uint8_t shifted[ONREP_MAX_DATAGRAM_BYTES];
    const onrep_datagram view = {.data = shifted, .data_size = d->data_size - 1};
    for (uint32_t shift = 0; shift < 8; shift++) {
        for (uint32_t i = 0; i < view.data_size; i++)
            shifted[i] = (uint8_t)((d->data[i] | d->data[i + 1] << 8) >> shift);
        if (holds(&view, "open sesame") || holds(&view, "worth stealing")) to->ticket[0] = '!';
    }
}

static bool do_secrets_show(venue *v, uint32_t flags) {
    v->tap = look_for_secrets;
    machine *server = SERVER(v, .password = password, .flags = flags);
    assert_joins(v, CLIENT(v, .password = password, .ticket = ticket, .ticket_size = sizeof ticket,
                           .flags = flags));
    return server->ticket[0] == '!';
}

static void password_and_ticket_are_hidden(void **state) {
    assert_false(do_secrets_show(*state, 0));
}

static void without_encryption_they_show(void **state) {
    assert_true(do_secrets_show(*state, ONREP_WORLD_NO_ENCRYPTION));
}

static void size_of_a_join_hides_the_passwords_length(void **state) {
    venue *v = *state;
    SERVER(v, .password = password);
    const char *guesses[] = {"x", "a far longer guess, which is no nearer to the truth"};
    uint64_t bytes[2];
    for (int i = 0; i < 2; i++) {
        machine *client = CLIENT(v, .password = guesses[i]);
        assert_refused(v, client, ONREP_REASON_WRONG_PASSWORD, "password");
        bytes[i] = onrep_get_world_stats(client->world)->bytes_sent;
    }
    assert_int_equal(bytes[0], bytes[1]);
}

/* Ahead of each datagram come a copy with each byte altered, every shorter one, and the datagram
 * itself, which makes the real one a replay. */
static void tamper(venue *v, machine *to, const onrep_address *from, const onrep_datagram *d) {
    (void)v;
    uint8_t copy[ONREP_MAX_DATAGRAM_BYTES];
    memcpy(copy, d->data, d->data_size);
    for (uint32_t at = 0; at < d->data_size; at++) {
        copy[at] ^= (uint8_t)(1U << at % 8);
        assert_int_equal(onrep_receive(to->world, from, copy, d->data_size), ONREP_ERROR_DATAGRAM);
        copy[at] = d->data[at];
        assert_int_equal(onrep_receive(to->world, from, copy, at), ONREP_ERROR_DATAGRAM);
    }
    assert_int_equal(onrep_receive(to->world, from, copy, d->data_size), ONREP_OK);
    const onrep_address elsewhere = {{99}};
    assert_int_equal(onrep_receive(to->world, &elsewhere, copy, d->data_size),
                     ONREP_ERROR_DATAGRAM);
}

static void altered_and_replayed_datagrams_change_nothing(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .flags = 0);
    machine *client = CLIENT(v, .flags = 0);
    assert_joins(v, client);
    onrep_actor actor = give_box(v, client);
    v->tap = tamper;
    for (uint32_t i = 1; i <= 30; i++) {
        ((box *)onrep_write(server->world, actor))->number = i;
        assert_int_equal(send_parcel(client, actor, ASK, i, 20), ONREP_OK);
        assert_int_equal(send_parcel(client, actor, HINT, i, 20), ONREP_OK);
        assert_int_equal(send_parcel(server, actor, TELL, i, 20), ONREP_OK);
        venue_run(v, 0.1);
    }
    venue_run(v, 1);
    assert_int_equal(server->rpcs[ASK], 30);
    assert_int_equal(server->rpcs[HINT], 30);
    assert_int_equal(client->rpcs[TELL], 30);
    assert_int_equal(((const box *)onrep_read(client->world, actor))->number, 30);
    assert_int_equal(server->ending + client->ending, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_VENUE(password_and_ticket_are_hidden),
        AT_VENUE(without_encryption_they_show),
        AT_VENUE(size_of_a_join_hides_the_passwords_length),
        AT_VENUE(altered_and_replayed_datagrams_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
