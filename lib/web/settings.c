/* Checks an onrep_web_desc. */
#include "web/settings.h"

enum { SPARE_CONNECTIONS = 256, DEFAULT_HOST_CONNECTIONS = 64 };

onrep_result onr_read_web_settings(onrep_web_desc *settings, const onrep_world *world,
                                   const onrep_web_desc *desc, onrep_error *error) {
    onrep_result result = ONR_READ_DESC(onrep_web_desc, settings, desc, error);
    if (result != ONREP_OK) return result;
    if (!world) return onr_fail(error, ONREP_ERROR_ARGUMENT, "onrep_web_create: world is NULL");
    if (settings->reserved || settings->reserved_ptr)
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "onrep_web_desc: leave reserved members zero");
    if (settings->protocols & ~(uint32_t)ONR_WEB_PROTOCOLS) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT,
                        "onrep_web_desc: protocols 0x%x has unknown bits", settings->protocols);
    }
    if (settings->port > UINT16_MAX) {
        return onr_fail(error, ONREP_ERROR_ADDRESS, "onrep_web_desc: port %u is above 65535",
                        settings->port);
    }
    /* A player has two connections while it changes from one protocol to the other. */
    if (!settings->max_connections)
        settings->max_connections = 2 * onrep_world_settings(world)->max_peers + SPARE_CONNECTIONS;
    if (!settings->max_host_connections) settings->max_host_connections = DEFAULT_HOST_CONNECTIONS;
    return ONREP_OK;
}
