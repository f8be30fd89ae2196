/* Addresses are read as people type them, and a bad one is explained. No socket is opened. */
#include <stdio.h>

#include "support/test.h"
#include "udp/address.h"
#include "udp/locals.h"

enum { DEFAULT_PORT = 5 };

static onr_destination parse(const char *text) {
    onr_destination place;
    onrep_error error;
    if (onr_parse_place(&place, text, DEFAULT_PORT, &error) != ONREP_OK)
        fail_msg("%s", error.message);
    return place;
}

static void assert_address(const onrep_address *address, const char *ip, uint16_t port) {
    onr_socket_address native;
    char name[64];
    int family = onr_address_is_ipv4(address) ? AF_INET : AF_INET6;
    assert_true(onr_to_socket_address(address, family, &native));
    assert_int_equal(uv_ip_name(&native.any, name, sizeof name), 0);
    assert_string_equal(name, ip);
    assert_int_equal(ntohs(family == AF_INET ? native.v4.sin_port : native.v6.sin6_port), port);
}

static void ip_addresses_are_read_with_or_without_a_port(void **state) {
    (void)state;
    static const struct {
        const char *text, *ip;
        uint16_t port;
    } cases[] = {
        {NULL, "127.0.0.1", DEFAULT_PORT},
        {"192.0.2.1", "192.0.2.1", DEFAULT_PORT},
        {"192.0.2.1:65535", "192.0.2.1", 65535},
        {" \t192.0.2.1 : 7777\r\n", "192.0.2.1", 7777},
        {"\xEF\xBB\xBF\xE2\x80\x8E"
         "192.0.2.1:\xC2\xA0"
         "7777\xE2\x80\x8B",
         "192.0.2.1", 7777},
        {"::1", "::1", DEFAULT_PORT},
        {"[::1]", "::1", DEFAULT_PORT},
        {" [ 2001:DB8::aB ] : 7777 ", "2001:db8::ab", 7777},
        {"[::FFFF:192.0.2.1]:1", "192.0.2.1", 1},
        {"*", "::", DEFAULT_PORT},
        {"*:0", "::", 0},
    };
    for (uint32_t i = 0; i < ONREP_COUNT(cases); i++) {
        onr_destination place = parse(cases[i].text);
        assert_int_equal(place.count, 1);
        assert_address(&place.addresses[0], cases[i].ip, cases[i].port);
    }
}

static void localhost_is_both_loopback_addresses(void **state) {
    (void)state;
    onr_destination place = parse("LocalHost:7777");
    assert_int_equal(place.count, 2);
    assert_address(&place.addresses[0], "127.0.0.1", 7777);
    assert_address(&place.addresses[1], "::1", 7777);
}

static void a_name_is_left_for_the_lookup(void **state) {
    (void)state;
    onr_destination place = parse(" Play-1.Example.:7777 ");
    assert_string_equal(place.host, "play-1.example.");
    assert_int_equal(place.port, 7777);
    assert_int_equal(place.count, 0);
}

static void a_link_local_address_keeps_its_zone(void **state) {
    (void)state;
    onr_destination place = parse("[fe80::1%3]:7777");
    onr_socket_address native;
    assert_true(onr_to_socket_address(&place.addresses[0], AF_INET6, &native));
    assert_int_equal(native.v6.sin6_scope_id, 3);
    assert_false(onr_to_socket_address(&place.addresses[0], AF_INET, &native));
}

static void an_ipv4_peer_is_the_same_on_a_dual_stack_socket(void **state) {
    (void)state;
    onr_socket_address plain, mapped;
    uv_ip4_addr("192.0.2.1", 7777, &plain.v4);
    uv_ip6_addr("::ffff:192.0.2.1", 7777, &mapped.v6);
    mapped.v6.sin6_flowinfo = 9;
    onrep_address a = onr_address_of(&plain.any), b = onr_address_of(&mapped.any);
    assert_memory_equal(&a, &b, sizeof a);
}

static void assert_refused(const char *text, const char *words) {
    onr_destination place;
    onrep_error error;
    if (onr_parse_place(&place, text, DEFAULT_PORT, &error) != ONREP_ERROR_ADDRESS)
        fail_msg("\"%s\" was taken", text);
    assert_contains(error.message, words);
}

