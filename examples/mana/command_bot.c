/* mana bot: one client, or many that share a thread and an event loop. */
#include <stdlib.h>

#include "node.h"
#include "report.h"

static status open_bots(node *bots, uint32_t count, program *p) {
    const options *opts = p->opts;
    status result = STATUS_OK;
    for (uint32_t i = 0; i < count && result == STATUS_OK; i++) {
        char numbered[NAME_SIZE];
        text_number_name(numbered, opts->name, i + 1);
        const char *name = count > 1 ? numbered : opts->name;
        result = node_open_bot(&bots[i], p, name, i + 1, opts->connect);
    }
    return result;
}

static void print_ending(const game *g) {
    fputs("the server closed: ", stderr);
    text_print(stderr, g->ending);
    fputc('\n', stderr);
}

status command_bot(program *p) {
    uint32_t count = (uint32_t)p->opts->count;
    node *bots = calloc(count, sizeof *bots);
    if (!bots) {
        complain("out of memory");
        return STATUS_FAILED;
    }
    status result = open_bots(bots, count, p);
    if (result == STATUS_OK) result = node_run_all(bots, count, p);
    if (result == STATUS_OK) {
        (p->opts->json ? report_print_json : report_print)(stdout, bots[0].game.world);
        if (!p->opts->json && !p->is_stopping && fflush(stdout) == 0) print_ending(&bots[0].game);
    }
    for (uint32_t i = 0; i < count; i++) node_close(&bots[i]);
    free(bots);
    return result;
}
