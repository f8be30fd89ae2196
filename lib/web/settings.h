/* Reads the part of an onrep_web_desc that a server and a client have in common. */
#ifndef ONR_WEB_SETTINGS_H
#define ONR_WEB_SETTINGS_H

#include "base/error.h"
#include "onrep/web.h"
#include "onrep/world.h"

enum { ONR_WEB_PROTOCOLS = ONREP_WEB_WEBTRANSPORT | ONREP_WEB_WEBSOCKET };

/* Fills in the defaults, all but that of `protocols`. */
onrep_result onr_read_web_settings(onrep_web_desc *settings, const onrep_world *world,
                                   const onrep_web_desc *desc, onrep_error *error);

#endif
