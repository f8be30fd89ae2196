/// @file
/// Smooth and instant motion: the clock, views, input, prediction and lag compensation.
///
/// A game declares what it wants in its schema: ONREP_INTERPOLATE, ONREP_PREDICTED,
/// ONREP_OWNER_WRITTEN, and a class's `input`. One that declares none of it pays nothing.
#ifndef ONREP_MOTION_H
#define ONREP_MOTION_H

#include "actor.h"
#include "event.h"

ONREP_BEGIN

/// A world's totals since it was created.
typedef struct onrep_motion_stats {
    uint32_t size;            ///< The bytes that this version of the library fills in.
    uint32_t reserved;        ///< Zero.
    uint64_t predicted_steps; ///< On a client: steps run ahead of the server, replays apart.
    uint64_t corrections;     ///< On a client: the times that the server's state differed.
    uint64_t replayed_steps;  ///< On a client: steps run again after those.
    uint64_t inputs_applied;  ///< On a server: clients' inputs that came in time.
    uint64_t inputs_missed;   ///< On a server: steps for which a client's input did not.
    double input_wait;        ///< On a server: the seconds that applied inputs waited, in sum.
} onrep_motion_stats;

/// Returns the server's time in seconds, at which tick N begins at N times the tick's length. On a
/// client it is an estimate, which never runs backwards. If the schema declares no motion, the
/// first call starts the estimating, which then takes a round trip to become close.
ONREP_API double onrep_server_time(onrep_world *world);

/// Returns the tick that the server is in by that time.
ONREP_API uint64_t onrep_server_tick(onrep_world *world);

/// Returns the server time that views of other players' actors show now. It never runs backwards. A
/// class with a lower update rate is shown earlier by the extra wait between its updates.
ONREP_API double onrep_view_time(onrep_world *world);

/// Returns a copy of the actor's state to draw in this frame, or NULL. Its ONREP_INTERPOLATE fields
/// glide, and the rest are the latest. It works alike in every mode and role, and lasts until the
/// next poll, tick, or view of the same actor.
ONREP_API const void *onrep_view(onrep_world *world, onrep_actor actor);

/// Copies the actors that onrep_next_actor lists, for a language in which each call is slow. A row
/// has `row_size` bytes: the handle, and then the start of the view, or without `is_view` of the
/// state. It writes the whole rows that fit in `size` bytes, and sets `*count` to the number of
/// actors, even if that is more. To ask only for that, `rows` may be NULL.
ONREP_API onrep_result onrep_copy_actors(onrep_world *world, uint32_t class_id, int32_t is_view,
                                         uint32_t row_size, void *rows, uint64_t size,
                                         uint32_t *count);

/// Says that the actor jumps in this tick, so that no view glides across. For the Authority, and
/// for a step or physics wherever that moves it. The owner of ONREP_OWNER_WRITTEN fields calls it
/// with the write that jumps. While a server judges an ONREP_EVENT_WRITE, it marks that sample.
ONREP_API onrep_result onrep_teleport(onrep_world *world, onrep_actor actor);

/// A teleport that the actor's owner must follow: it gets the ONREP_OWNER_WRITTEN fields as the
/// server leaves them in this tick, and what it writes before then is dropped. For the Authority.
ONREP_API onrep_result onrep_move_owner(onrep_world *world, onrep_actor actor);

/// Gives the input struct for the actor's next step: its owner does, or the Authority if no client
/// owns it. Call it once in each tick, before the steps. A tick without one has an input of zeros.
ONREP_API onrep_result onrep_give_input(onrep_world *world, onrep_actor actor, const void *input);

/// Runs this tick's steps, each through its class's `on_step` or else the world's `on_event`. Call
/// it within a tick, where the game wants its actors to move; otherwise the tick's end does.
ONREP_API onrep_result onrep_run_steps(onrep_world *world);

/// The same for a game that polls: returns this tick's next ONREP_EVENT_STEP, ONREP_EVENT_WRITE or
/// event of ONREP_WORLD_PHYSICS, or NULL when none is left. The game does the step's work before it
/// asks for the next. At the tick's end, steps that are left go to the callbacks or are lost, and
/// writes are accepted.
ONREP_API const onrep_event *onrep_next_step(onrep_world *world);

/// Has this client predict an actor together with its own, or stop that, from the next steps on.
/// Its ONREP_PREDICTED fields are then the client's to move, and its steps run with inputs of
/// zeros. It waits while the client owns no actor with an input. On the Authority it does nothing.
ONREP_API onrep_result onrep_set_predicted(onrep_world *world, onrep_actor actor,
                                           int32_t is_predicted);

/// Returns whether this machine moves the actor's ONREP_PREDICTED fields in its ticks: as the
/// Authority, as the owner that gives its input, or by onrep_set_predicted.
ONREP_API int32_t onrep_is_moved_here(onrep_world *world, onrep_actor actor);

/// Lets each number in an ONREP_PREDICTED field of a class, and of those derived from it, be off by
/// this much without a correction. It is in the field's own units, and zero at first.
ONREP_API onrep_result onrep_set_tolerance(onrep_world *world, uint32_t class_id, uint32_t field,
                                           double tolerance);

/// Returns what onrep_set_tolerance has set for that field of the class, or -1 if it fails.
ONREP_API double onrep_get_tolerance(onrep_world *world, uint32_t class_id, uint32_t field);

/// Spawns a local stand-in for an actor that the reliable Server RPC just called is expected to
/// spawn. If its handler spawns one of this class, which has ONREP_PREDICTED_SPAWN, that replaces
/// the stand-in; if not, the stand-in is destroyed. `desc` may be NULL. Returns null when
/// onrep_predict would fail.
ONREP_API onrep_actor onrep_predict_spawn(onrep_world *world, uint32_t class_id,
                                          const onrep_spawn_desc *desc);

/// Returns a copy of the actor's state with its ONREP_INTERPOLATE fields where `peer` saw them when
/// it acted: at the input being stepped, or the ONREP_TIMED RPC being handled, or else the last of
/// either. It lasts until the next rewind. Server only. Beyond onrep_world_desc::max_rewind it
/// returns NULL, with ONREP_ERROR_LIMIT; for a client that has not acted, with ONREP_ERROR_STATE.
ONREP_API const void *onrep_rewind(onrep_world *world, onrep_actor actor, onrep_peer peer);

/// Returns the world's totals, never NULL. They are the library's, and last until the next such
/// call.
ONREP_API const onrep_motion_stats *onrep_get_motion_stats(onrep_world *world);

ONREP_END
#endif
