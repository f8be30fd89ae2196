/* One server and its clients on a seeded network in memory. */
#include "onrep/simulator.h"

#include "base/bits.h"
#include "base/faults.h"
#include "base/list.h"
#include "base/map.h"
#include "world/transport.h"

#define MAX_CLOCK 1e9

/* An address holds its machine's number. Clients count from 1, and no number is used again. */
enum { SERVER_NUMBER = 0 };

typedef struct machine {
    onr_node node;
    onrep_simulator *simulator;
    onrep_world *world;
    onrep_transport transport;
    uint64_t number;
    onr_path to_client, to_server;
} machine;

struct onrep_simulator {
    onr_heap heap;
    uint64_t seed, last_number;
    double clock, clock_error;
    onrep_faults to_client, to_server; /* for future clients */
    onr_list machines;                 /* in the order added, so that runs repeat */
    onr_map by_number, by_world;
    onr_transit to_clients, to_the_server; /* each parcel has its client's address */
};

static onrep_address address_of(uint64_t number) {
    onrep_address address = {{0}};
    onr_store64(address.bytes, number);
    return address;
}

static machine *machine_of(onr_node *node) {
    return node ? ONR_CONTAINER(node, machine, node) : NULL;
}

static machine *machine_at(const onrep_simulator *simulator, const onrep_address *address) {
    return onr_map_get(&simulator->by_number, onr_load64(address->bytes));
}

static onrep_result fail_null(onrep_error *error, const char *name) {
    return onr_fail(error, ONREP_ERROR_ARGUMENT, "the %s is NULL", name);
}

static onrep_result fail_as(const onrep_world *world, onrep_error *error) {
    const onrep_error *cause = onrep_last_error(world);
    return onr_fail(error, cause->code, "%s", cause->message);
}

onrep_simulator *onrep_simulator_create(const onrep_simulator_desc *desc, onrep_error *error) {
    onrep_simulator_desc settings;
    onrep_faults faults;
    if (ONR_READ_DESC(onrep_simulator_desc, &settings, desc, error) != ONREP_OK) return NULL;
    if (onr_read_faults(&faults, settings.faults, error) != ONREP_OK) return NULL;
    if (settings.reserved != 0) {
        onr_fail(error, ONREP_ERROR_ARGUMENT, "onrep_simulator_desc: leave reserved zero");
        return NULL;
    }
    onrep_simulator *simulator = onr_owner_create(sizeof *simulator, settings.allocator, error);
    if (!simulator) return NULL;
    simulator->seed = settings.seed;
    simulator->to_client = simulator->to_server = faults;
    simulator->to_clients.heap = simulator->to_the_server.heap = &simulator->heap;
    return simulator;
}

static void remove_machine(onrep_simulator *simulator, machine *leaver) {
    onr_detach(&leaver->transport);
    onr_list_remove(&simulator->machines, &leaver->node);
    onr_map_remove(&simulator->by_number, leaver->number);
    onr_map_remove(&simulator->by_world, (uintptr_t)leaver->world);
    onr_free(&simulator->heap, leaver, sizeof *leaver);
}

static void lose_machine(onrep_transport *transport) {
    machine *lost = ONR_CONTAINER(transport, machine, transport);
    remove_machine(lost->simulator, lost);
}

void onrep_simulator_destroy(onrep_simulator *simulator) {
    if (!simulator) return;
    while (simulator->machines.first)
        remove_machine(simulator, machine_of(simulator->machines.first));
    onr_map_release(&simulator->heap, &simulator->by_number);
    onr_map_release(&simulator->heap, &simulator->by_world);
    onr_transit_release(&simulator->to_clients);
    onr_transit_release(&simulator->to_the_server);
    onr_owner_destroy(simulator, sizeof *simulator);
}

