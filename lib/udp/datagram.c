/* The local address travels as a control message: IP_PKTINFO for IPv4, even on a dual-stack
 * socket, and IPV6_PKTINFO for IPv6 (RFC 3542). */
#if defined(__linux__) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sendmmsg and recvmmsg */
#endif
#ifdef __APPLE__
#define __APPLE_USE_RFC_3542
#endif

#include "udp/datagram.h"

#include <string.h>

#include "udp/system.h"

enum { MAPPED_IPV4_AT = 12 };

/* in6_pktinfo, which some systems hide. */
typedef struct ipv6_info {
    onr_local_ip address;
    unsigned interface_index;
} ipv6_info;

/* Room for both kinds. */
typedef union control_space {
    size_t alignment;
    char bytes[128];
} control_space;

static const uint8_t mapped_prefix[MAPPED_IPV4_AT] = {[10] = 0xFF, [11] = 0xFF};

static socklen_t socket_address_size(const onr_socket_address *address) {
    return address->any.sa_family == AF_INET ? sizeof address->v4 : sizeof address->v6;
}

#ifdef _WIN32

#include <mswsock.h>

typedef WSAMSG native_message;
typedef WSACMSGHDR native_control;
#define ONR_CONTROL(name) WSA_CMSG_##name
#define ONR_IPV4_SOURCE ipi_addr
#define ONR_WANT_IPV6_INFO IPV6_PKTINFO

static native_message message_of(uv_buf_t *bytes, onr_socket_address *peer, socklen_t peer_size,
                                 control_space *control) {
    return (WSAMSG){.name = &peer->any,
                    .namelen = peer_size,
                    .lpBuffers = (WSABUF *)bytes,
                    .dwBufferCount = 1,
                    .Control = {sizeof *control, control->bytes}};
}

static void set_control_size(native_message *message, size_t size) {
    message->Control.len = (ULONG)size;
}

static void prepare_to_receive(onr_datagram_io *io) {
    GUID name = WSAID_WSARECVMSG;
    DWORD size;
    WSAIoctl(onr_socket_of(io->handle), SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof name,
             &io->receive_message, sizeof io->receive_message, &size, NULL, NULL);
}

static int receive_native(const onr_datagram_io *io, native_message *message) {
    SOCKET native = onr_socket_of(io->handle);
    DWORD size = 0;
    int status;
    if (io->receive_message) {
        status = ((LPFN_WSARECVMSG)io->receive_message)(native, message, &size, NULL, NULL);
    } else {
        set_control_size(message, 0);
        status = WSARecvFrom(native, message->lpBuffers, 1, &size, &message->dwFlags, message->name,
                             &message->namelen, NULL, NULL);
    }
    return status == 0 ? (int)size : onr_last_socket_error();
}

static int send_native(const onr_datagram_io *io, native_message *message) {
    DWORD size = 0;
    SOCKET native = onr_socket_of(io->handle);
    int status = message->Control.len > 0 ? WSASendMsg(native, message, 0, &size, NULL, NULL)
                                          : WSASendTo(native, message->lpBuffers, 1, &size, 0,
                                                      message->name, message->namelen, NULL, NULL);
    return status == 0 ? (int)size : onr_last_socket_error();
}

#else

typedef struct msghdr native_message;
typedef struct cmsghdr native_control;
#define ONR_CONTROL(name) CMSG_##name
#define ONR_IPV4_SOURCE ipi_spec_dst
#define ONR_WANT_IPV6_INFO IPV6_RECVPKTINFO

/* libuv lays out a buffer as the system does. */
static native_message message_of(uv_buf_t *bytes, onr_socket_address *peer, socklen_t peer_size,
                                 control_space *control) {
    return (struct msghdr){.msg_name = peer,
                           .msg_namelen = peer_size,
                           .msg_iov = (struct iovec *)bytes,
                           .msg_iovlen = 1,
                           .msg_control = control->bytes,
                           .msg_controllen = sizeof *control};
}

static void set_control_size(native_message *message, size_t size) {
    message->msg_controllen = (socklen_t)size;
    if (size == 0) message->msg_control = NULL;
}

static void prepare_to_receive(const onr_datagram_io *io) {
    (void)io;
}

#ifndef __linux__

static int receive_native(const onr_datagram_io *io, native_message *message) {
    int size = (int)recvmsg(onr_socket_of(io->handle), message, 0);
    return size >= 0 ? size : onr_last_socket_error();
}

static int send_native(const onr_datagram_io *io, const native_message *message) {
    int size = (int)sendmsg(onr_socket_of(io->handle), message, 0);
    return size >= 0 ? size : onr_last_socket_error();
}

#endif
#endif

static void turn_on(const onr_datagram_io *io, int level, int option) {
    int yes = 1;
    setsockopt(onr_socket_of(io->handle), level, option, (char *)&yes, sizeof yes);
}

void onr_ask_for_local_ips(onr_datagram_io *io, int family) {
    prepare_to_receive(io);
    if (family == AF_INET6) turn_on(io, IPPROTO_IPV6, ONR_WANT_IPV6_INFO);
#ifdef IP_PKTINFO
    turn_on(io, IPPROTO_IP, IP_PKTINFO);
#endif
}

