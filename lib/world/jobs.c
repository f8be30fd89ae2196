/* Takes a game's job system. */
#include "onrep/jobs.h"

#include "world/checks.h"

onrep_result onrep_set_jobs(onrep_world *world, const onrep_jobs_desc *desc) {
    if (!onr_need_no_callback(world, __func__)) return onr_failure(world);
    onrep_jobs_desc system;
    if (ONR_READ_DESC(onrep_jobs_desc, &system, desc, &world->error) != ONREP_OK)
        return onr_refused(world);
    if (system.reserved_ptr) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT,
                          "onrep_jobs_desc: leave reserved members zero");
    }
    if (system.threads > ONREP_MAX_THREADS) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "onrep_jobs_desc: threads %u is above %d",
                          system.threads, ONREP_MAX_THREADS);
    }
    if (system.threads > 1 && (!system.start || !system.finish)) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT,
                          "onrep_jobs_desc: %u threads need both start and finish", system.threads);
    }
    world->work.jobs.system = system;
    return ONREP_OK;
}
