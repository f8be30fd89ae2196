/* What every command needs around it: the schema, an event loop, and a graceful Ctrl-C. */
#include "commands.h"

#include <fcntl.h>
#include <signal.h>

#include "game.h"

static void on_signal(uv_signal_t *handle, int number) {
    (void)number;
    program *p = handle->data;
    p->is_stopping = true;
}

static void watch_signal(program *p, uv_signal_t *handle, int number) {
    uv_signal_init(&p->loop, handle);
    handle->data = p;
    uv_signal_start(handle, on_signal, number);
}

/* The loop would take the number of a standard stream that is closed, and libuv would abort. */
static void fill_standard_streams(void) {
#ifndef _WIN32
    for (int stream = 0; stream <= 2; stream++) {
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0) return;
    }
#endif
}

status program_open(program *p, const options *opts) {
    onrep_error error;
    *p = (program){.opts = opts, .schema = game_schema_create(&error)};
    if (!p->schema) {
        complain("%s", error.message);
        return STATUS_FAILED;
    }
    fill_standard_streams();
    int failure = uv_loop_init(&p->loop);
    if (failure) {
        complain("cannot make an event loop: %s", uv_strerror(failure));
        onrep_schema_destroy(p->schema);
        return STATUS_FAILED;
    }
    watch_signal(p, &p->on_interrupt, SIGINT);
    watch_signal(p, &p->on_terminate, SIGTERM);
    return STATUS_OK;
}

void program_close(program *p) {
    /* Handles, the sockets' among them, finish closing when the loop next runs. */
    uv_close((uv_handle_t *)&p->on_interrupt, NULL);
    uv_close((uv_handle_t *)&p->on_terminate, NULL);
    uv_run(&p->loop, UV_RUN_DEFAULT);
    uv_loop_close(&p->loop);
    onrep_schema_destroy(p->schema);
}
