"""Frames over real sockets."""

import onrep


def run_frame(*sockets: onrep.Udp) -> None:
    for udp in sockets:
        udp.wait(0.005)
        udp.receive()
        udp.world.dispatch()
        while udp.world.next_tick():
            pass
        udp.send()
