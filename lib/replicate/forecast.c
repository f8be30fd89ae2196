/* Numbers the few recipes that a tick's clients share, and encodes each actor once for each.
 *
 * The records go to trays that lie side by side, one for each client: with a thousand clients,
 * reaching into each one's own memory would cost more than the encoding. */
#include "replicate/forecast.h"

#include "replicate/lookahead.h"
#include "replicate/slots.h"

/* Where whole ticks lag further behind the newest payload, each slot's own acks serve it better. */
enum { MOST_LAG_TICKS = 3, SPARE_RECORDS = 12, REPEAT_BATCH = 16 };

/* Returns the recipe's number, or 0 if there are too many. */
static uint32_t number_recipe(onr_sender *sender, onr_recipe wanted) {
    for (uint32_t i = 1; i < sender->recipe_count; i++) {
        const onr_recipe *recipe = &sender->recipes[i];
        if (onr_same_ages(recipe->ages, wanted.ages) && recipe->edition == wanted.edition) return i;
    }
    if (sender->recipe_count == ONR_MAX_RECIPES) return 0;
    sender->recipes[sender->recipe_count] = wanted;
    sender->deepest = ONR_MAX(sender->deepest, (uint32_t)wanted.ages.age + wanted.ages.span);
    sender->has_old_edition |= wanted.edition != onr_coder_newest(sender->coder);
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
    sender->deepest = 0;
    sender->has_old_edition = false;
    sender->forecasts.count = ONR_FIRST_FORECAST;
    for (uint32_t place = 0; place < sender->remotes.count; place++) {
        const onr_remote *remote = sender->remotes.items[place];
        onr_tray *tray = onr_tray_of(sender, remote);
        if (!tray) continue;
        /* Sized by the last tick. What does not fit takes the long way for once. */
        uint32_t wanted = tray->next - tray->first, room = wanted + wanted / 8 + SPARE_RECORDS;
        uint32_t recipe = forecast_recipe(sender, remote);
        if (!recipe || !ONR_RESERVE(sender->work->heap, &sender->ready, (size_t)total + room))
            recipe = room = 0;
        *tray = (onr_tray){.first = total, .next = total, .end = total + room, .recipe = recipe};
        total += room;
    }
    /* One sweep brings them into the cache much sooner than the scattered writes would. */
    if (total) memset(sender->ready.items, 0, total * sizeof *sender->ready.items);
}

onr_packed onr_encode_replica(onr_sender *sender, const onr_replica *replica,
                              const onr_recipe *recipe, const uint8_t *filter) {
    const onr_history *history = &replica->history;
    onr_basis basis = onr_basis_of(history, sender->tick, recipe->ages);
    if (!basis.newer || !basis.older) return 0;
    size_t start = sender->code_bits.bits;
    if (onr_coder_wants_sample(sender->coder, replica->subject.actor.type, filter))
        onr_coder_sample(sender->coder, replica->subject.actor.type, &basis,
                         onr_history_frame(history, 0), filter);
    onr_encode(sender->coder, recipe->edition, replica->subject.actor.type, &basis,
               onr_history_frame(history, 0), filter, &sender->code_bits);
    return onr_pack_record(sender, start);
}

/* For a history with a frame in every tick that far back. */
static inline onr_basis dense_basis(const onr_history *history, onr_ages ages) {
    return (onr_basis){onr_history_frame(history, ages.age),
                       onr_history_frame(history, (uint32_t)ages.age + ages.span), ages.age,
                       ages.span};
}

/* Adds a record to `forecasts` for each of the `wanted` recipes, and says where in `places`. */
static void encode_recipes(onr_sender *sender, const onr_replica *replica, uint32_t wanted,
                           uint32_t *places) {
    const onr_history history = replica->history;
    uint32_t first = sender->forecasts.count, count = 0;
    onr_basis bases[ONR_MAX_RECIPES];
    if (onr_history_is_dense(&history, sender->tick, sender->deepest)) {
        for (uint32_t left = wanted; left; left &= left - 1) {
            bases[count] = dense_basis(&history, sender->recipes[onr_lowest_bit(left)].ages);
            places[onr_lowest_bit(left)] = first + count++;
        }
    } else {
        for (uint32_t left = wanted; left; left &= left - 1) {
            uint32_t number = onr_lowest_bit(left);
            bases[count] = onr_basis_of(&history, sender->tick, sender->recipes[number].ages);
            places[number] = bases[count].older ? first + count++ : ONR_NO_RECORD;
        }
    }
    if (count == 0) return;
    sender->forecasts.count += count;
    onr_packed *records = sender->forecasts.items;
    bool are_all_packed = onr_encode_packed(sender->coder, replica->subject.actor.type, bases,
                                            count, onr_history_frame(&history, 0), records + first);
    if (are_all_packed && !sender->has_old_edition) return;
    for (uint32_t left = wanted; left; left &= left - 1) {
        const onr_recipe *recipe = &sender->recipes[onr_lowest_bit(left)];
        uint32_t place = places[onr_lowest_bit(left)];
        if (place == ONR_NO_RECORD ||
            (records[place] && recipe->edition == onr_coder_newest(sender->coder)))
            continue;
        onr_packed record = onr_encode_replica(sender, replica, recipe, NULL);
        records[place] = onr_packed_bits(record) <= ONR_MAX_RECORD_BITS ? record : 0;
    }
}

