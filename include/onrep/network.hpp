/// @file
/// Owners of a socket, a simulator and a game's own transport. Each is null if it could not be
/// created, and may be destroyed before its world or after it.
#ifndef ONREP_NETWORK_HPP
#define ONREP_NETWORK_HPP

#include "context.hpp"

namespace onrep {

/// A world's socket. A failure leaves its cause in the world.
class udp {
  public:
    udp() = default;
    udp(onrep_world *world, const onrep_udp_desc &settings)
        : raw_(onrep_udp_create(world, &settings)) {
    }
    /// By default a server takes a free port on loopback.
    explicit udp(onrep_world *world, const char *address = nullptr, uint32_t port = 0) {
        desc<onrep_udp_desc> settings;
        settings.address = address;
        settings.port = port;
        raw_.reset(onrep_udp_create(world, &settings));
    }

    operator onrep_udp *() const {
        return raw_.get();
    }
    onrep_result receive() const {
        return onrep_udp_receive(*this);
    }
    onrep_result send() const {
        return onrep_udp_send(*this);
    }
    onrep_result wait(double seconds) const {
        return onrep_udp_wait(*this, seconds);
    }
    onrep_result set_faults(const onrep_faults &faults) const {
        return onrep_udp_set_faults(*this, &faults);
    }
    const onrep_faults *faults() const {
        return onrep_udp_faults(*this);
    }
    uint32_t port() const {
        return onrep_udp_port(*this);
    }

  private:
    detail::owned<onrep_udp, onrep_udp_destroy> raw_;
};

/// A seeded network in memory.
class simulator {
  public:
    explicit simulator(const onrep_simulator_desc &settings = desc<onrep_simulator_desc>())
        : raw_(onrep_simulator_create(&settings, &error_)) {
    }

    operator onrep_simulator *() const {
        return raw_.get();
    }
    const onrep_error &last_error() const {
        return error_;
    }
    onrep_result add(onrep_world *world) {
        return onrep_simulator_add(*this, world, &error_);
    }
    onrep_result remove(onrep_world *world) {
        return onrep_simulator_remove(*this, world, &error_);
    }
    /// A null client stands for all.
    onrep_result set_faults(onrep_world *client, const onrep_faults &to_client,
                            const onrep_faults &to_server) {
        return onrep_simulator_set_faults(*this, client, &to_client, &to_server, &error_);
    }
    const onrep_faults *faults(const onrep_world *client, bool is_to_server) {
        return onrep_simulator_faults(*this, client, is_to_server, &error_);
    }
    onrep_result advance(double seconds) {
        return onrep_simulator_advance(*this, seconds, &error_);
    }
    double time() const {
        return onrep_simulator_time(*this);
    }

  private:
    onrep_error error_{};
    detail::owned<onrep_simulator, onrep_simulator_destroy> raw_;
};

/// One more way into a world. A failure leaves its cause in the world.
class transport {
  public:
    transport() = default;
    explicit transport(onrep_world *world) : raw_(onrep_transport_create(world)) {
    }

    operator onrep_transport *() const {
        return raw_.get();
    }
    onrep_result set_time(double seconds) const {
        return onrep_transport_set_time(*this, seconds);
    }
    onrep_result receive(const onrep_address &from, const void *data, uint32_t size) const {
        return onrep_transport_receive(*this, &from, data, size);
    }
    onrep_result receive_many(const onrep_address *from, const void *data, const uint32_t *sizes,
                              uint32_t count) const {
        return onrep_transport_receive_many(*this, from, data, sizes, count);
    }
    const onrep_datagram *next_datagram() const {
        return onrep_transport_next_datagram(*this);
    }

  private:
    detail::owned<onrep_transport, onrep_transport_destroy> raw_;
};

} // namespace onrep

#endif
