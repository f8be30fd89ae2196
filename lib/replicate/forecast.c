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
    sender->newest_edition = onr_coder_newest(sender->coder);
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

void onr_close_trays(onr_sender *sender) {
    const onr_ready_record *ready = sender->ready.items;
    for (uint32_t place = 0; place < sender->remotes.count; place++) {
        onr_remote *remote = sender->remotes.items[place];
        const onr_tray *tray = onr_tray_of(sender, remote);
        onr_prefetch_slot_words(sender, place);
        if (!tray) continue;
        const onr_slot_word *words = remote->words.items;
        for (uint32_t i = tray->first, end = onr_tray_end(tray); i < end; i++) {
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

/* Adds a record to `forecasts` for each of the `wanted` recipes, and says where in `places`. */
static void encode_recipes(onr_sender *sender, const onr_replica *replica, uint32_t wanted,
                           uint32_t *places) {
    const onr_history history = replica->history;
    uint64_t tick = sender->tick;
    uint32_t first = sender->forecasts.count;
    onr_packed *records = sender->forecasts.items + first;
    onr_basis bases[ONR_MAX_RECIPES];
    const onr_recipe *recipes[ONR_MAX_RECIPES];
    uint32_t count = 0;
    for (; wanted; wanted &= wanted - 1) {
        uint32_t number = onr_lowest_bit(wanted);
        recipes[count] = &sender->recipes[number];
        onr_basis basis = onr_basis_of(&history, tick, recipes[count]->ages);
        bases[count] = basis;
        places[number] = basis.newer && basis.older ? first + count++ : ONR_NO_RECORD;
    }
    if (count == 0) return;
    onr_encode_packed(sender->coder, replica->subject.actor.type, bases, count,
                      onr_history_frame(&history, 0), records);
    for (uint32_t i = 0; i < count; i++) {
        if (records[i] && recipes[i]->edition == sender->newest_edition) continue;
        onr_packed record = onr_encode_replica(sender, replica, recipes[i], NULL);
        records[i] = onr_packed_bits(record) <= ONR_MAX_RECORD_BITS ? record : 0;
    }
    sender->forecasts.count += count;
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

/* False if a tray had no room. */
static bool fill_trays(onr_sender *sender, const onr_replica *replica, const uint32_t *places) {
    const onr_observer *observers = replica->observers.items;
    onr_tray *trays = sender->trays.items;
    onr_ready_record *ready = sender->ready.items;
    bool has_overflowed = false;
    for (size_t i = 0, count = replica->observers.count; i < count; i++) {
        onr_observer observer = observers[i];
        if (observer.is_away) continue;
        onr_tray *tray = &trays[observer.peer_index];
        uint32_t next = tray->next++;
        if (next < tray->end) {
            ready[next] = (onr_ready_record){observer.slot, places[tray->recipe]};
        } else {
            has_overflowed = true;
        }
    }
    return !has_overflowed;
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
    note_stir(sender, replica);
    return fill_trays(sender, replica, places);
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
