/* A world's descriptor, checked and with its defaults filled in. */
#ifndef ONR_WORLD_SETTINGS_H
#define ONR_WORLD_SETTINGS_H

#include "onrep/world.h"

onrep_result onr_read_settings(onrep_world_desc *settings, const onrep_world_desc *desc,
                               onrep_error *error);

#endif
