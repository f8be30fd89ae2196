/// @file
/// The one queue through which a world tells the game what happened.
#ifndef ONREP_EVENT_H
#define ONREP_EVENT_H

#include "base.h"

ONREP_BEGIN

/// What an event reports. Later versions may add types: ignore those that you do not know.
enum onrep_event_type {
    /// `peer` joined. A server hears of every player, a client of itself alone.
    ONREP_EVENT_PEER_JOINED = 1,
    /// `peer` left, with `reason` and `text`. On a server its actors go at the next poll.
    ONREP_EVENT_PEER_LEFT = 2,
    /// A connection ended before its peer joined, with `reason` and `text`.
    ONREP_EVENT_PEER_REFUSED = 3,
    /// `peer` asks to join a server that has ONREP_WORLD_MANUAL_ADMISSION, and shows the ticket in
    /// `data`. Answer with onrep_admit or onrep_kick, now or later.
    ONREP_EVENT_PEER_ASKS = 4,
    /// `peer` called onrep_set_ready, or a change of level changed whether it counts as ready.
    /// ONREP_EVENT_IS_READY tells which way.
    ONREP_EVENT_PEER_READY = 5,
    /// `actor` now exists here, with its role, owner and fields. See `age` and ONREP_EVENT_IS_NEW.
    ONREP_EVENT_SPAWN = 6,
    /// `actor` is going, with `reason`. It can be read until the next poll.
    ONREP_EVENT_DESPAWN = 7,
    /// This machine's role for `actor` changed, or the actor was torn off.
    ONREP_EVENT_ROLE = 8,
    /// Field `index` of `actor` changed. See `old_value`.
    ONREP_EVENT_ON_REP = 9,
    /// RPC `index` runs on `actor`, with its arguments in `data`. `peer` called it.
    ONREP_EVENT_RPC = 10,
    /// The local player holds all that was relevant when it became ready.
    ONREP_EVENT_SYNCED = 11,
    /// Something was clamped, put back or dropped. See `code` and `text`.
    ONREP_EVENT_WARNING = 12,
    /// `actor`, of a class that is kept when irrelevant or unready, went out of sight or came back.
    /// ONREP_EVENT_IS_RELEVANT tells which.
    ONREP_EVENT_RELEVANCY = 13,
    /// The keyed array in field `index` gained the element now at `element`. A collection's
    /// elements have no position, so here and in the next event the new one is in `data`.
    ONREP_EVENT_ELEMENT_ADDED = 14,
    /// The element now at `element` differs from `old_value`, which had the same key.
    ONREP_EVENT_ELEMENT_CHANGED = 15,
    /// The element in `old_value`, which stood at `element`, is gone from the keyed array.
    ONREP_EVENT_ELEMENT_REMOVED = 16,
    /// This client's level is not the server's, whose name is in `text`; "" is none. The client
    /// counts as unready until it loads that one: see onrep_load_level.
    ONREP_EVENT_LEVEL = 17,
    /// From onrep_next_step: move `actor` by one tick, with the input in `data`.
    ONREP_EVENT_STEP = 18,
    /// From onrep_next_step, on a server: `actor` is about to take its owner-written fields from
    /// the state struct in `data`, a sample of its owner's, unless the game calls
    /// onrep_refuse_call.
    ONREP_EVENT_WRITE = 19,
    /// The server turned down the reliable Server RPC `index` that this machine's player called on
    /// `actor`. `code` is ONREP_ERROR_REFUSED or ONREP_ERROR_RATE, and `text` says why.
    ONREP_EVENT_CALL_REFUSED = 20,
    /// The owner of `actor`, whose class has ONREP_NOTIFY_RELATIONS, is now `peer`. `old_value`
    /// points to the former onrep_peer.
    ONREP_EVENT_OWNER = 21,
    /// Likewise, onrep_parent_of has a new answer. `old_value` points to the former onrep_actor.
    ONREP_EVENT_PARENT = 22,
    /// From onrep_next_step, with ONREP_WORLD_PHYSICS: a tick's steps are done, so move the bodies
    /// by one tick. It comes in each tick, and with ONREP_EVENT_IS_REPLAY for each replayed one.
    /// `tick` is the server's that it stands for, or 0 while a client cannot tell.
    ONREP_EVENT_PHYSICS = 23,
    /// Likewise: a replay begins. All that this client predicts is back at the server's `tick`, so
    /// set the bodies from those actors.
    ONREP_EVENT_RESTORE = 24
};