/* A world that was on a network before carries on, as if its cable were plugged back in. */
static onrep_result go_online(const onrep_simulator *simulator, machine *joiner) {
    onrep_result result = onrep_transport_set_time(&joiner->transport, simulator->clock);
    if (result != ONREP_OK || onrep_world_status(joiner->world) != ONREP_STATUS_OFFLINE)
        return result;
    if (joiner->number == SERVER_NUMBER) return onrep_listen(joiner->world);
    onrep_address server = address_of(SERVER_NUMBER);
    return onrep_connect(joiner->world, &server, 1);
}

/* Returns NULL when memory runs out. */
static machine *add_machine(onrep_simulator *simulator, onrep_world *world, uint64_t number) {
    onr_heap *heap = &simulator->heap;
    size_t count = (size_t)simulator->by_world.count + 1;
    if (!onr_map_reserve(heap, &simulator->by_number, count)) return NULL;
    if (!onr_map_reserve(heap, &simulator->by_world, count)) return NULL;
    machine *joiner = onr_alloc(heap, sizeof *joiner);
    if (!joiner) return NULL;
    *joiner = (machine){.simulator = simulator,
                        .world = world,
                        .transport.world_destroyed = lose_machine,
                        .number = number,
                        .to_client = onr_path_of(simulator->seed, 2 * number),
                        .to_server = onr_path_of(simulator->seed, 2 * number + 1)};
    onr_path_set_faults(&joiner->to_client, &simulator->to_client);
    onr_path_set_faults(&joiner->to_server, &simulator->to_server);
    onr_list_append(&simulator->machines, &joiner->node);
    onr_attach(world, &joiner->transport);
    onr_map_put(heap, &simulator->by_number, number, joiner);
    onr_map_put(heap, &simulator->by_world, (uintptr_t)world, joiner);
    return joiner;
}

onrep_result onrep_simulator_add(onrep_simulator *simulator, onrep_world *world,
                                 onrep_error *error) {
    if (!simulator || !world) return fail_null(error, simulator ? "world" : "simulator");
    if (onr_map_get(&simulator->by_world, (uintptr_t)world))
        return onr_fail(error, ONREP_ERROR_STATE, "the world is on this simulator already");
    uint64_t number = onrep_is_server(world) ? SERVER_NUMBER : simulator->last_number + 1;
    if (onr_map_get(&simulator->by_number, number))
        return onr_fail(error, ONREP_ERROR_STATE, "the simulator has a server; remove it first");
    machine *joiner = add_machine(simulator, world, number);
    if (!joiner) return onr_fail(error, ONREP_ERROR_MEMORY, "out of memory");
    if (go_online(simulator, joiner) != ONREP_OK) {
        remove_machine(simulator, joiner);
        return fail_as(world, error);
    }
    simulator->last_number = ONR_MAX(simulator->last_number, number);
    return ONREP_OK;
}

onrep_result onrep_simulator_remove(onrep_simulator *simulator, onrep_world *world,
                                    onrep_error *error) {
    if (!simulator || !world) return fail_null(error, simulator ? "world" : "simulator");
    machine *leaver = onr_map_get(&simulator->by_world, (uintptr_t)world);
    if (!leaver) return onr_fail(error, ONREP_ERROR_ARGUMENT, "the world is not on this simulator");
    remove_machine(simulator, leaver);
    return ONREP_OK;
}

static machine *need_client_machine(const onrep_simulator *simulator, const onrep_world *client,
                                    onrep_error *error) {
    machine *found = onr_map_get(&simulator->by_world, (uintptr_t)client);
    if (found && found->number != SERVER_NUMBER) return found;
    onr_fail(error, ONREP_ERROR_ARGUMENT,
             "the world is no client on this simulator; pass one, or NULL for all");
    return NULL;
}

const onrep_faults *onrep_simulator_faults(const onrep_simulator *simulator,
                                           const onrep_world *client, int32_t is_to_server,
                                           onrep_error *error) {
    if (!simulator) {
        fail_null(error, "simulator");
        return NULL;
    }
    if (!client) return is_to_server ? &simulator->to_server : &simulator->to_client;
    const machine *one = need_client_machine(simulator, client, error);
    if (!one) return NULL;
    return is_to_server ? &one->to_server.faults : &one->to_client.faults;
}

