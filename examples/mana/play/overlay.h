/* Shows the network: each actor's role, where the server has it, and plots of the traffic. */
#ifndef MANA_PLAY_OVERLAY_H
#define MANA_PLAY_OVERLAY_H

#include "meter.h"
#include "pane.h"

/* A ring on the floor, in the colour of this machine's role. */
void overlay_draw_role(const pane *p, const sprite *s);

/* An outline where the server has a body. `server` is NULL if that is in another process: the
 * outline is then where it last said. */
void overlay_draw_ghost(const pane *p, const sprite *s, onrep_world *server);

/* The legend and the plots, over the whole clip. `metered` is the world that the meter follows. */
void overlay_draw_panel(const canvas *c, const meter *m, const onrep_world *metered);

#endif