/* False when memory runs out. */
static bool reserve_forecasts(onr_sender *sender) {
    size_t wanted = (size_t)sender->forecasts.count + ONR_MAX_RECIPES;
    if (wanted <= sender->forecasts.capacity) return true;
    if (!ONR_RESERVE(sender->work->heap, &sender->forecasts, wanted)) return false;
    memset(sender->forecasts.items, 0, ONR_FIRST_FORECAST * sizeof(onr_packed));
    return true;
}

/* A bit for each recipe that an observer has. */
static uint32_t wanted_recipes(const onr_sender *sender, const onr_replica *replica) {
    if (replica->observers.count == sender->remotes.count)
        return (uint32_t)onr_low_bits(~1U, sender->recipe_count);
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < replica->observers.count; i++)
        wanted |= 1U << sender->trays.items[replica->observers.items[i].peer_index].recipe;
    return wanted & ~1U;
}

static void fill_trays(onr_sender *sender, const onr_replica *replica, const uint32_t *places) {
    const onr_observer *observers = replica->observers.items;
    onr_tray *trays = sender->trays.items;
    onr_ready_record *ready = sender->ready.items;
    for (size_t i = 0, count = replica->observers.count; i < count; i++) {
        onr_observer observer = observers[i];
        if (observer.is_away) continue;
        onr_tray *tray = &trays[observer.peer_index];
        uint32_t next = tray->next++;
        if (next < tray->end) ready[next] = (onr_ready_record){observer.slot, places[tray->recipe]};
    }
}

/* Without memory for this, its repeats take the long way. */
static void note_stir(onr_sender *sender, onr_replica *replica) {
    if (replica->stir_number) {
        sender->stirring.items[replica->stir_number - 1].tick = sender->tick;
    } else if (ONR_PUSH(sender->work->heap, &sender->stirring,
                        ((onr_stir){replica, sender->tick}))) {
        replica->stir_number = sender->stirring.count;
    }
}

void onr_end_stir(onr_sender *sender, onr_replica *replica) {
    if (!replica->stir_number) return;
    onr_stir last = sender->stirring.items[--sender->stirring.count];
    sender->stirring.items[replica->stir_number - 1] = last;
    last.replica->stir_number = replica->stir_number;
    replica->stir_number = 0;
}

bool onr_forecast_records(onr_sender *sender, onr_replica *replica) {
    if (replica->observers.count == 0) return true;
    if (!reserve_forecasts(sender)) return false;
    uint32_t places[ONR_MAX_RECIPES];
    encode_recipes(sender, replica, wanted_recipes(sender, replica), places);
    fill_trays(sender, replica, places);
    bool are_dirty = replica->stir_number && !replica->has_cleaned_slot &&
                     sender->stirring.items[replica->stir_number - 1].tick + 1 == sender->tick;
    replica->has_cleaned_slot = false;
    note_stir(sender, replica);
    return are_dirty;
}

/* Returns whether any observer still needs a record. */
static bool forecast_repeat(onr_sender *sender, const onr_replica *replica) {
    if (!reserve_forecasts(sender)) return false;
    /* As onr_owes_rest says, one that glides must arrive twice. */
    bool glides = replica->subject.actor.type->motion & ONREP_INTERPOLATE;
    uint64_t rest = sender->tick - replica->history.newest_tick;
    uint32_t places[ONR_MAX_RECIPES], wanted = wanted_recipes(sender, replica);
    for (uint32_t left = wanted; left; left &= left - 1) {
        uint32_t number = onr_lowest_bit(left);
        onr_ages ages = sender->recipes[number].ages;
        if (glides ? ages.span == 0 || (uint32_t)ages.age + ages.span > rest : ages.age > rest)
            continue;
        places[number] = ONR_AT_REST;
        wanted &= ~(1U << number);
    }
    encode_recipes(sender, replica, wanted, places);
    fill_trays(sender, replica, places);
    return wanted != 0;
}

void onr_forecast_repeats(onr_sender *sender) {
    onr_stir *stirring = sender->stirring.items;
    for (uint32_t end = sender->stirring.count; end > 0;) {
        onr_replica *batch[REPEAT_BATCH];
        uint32_t count = 0;
        for (; end > 0 && count < REPEAT_BATCH; end--) {
            batch[count] = stirring[end - 1].replica;
            count += stirring[end - 1].tick != sender->tick;
        }
        onr_prefetch_replicas(batch, count);
        for (uint32_t i = 0; i < count; i++) {
            if (!forecast_repeat(sender, batch[i])) onr_end_stir(sender, batch[i]);
        }
    }
}
