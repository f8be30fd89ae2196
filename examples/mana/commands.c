/* What every command needs around it: the schema, an event loop, and a graceful Ctrl-C. */
#include "commands.h"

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

static status dispatch(program *p) {
    if (p->opts->command == COMMAND_DEMO) return command_demo(p);
    if (p->opts->command == COMMAND_SERVER) return command_server(p);
    return command_bot(p);
}

static status run_on_loop(program *p) {
    int failure = uv_loop_init(&p->loop);
    if (failure) {
        complain("cannot make an event loop: %s", uv_strerror(failure));
        return STATUS_FAILED;
    }
    watch_signal(p, &p->on_interrupt, SIGINT);
    watch_signal(p, &p->on_terminate, SIGTERM);

    status result = dispatch(p);

    /* Handles, the sockets' among them, finish closing when the loop next runs. */
    uv_close((uv_handle_t *)&p->on_interrupt, NULL);
    uv_close((uv_handle_t *)&p->on_terminate, NULL);
    uv_run(&p->loop, UV_RUN_DEFAULT);
    uv_loop_close(&p->loop);
    return result;
}

status command_run(const options *opts) {
    onrep_error error;
    program p = {.opts = opts, .schema = game_schema_create(&error)};
    if (!p.schema) {
        complain("%s", error.message);
        return STATUS_FAILED;
    }
    status result = run_on_loop(&p);
    onrep_schema_destroy(p.schema);

    if (fflush(stdout) == 0 && !ferror(stdout)) return result;
    complain("cannot write to standard output");
    return STATUS_FAILED;
}