/* MinGW's macros for control messages set this off. */
#ifdef __MINGW32__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
#endif

static onr_local_ip local_ip_in(native_message *message) {
    onr_local_ip local = {{0}};
    for (native_control *each = ONR_CONTROL(FIRSTHDR)(message); each;
         each = ONR_CONTROL(NXTHDR)(message, each)) {
        if (each->cmsg_level == IPPROTO_IPV6 && each->cmsg_type == IPV6_PKTINFO)
            memcpy(&local, ONR_CONTROL(DATA)(each), sizeof local);
#ifdef IP_PKTINFO
        if (each->cmsg_level == IPPROTO_IP && each->cmsg_type == IP_PKTINFO) {
            struct in_pktinfo info;
            memcpy(&info, ONR_CONTROL(DATA)(each), sizeof info);
            memcpy(local.bytes, mapped_prefix, sizeof mapped_prefix);
            memcpy(local.bytes + MAPPED_IPV4_AT, &info.ipi_addr, 4);
        }
#endif
    }
    return local;
}

static void put_control(native_message *message, int level, int type, const void *data,
                        size_t size) {
    native_control *control = ONR_CONTROL(FIRSTHDR)(message);
    if (!control) return;
    control->cmsg_level = level;
    control->cmsg_type = type;
    control->cmsg_len = (socklen_t)ONR_CONTROL(LEN)(size);
    memcpy(ONR_CONTROL(DATA)(control), data, size);
    set_control_size(message, ONR_CONTROL(SPACE)(size));
}

#ifdef __MINGW32__
#pragma GCC diagnostic pop
#endif

static native_message message_to_read(onr_envelope *envelope, control_space *control) {
    return message_of(&envelope->bytes, &envelope->peer, sizeof envelope->peer, control);
}

static void note_read(onr_envelope *envelope, native_message *message, unsigned size) {
    envelope->bytes.len = size;
    envelope->local = local_ip_in(message);
}

static native_message message_to_send(onr_envelope *envelope, control_space *control) {
    const onr_local_ip *from = &envelope->local;
    native_message message = message_of(&envelope->bytes, &envelope->peer,
                                        socket_address_size(&envelope->peer), control);
    if (!onr_is_known_ip(from)) {
        set_control_size(&message, 0);
        return message;
    }
    *control = (control_space){.bytes = {0}};
#ifdef IP_PKTINFO
    if (memcmp(from->bytes, mapped_prefix, sizeof mapped_prefix) == 0) {
        struct in_pktinfo info = {0};
        memcpy(&info.ONR_IPV4_SOURCE, from->bytes + MAPPED_IPV4_AT, 4);
        put_control(&message, IPPROTO_IP, IP_PKTINFO, &info, sizeof info);
        return message;
    }
#endif
    put_control(&message, IPPROTO_IPV6, IPV6_PKTINFO, &(ipv6_info){*from, 0}, sizeof(ipv6_info));
    return message;
}

#ifdef __linux__

int onr_read_datagrams(const onr_datagram_io *io, onr_envelope *envelopes) {
    control_space controls[ONR_MOST_READ_AT_ONCE];
    struct mmsghdr messages[ONR_MOST_READ_AT_ONCE];
    for (int i = 0; i < ONR_MOST_READ_AT_ONCE; i++)
        messages[i] = (struct mmsghdr){.msg_hdr = message_to_read(&envelopes[i], &controls[i])};
    int count = recvmmsg(onr_socket_of(io->handle), messages, ONR_MOST_READ_AT_ONCE, 0, NULL);
    for (int i = 0; i < count; i++)
        note_read(&envelopes[i], &messages[i].msg_hdr, messages[i].msg_len);
    return count >= 0 ? count : onr_last_socket_error();
}

int onr_send_datagrams(const onr_datagram_io *io, onr_envelope *envelopes, uint32_t count) {
    control_space controls[ONR_MOST_SENT_AT_ONCE];
    struct mmsghdr messages[ONR_MOST_SENT_AT_ONCE];
    for (uint32_t i = 0; i < count; i++)
        messages[i] = (struct mmsghdr){.msg_hdr = message_to_send(&envelopes[i], &controls[i])};
    int sent = sendmmsg(onr_socket_of(io->handle), messages, count, 0);
    return sent >= 0 ? sent : onr_last_socket_error();
}

#else

int onr_read_datagrams(const onr_datagram_io *io, onr_envelope *envelopes) {
    for (int i = 0; i < ONR_MOST_READ_AT_ONCE; i++) {
        control_space control;
        native_message message = message_to_read(&envelopes[i], &control);
        int size = receive_native(io, &message);
        if (size == UV_EAGAIN) return i > 0 ? i : size;
        if (size >= 0) note_read(&envelopes[i], &message, (unsigned)size);
        /* After any other error it keeps its whole length, and so counts as too long. */
    }
    return ONR_MOST_READ_AT_ONCE;
}

int onr_send_datagrams(const onr_datagram_io *io, onr_envelope *envelopes, uint32_t count) {
    control_space control;
    native_message message = message_to_send(envelopes, &control);
    int size = send_native(io, &message);
    (void)count;
    return size >= 0 ? 1 : size;
}

#endif
