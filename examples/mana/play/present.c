/* What the player switches, and what the player sees. */
#include "present.h"

#include "screen.h"

static const double LONGEST_FRAME = 0.1; /* for animation: a stall is not played through */

static void toggle(play *p, bool *value, action which) {
    if (controls_take(&p->player.controls, which) % 2) *value = !*value;
}

void present_take_switches(play *p) {
    toggle(p, &p->interpolates, ACTION_INTERPOLATION);
    toggle(p, &p->mine->game.settings.waits_for_server, ACTION_PREDICTION);
    toggle(p, &p->shows_overlay, ACTION_OVERLAY);
    toggle(p, &p->player.is_bot_playing, ACTION_BOT);
    if (controls_take(&p->player.controls, ACTION_QUIT)) p->program->is_stopping = true;
}

void present_draw(play *p, double now) {
    float seconds = (float)fmin(now - p->time, LONGEST_FRAME);
    p->time = now;
    meter_follow(&p->meter, p->machines[0].game.world, now);
    screen_draw(p, seconds);
}
