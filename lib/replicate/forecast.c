/* Numbers the few recipes that a tick's clients share, and encodes each actor once for each.
 *
 * The records go to trays that lie side by side, one for each client: with a thousand clients,
 * reaching into each one's own memory would cost more than the encoding. */
#include "replicate/forecast.h"

#include "replicate/slots.h"

/* Where whole ticks lag further behind the newest payload, each slot's own acks serve it better. */
enum { MOST_LAG_TICKS = 3, SPARE_RECORDS = 8 };

/* Returns the recipe's number, or 0 if there are too many. */
static uint32_t number_recipe(onr_sender *sender, onr_recipe wanted) {
    for (uint32_t i = 1; i < sender->recipe_count; i++) {
        const onr_recipe *recipe = &sender->recipes[i];
        if (onr_same_ages(recipe->ages, wanted.ages) && recipe->edition == wanted.edition) return i;
    }
    if (sender->recipe_count == ONR_MAX_RECIPES) return 0;
    sender->recipes[sender->recipe_count] = wanted;
    return sender->recipe_count++;
}

static uint32_t forecast_recipe(onr_sender *sender, const onr_remote *remote) {
    if (!remote->whole_tick || remote->whole_tick + MOST_LAG_TICKS < remote->acked_tick) return 0;
    uint64_t age = sender->tick - remote->whole_tick;
    onr_ages ages = onr_best_ages(age, remote->whole_bits, sender->window);
    if (ages.age == 0) return 0;
    return number_recipe(sender, (onr_recipe){ages, onr_usable_edition(sender, remote)});
}

bool onr_add_tray(onr_sender *sender, const onr_remote *remote) {
    uint32_t index = onr_index_of(remote->viewer.peer.handle);
    while (sender->trays.count <= index) {
        if (!ONR_PUSH(sender->work->heap, &sender->trays, (onr_tray){0})) return false;
    }
    sender->trays.items[index] = (onr_tray){0};
    return true;
}

void onr_open_trays(onr_sender *sender) {
    uint32_t total = 0;
    sender->recipe_count = 1;
    for (onr_node *node = sender->remotes.first; node; node = node->next) {
        onr_remote *remote = onr_remote_at(node);
        onr_tray *tray = onr_tray_of(sender, remote);
        if (!tray) continue;
        /* Sized by the last tick. What does not fit takes the long way for once. */
        uint32_t room = tray->wanted + tray->wanted / 4 + SPARE_RECORDS;
        uint32_t recipe = forecast_recipe(sender, remote);
        if (!recipe || !ONR_RESERVE(sender->work->heap, &sender->ready, (size_t)total + room))
            recipe = room = 0;
        *tray = (onr_tray){.first = total, .room = room, .recipe = recipe};
        total += room;
    }
}

void onr_close_trays(onr_sender *sender) {
    for (onr_node *node = sender->remotes.first; node; node = node->next) {
        onr_remote *remote = onr_remote_at(node);
        const onr_tray *tray = onr_tray_of(sender, remote);
        if (!tray) continue;
        onr_slot_word *words = remote->words.items;
        const onr_ready_record *ready = sender->ready.items;
        for (uint32_t i = tray->first, end = i + onr_tray_count(tray); i < end; i++) {
            uint32_t index = ready[i].slot;
            if (!(words[index / 64].dirty >> index % 64 & 1)) onr_mark_dirty(remote, index);
        }
    }
}

onr_packed onr_encode_replica(onr_sender *sender, const onr_replica *replica,
                              const onr_recipe *recipe, const uint8_t *filter) {
    const onr_history *history = &replica->history;
    onr_basis basis = onr_basis_of(history, sender->tick, recipe->ages);
    if (!basis.newer || !basis.older) return 0;
    size_t start = sender->code_bits.bits;
    onr_encode(sender->coder, recipe->edition, replica->subject.actor.type, &basis,
               onr_history_frame(history, 0), filter, &sender->code_bits);
    return onr_pack_record(sender, start);
}

void onr_forecast_records(onr_sender *sender, const onr_replica *replica) {
    const onr_observer *observers = replica->observers.items;
    onr_tray *trays = sender->trays.items;
    onr_ready_record *ready = sender->ready.items;
    onr_packed records[ONR_MAX_RECIPES];
    uint32_t count = replica->observers.count, wanted = 0;
    for (uint32_t i = 0; i < count; i++) wanted |= 1U << trays[observers[i].peer_index].recipe;
    for (wanted &= ~1U; wanted; wanted &= wanted - 1) {
        uint32_t recipe = onr_lowest_bit(wanted);
        onr_packed record = onr_encode_replica(sender, replica, &sender->recipes[recipe], NULL);
        records[recipe] = onr_packed_bits(record) <= ONR_MAX_RECORD_BITS ? record : 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        onr_observer observer = observers[i];
        if (observer.is_away) continue;
        onr_tray *tray = &trays[observer.peer_index];
        uint32_t place = tray->wanted++;
        if (place < tray->room) {
            ready[tray->first + place] = (onr_ready_record){records[tray->recipe], observer.slot};
        } else {
            onr_mark_dirty(observer.remote, observer.slot);
        }
    }
}
