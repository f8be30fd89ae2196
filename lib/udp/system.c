/* Where Windows and POSIX differ beneath libuv. */
#include "udp/system.h"

#ifdef _WIN32

typedef SOCKET native_socket;
typedef int native_size;

static int last_socket_error(void) {
    return uv_translate_sys_error(WSAGetLastError());
}

static void detach(uv_thread_t thread) {
    CloseHandle(thread);
}

void onr_nap(double seconds) {
    (void)seconds;
    uv_sleep(1);
}

/* Sockets are not numbered among the streams here. */
void onr_fill_standard_streams(void) {
}

#else

#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

typedef int native_socket;
typedef size_t native_size;

static int last_socket_error(void) {
    return uv_translate_sys_error(errno);
}

static void detach(uv_thread_t thread) {
    pthread_detach(thread);
}

void onr_nap(double seconds) {
    nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9) + 1}, NULL);
}

/* For reading only, so that a write fails as it did before. */
void onr_fill_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0) return;
    }
}

#endif

static native_socket socket_of(const uv_udp_t *handle) {
    uv_os_fd_t descriptor = (uv_os_fd_t)-1;
    uv_fileno((const uv_handle_t *)handle, &descriptor);
    return (native_socket)descriptor;
}

int onr_read_socket(const uv_udp_t *handle, uv_buf_t buffer, onr_socket_address *from) {
    socklen_t from_size = sizeof *from;
    int size = (int)recvfrom(socket_of(handle), buffer.base, (native_size)buffer.len, 0, &from->any,
                             &from_size);
    return size >= 0 ? size : last_socket_error();
}

int onr_allow_ipv4(const uv_udp_t *handle) {
    int no = 0;
    int status = setsockopt(socket_of(handle), IPPROTO_IPV6, IPV6_V6ONLY, (char *)&no, sizeof no);
    return status == 0 ? 0 : last_socket_error();
}

int onr_start_detached(uv_thread_cb run, void *argument) {
    uv_thread_t thread;
    int status = uv_thread_create(&thread, run, argument);
    if (status == 0) detach(thread);
    return status;
}

onr_status_text onr_system_text(int status) {
    onr_status_text text;
    uv_strerror_r(status, text.words, sizeof text.words);
    return text;
}