static bool share_a_host(const char *one, const char *other) {
    onr_destination places[] = {parse(one), parse(other)};
    return memcmp(places[0].addresses, places[1].addresses, ONREP_ADDRESS_HOST_BYTES) == 0;
}

static void a_host_is_an_ipv4_address_or_an_ipv6_network(void **state) {
    (void)state;
    assert_true(share_a_host("192.0.2.1:1", "[::ffff:192.0.2.1]:2"));
    assert_false(share_a_host("192.0.2.1", "192.0.2.2"));
    assert_true(share_a_host("[2001:db8:0:1::1]:1", "[2001:db8:0:1:8000::2]:2"));
    assert_false(share_a_host("2001:db8:0:1::1", "2001:db8:0:2::1"));
}

static void a_bad_address_says_what_is_wrong(void **state) {
    (void)state;
    assert_refused("", "empty");
    assert_refused("  ", "empty");
    assert_refused("7777", "a number is no host");
    assert_refused(":7777", "no host");
    assert_refused("host:", "no port");
    assert_refused("host:http", "address \"host:http\": the port is not a number");
    assert_refused("host:-1", "not a number");
    assert_refused("host:65536", "above 65535");
    assert_refused("host:4294967297", "above 65535");
    assert_refused("host 7777", "space");
    assert_refused("host\xC2\xA0x", "space");
    assert_refused("host\xEF\xBC\x9Ax", "full-width");
    assert_refused("\"host:7777\"", "quotation");
    assert_refused("udp://host:7777", "udp://");
    assert_refused("host/path", "only letters");
    assert_refused("a..b", "dot");
    assert_refused("b\xC3\xBC.example", "xn--");
    assert_refused("192.0.2", "four numbers");
    assert_refused("192.0.2.256", "four numbers");
    assert_refused("192.0.2.010", "leading zeros");
    assert_refused("[::1", "has no ]");
    assert_refused("[::1]7777", "colon and a port");
    assert_refused("[]:7777", "brackets");
    assert_refused("[192.0.2.1]:7777", "brackets");
    assert_refused("host:1:2", "[::1]:7777");
    assert_refused("fe80::1%no-such-card", "interface");

    char text[400];
    snprintf(text, sizeof text, "a%063d", 0);
    assert_refused(text, "63");
    snprintf(text, sizeof text, "a%300d", 0);
    assert_refused(text, "253");
}

static void local_addresses_keep_their_numbers_until_there_are_too_many(void **state) {
    onr_heap *heap = must_exist(onr_owner_create(sizeof *heap, NULL, NULL));
    onr_locals locals = {.heap = heap};
    (void)state;
    assert_int_equal(onr_number_local_ip(&locals, &(onr_local_ip){{0}}), 0);
    assert_null(onr_local_ip_of(&locals, 0));
    for (uint32_t i = 1; i <= 3000; i++) {
        onr_local_ip ip = {{1, (uint8_t)i, (uint8_t)(i >> 8)}};
        uint16_t number = onr_number_local_ip(&locals, &ip);
        assert_int_equal(number, (i - 1) % 1024 + 1);
        assert_int_equal(onr_number_local_ip(&locals, &ip), number);
        assert_memory_equal(onr_local_ip_of(&locals, number), &ip, sizeof ip);
    }
    onr_release_locals(&locals);
    onr_owner_destroy(heap, sizeof *heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ip_addresses_are_read_with_or_without_a_port),
        cmocka_unit_test(localhost_is_both_loopback_addresses),
        cmocka_unit_test(a_name_is_left_for_the_lookup),
        cmocka_unit_test(a_link_local_address_keeps_its_zone),
        cmocka_unit_test(an_ipv4_peer_is_the_same_on_a_dual_stack_socket),
        cmocka_unit_test(a_host_is_an_ipv4_address_or_an_ipv6_network),
        cmocka_unit_test(a_bad_address_says_what_is_wrong),
        cmocka_unit_test(local_addresses_keep_their_numbers_until_there_are_too_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