/// The bits of onrep_event::flags.
enum onrep_event_flag {
    /// On a spawn and its initial OnReps: the actor has been relevant here since it was made.
    /// Without the flag it is only newly seen, as after a late join.
    ONREP_EVENT_IS_NEW = 1,
    /// This OnRep or element event follows the spawn, and compares with the class's default.
    ONREP_EVENT_IS_INITIAL = 2,
    /// This OnRep comes from a prediction, or this step runs ahead of the server.
    ONREP_EVENT_IS_PREDICTED = 4,
    /// On a role change: the actor was torn off, and is now this machine's own.
    ONREP_EVENT_IS_TORN_OFF = 8,
    /// On ONREP_EVENT_PEER_JOINED and ONREP_EVENT_PEER_READY: the peer is ready.
    ONREP_EVENT_IS_READY = 16,
    /// On ONREP_EVENT_RELEVANCY: the actor is relevant again, and its state is current.
    ONREP_EVENT_IS_RELEVANT = 32,
    /// This step has run here before, and runs again after a correction: play no effect.
    ONREP_EVENT_IS_REPLAY = 64,
    /// On ONREP_EVENT_PEER_LEFT and ONREP_EVENT_PEER_REFUSED: this machine's own onrep_close or
    /// onrep_kick ended the connection.
    ONREP_EVENT_IS_ENDED_HERE = 128,
    /// On ONREP_EVENT_WRITE: the owner has marked a teleport since its last accepted sample.
    ONREP_EVENT_IS_TELEPORT = 256
};

/// One event. It and all that it points to belong to the library, and last until the next poll or,
/// for a step, the next step. Members that do not apply are zero, or ONREP_NO_INDEX for an index.
typedef struct onrep_event {
    uint32_t size;     ///< The bytes that this version of the library fills in.
    uint32_t type;     ///< An onrep_event_type.
    onrep_actor actor; ///< The actor concerned.
    /// The peer concerned. For an RPC, the player whose machine called it; null if that was a
    /// dedicated server or, on a client, the server.
    onrep_peer peer;
    uint64_t tick; ///< The server tick of the actor's state.
    double age;    ///< On a spawn: the seconds since the actor was made.
    /// An RPC's arguments, a step's input, an owner's write, a collection's element, or a ticket.
    const void *data;
    /// The field's value before this OnRep, or the element's before this element event. NULL in a
    /// collection's OnRep.
    const void *old_value;
    /// A state struct in which this field, with its count, is as it was, or NULL. The rest is
    /// unspecified.
    const void *old_state;
    /// A reason or a warning in words that can be shown alone: printable UTF-8, never NULL. After a
    /// kick or a close it is the text that was given, or else the reason's name.
    const char *text;
    uint32_t class_id;    ///< The actor's class.
    uint32_t index;       ///< The field or the RPC.
    uint32_t element;     ///< The position in a keyed array.
    uint32_t flags;       ///< A set of onrep_event_flag.
    uint32_t reason;      ///< An onrep_reason.
    onrep_result code;    ///< The cause of a warning or a refused call.
    uint32_t data_size;   ///< The bytes at `data`.
    uint32_t reserved;    ///< Zero.
    onrep_actor replaced; ///< On a spawn: the stand-in that this actor replaces, now stale.
} onrep_event;

/// A callback for an event. It may do anything but destroy the world or re-enter the frame's calls:
/// polling, dispatching, ticking, stepping, setting the time, receiving and sending.
typedef void (*onrep_event_fn)(onrep_world *world, const onrep_event *event);

/// Applies the next change and returns its event, or returns NULL when none is left. It runs
/// validators, but no other callback. From within a callback it fails, and returns NULL.
ONREP_API const onrep_event *onrep_poll(onrep_world *world);

/// Polls every event, and gives each to its callback from the schema's tables, or to the world's
/// `on_event` if it has none.
ONREP_API onrep_result onrep_dispatch(onrep_world *world);

ONREP_END
#endif