onrep_result onrep_simulator_set_faults(onrep_simulator *simulator, onrep_world *client,
                                        const onrep_faults *to_client,
                                        const onrep_faults *to_server, onrep_error *error) {
    if (!simulator) return fail_null(error, "simulator");
    onrep_faults down, up;
    onrep_result result = onr_read_faults(&down, to_client, error);
    if (result == ONREP_OK) result = onr_read_faults(&up, to_server, error);
    if (result != ONREP_OK) return result;
    if (client) {
        machine *one = need_client_machine(simulator, client, error);
        if (!one) return ONREP_ERROR_ARGUMENT;
        onr_path_set_faults(&one->to_client, &down);
        onr_path_set_faults(&one->to_server, &up);
        return ONREP_OK;
    }
    simulator->to_client = down;
    simulator->to_server = up;
    for (onr_node *node = simulator->machines.first; node; node = node->next) {
        onr_path_set_faults(&machine_of(node)->to_client, &down);
        onr_path_set_faults(&machine_of(node)->to_server, &up);
    }
    return ONREP_OK;
}

/* False if a datagram was lost for want of memory. */
static bool collect(onrep_simulator *simulator, machine *sender) {
    bool is_server = sender->number == SERVER_NUMBER;
    onr_transit *transit = is_server ? &simulator->to_clients : &simulator->to_the_server;
    bool has_memory = true;
    for (const onrep_datagram *datagram;
         (datagram = onrep_transport_next_datagram(&sender->transport));) {
        machine *client = is_server ? machine_at(simulator, datagram->to) : sender;
        if (!client) continue;
        onr_path *path = is_server ? &client->to_client : &client->to_server;
        onrep_address address = address_of(client->number);
        has_memory &= onr_transit_send(transit, path, simulator->clock, &address, datagram->data,
                                       datagram->data_size);
    }
    return has_memory;
}

/* Kahan's sum, so that a day of steps of 1/30 s still lands on the ticks. */
static void move_clock(onrep_simulator *simulator, double seconds) {
    double step = seconds - simulator->clock_error;
    double clock = ONR_MAX(simulator->clock + step, simulator->clock);
    simulator->clock_error = (clock - simulator->clock) - step;
    simulator->clock = clock;
}

static void deliver_due(onrep_simulator *simulator) {
    onrep_address server_address = address_of(SERVER_NUMBER);
    machine *server = machine_at(simulator, &server_address);
    const onr_parcel *parcel;
    while ((parcel = onr_transit_take(&simulator->to_the_server, simulator->clock))) {
        if (server)
            onrep_transport_receive(&server->transport, &parcel->address, parcel->data,
                                    parcel->size);
    }
    while ((parcel = onr_transit_take(&simulator->to_clients, simulator->clock))) {
        machine *client = machine_at(simulator, &parcel->address);
        if (client)
            onrep_transport_receive(&client->transport, &server_address, parcel->data,
                                    parcel->size);
    }
}

onrep_result onrep_simulator_advance(onrep_simulator *simulator, double seconds,
                                     onrep_error *error) {
    if (!simulator) return fail_null(error, "simulator");
    if (!(seconds >= 0 && simulator->clock + seconds <= MAX_CLOCK)) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT,
                        "cannot advance by %g seconds: the clock runs forwards, up to 10^9",
                        seconds);
    }
    onrep_result result = ONREP_OK;
    for (onr_node *node = simulator->machines.first; node; node = node->next) {
        if (!collect(simulator, machine_of(node)))
            result = onr_fail(error, ONREP_ERROR_MEMORY, "out of memory, so a datagram was lost");
    }
    move_clock(simulator, seconds);
    for (onr_node *node = simulator->machines.first; node; node = node->next) {
        machine *each = machine_of(node);
        if (onrep_transport_set_time(&each->transport, simulator->clock) != ONREP_OK)
            result = fail_as(each->world, error);
    }
    deliver_due(simulator);
    return result;
}

double onrep_simulator_time(const onrep_simulator *simulator) {
    return simulator ? simulator->clock : 0;
}
