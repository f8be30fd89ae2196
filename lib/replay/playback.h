/* Plays a reel in a client world: keeps the moment that is shown, and seeks.
 *
 * It reads one delta ahead of that moment, so that views have something to glide towards, and holds
 * that delta's tasks back until they are due. That is all of a timeline that playback needs. */
#ifndef ONR_REPLAY_PLAYBACK_H
#define ONR_REPLAY_PLAYBACK_H

#include "replay/projector.h"
#include "replay/reel.h"

typedef struct onr_playback {
    onr_projector projector;
    onr_reel reel;
    onr_reel_cursor cursor;
    bool is_on_timeline;
    bool has_begun; /* a keyframe has been fed */

    double speed;
    double moment;
    double base_moment; /* the moment at `base_time`, since when it has moved at `speed` */
    onr_time base_time;

    bool is_holding;
    onr_list held; /* the tasks of the delta at the cursor's tick */

    /* A seek is a task, since it must come after what is queued already. */
    onr_task seek_task;
    bool shows_from_keyframe; /* what follows that, up to the moment, is played with its events */
    onrep_playback readback;
} onr_playback;

/* For a client that has never connected. NULL when memory runs out. */
onr_playback *onr_create_playback(onr_client *client);

/* The first comes before the events close, and the second after. Both take NULL. */
void onr_stop_playback(onr_playback *playback);
void onr_destroy_playback(onr_playback *playback);

/* Returns the code of the reel's error. */
onrep_result onr_feed_playback(onr_playback *playback, const uint8_t *bytes, uint64_t size);

/* After the world's clock has moved. */
void onr_advance_playback(onr_playback *playback);

/* These two take a playback that has begun. */
void onr_seek_playback(onr_playback *playback, uint64_t tick);
uint64_t onr_played_tick(const onr_playback *playback);

void onr_set_playback_speed(onr_playback *playback, double speed);

/* After each poll, with its event or NULL. */
void onr_playback_polled(onr_playback *playback, const onrep_event *event);

/* After the game has loaded another level. */
void onr_playback_has_level(onr_playback *playback);

#endif
