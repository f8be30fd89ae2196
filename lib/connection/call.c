/* The arguments of RPCs: checking, encoding and decoding them. */
#include "connection/call.h"

#include "actors/events.h"
#include "codec/absolute.h"

/* Leaves the argument's lanes in the workspace's `blob_lanes`, and returns how many there are. */
static uint32_t capture_arg(onr_workspace *work, const onr_field *field, const void *args,
                            uint32_t *faults) {
    if (field->is_blob) return onr_capture_blob(field, args, NULL, work->blob_lanes, faults);
    memset(work->blob_lanes, 0, field->lane_count * sizeof(uint32_t));
    *faults |= onr_capture(field, args, work->blob_lanes);
    return field->lane_count;
}

onrep_result onr_check_args(onr_workspace *work, const onr_class *type, const onr_rpc *rpc,
                            const void *args, onrep_error *error) {
    for (uint32_t i = 0; i < rpc->args.field_count; i++) {
        uint32_t faults = 0;
        capture_arg(work, &rpc->args.fields[i], args, &faults);
        if (!faults) continue;
        return onr_fail(error, ONREP_ERROR_VALUE, "class \"%s\", RPC \"%s\", argument \"%s\": %s",
                        type->desc->name, rpc->desc->name, rpc->args.fields[i].desc->name,
                        onr_fault_text(faults));
    }
    return ONREP_OK;
}

onrep_result onr_check_translation(onr_workspace *work, const onr_class *type, const onr_rpc *rpc,
                                   const void *args, onrep_error *error) {
    const onr_rpc_pair *pair = onr_pair_of_rpc(onr_servers_class(work, type), rpc);
    if (!pair) {
        return onr_fail(error, ONREP_ERROR_SCHEMA,
                        "class \"%s\", RPC \"%s\": the server's schema lacks it", type->desc->name,
                        rpc->desc->name);
    }
    const onr_field *unfit =
        onr_translate_args(pair, ONR_THEIRS, args, work->translator->values[ONR_THEIRS]);
    if (!unfit) return ONREP_OK;
    return onr_fail(
        error, ONREP_ERROR_VALUE,
        "class \"%s\", RPC \"%s\", argument \"%s\": it does not fit the server's schema",
        type->desc->name, rpc->desc->name, unfit->desc->name);
}

static void put_call_body(onr_workspace *work, const onr_rpc *rpc, const void *args,
                          uint64_t view_stamp) {
    onr_put_golomb(&work->message, rpc->index, 0);
    if (rpc->desc->flags & ONREP_TIMED) onr_put_golomb(&work->message, view_stamp, ONR_STAMP_ORDER);
    for (uint32_t i = 0; i < rpc->args.field_count; i++) {
        const onr_field *field = &rpc->args.fields[i];
        uint32_t faults = 0;
        uint32_t count = capture_arg(work, field, args, &faults);
        if (field->is_blob) {
            onr_put_blob(&work->message, field, NULL, work->blob_lanes, count);
        } else {
            onr_put_lanes(&work->message, field, work->blob_lanes);
        }
    }
}

typedef struct named_actors {
    onr_registry *registry;
    onr_actor **actors; /* NULL only counts them */
    uint32_t count;
} named_actors;

static uint64_t note_actor(void *context, uint32_t type, uint64_t handle) {
    named_actors *named = context;
    onr_actor *actor = type == ONREP_ACTOR ? onr_find(named->registry, handle) : NULL;
    if (!actor || !(actor->mirror || onr_is_still_sent(named->registry, actor))) return handle;
    if (named->actors) named->actors[named->count] = onr_hold(actor);
    named->count++;
    return handle;
}

static uint32_t list_actors(onr_registry *registry, const onr_rpc *rpc, const void *args,
                            onr_actor **actors) {
    void *visited; /* a visit that changes no handle writes nothing */
    memcpy(&visited, &args, sizeof visited);
    named_actors named = {registry, actors, 0};
    for (uint32_t i = 0; i < rpc->args.field_count; i++) {
        if (rpc->args.fields[i].has_references)
            onr_visit_references(&rpc->args.fields[i], visited, note_actor, &named);
    }
    return named.count;
}

static size_t call_size(uint32_t actor_count, size_t bytes) {
    return sizeof(onr_call) + actor_count * sizeof(onr_actor *) + bytes;
}

static onr_call *wrap_message(onr_workspace *work, const onr_rpc *rpc, uint32_t actor_count) {
    uint32_t size = (uint32_t)onr_writer_size(&work->message);
    onr_call *call =
        work->message.has_failed ? NULL : onr_alloc(work->heap, call_size(actor_count, size));
    if (!call) return NULL;
    *call = (onr_call){
        .holders = 1, .size = size, .rpc = rpc, .time = work->now, .actor_count = actor_count};
    call->bytes = memcpy(call->actors + actor_count, work->message.bytes, size);
    return call;
}

onr_call *onr_call_create(onr_workspace *work, onr_actor *actor, const onr_rpc *rpc,
                          const void *args, uint64_t view_stamp) {
    onr_writer *message = onr_begin_message(work, ONR_CALL);
    onr_put_handle(message, actor->handle);
    if (work->translator) {
        const onr_rpc_pair *pair = onr_pair_of_rpc(onr_servers_class(work, actor->type), rpc);
        void *translated = work->translator->values[ONR_THEIRS];
        onr_translate_args(pair, ONR_THEIRS, args, translated);
        put_call_body(work, pair->rpc[ONR_THEIRS], translated, view_stamp);
    } else {
        put_call_body(work, rpc, args, view_stamp);
    }
    onr_call *call = wrap_message(work, rpc, 1 + list_actors(work->registry, rpc, args, NULL));
    if (!call) return NULL;
    call->actors[0] = onr_hold(actor);
    list_actors(work->registry, rpc, args, call->actors + 1);
    return call;
}

onr_call *onr_note_create(onr_workspace *work) {
    return wrap_message(work, NULL, 0);
}

void onr_call_release(onr_workspace *work, onr_call *call) {
    if (!call || --call->holders > 0) return;
    for (uint32_t i = 0; i < call->actor_count; i++) onr_let_go(work->registry, call->actors[i]);
    onr_free(work->heap, call, call_size(call->actor_count, call->size));
}

const onr_rpc *onr_rpc_from_wire(const onr_workspace *work, const onr_class *type, uint64_t index) {
    if (!work->translator) return index < type->desc->rpc_count ? &type->rpcs[index] : NULL;
    const onr_class_pair *pair = onr_servers_class(work, type);
    bool is_known = pair && index < pair->rpc_partners.count[ONR_THEIRS];
    return is_known ? pair->rpcs[index].rpc[ONR_OURS] : NULL;
}

const onr_field *onr_get_args(onr_workspace *work, const onr_rpc *rpc, onr_reader *reader,
                              void *args) {
    for (uint32_t i = 0; i < rpc->args.field_count; i++) {
        const onr_field *field = &rpc->args.fields[i];
        uint32_t count = field->lane_count;
        if (field->is_blob) {
            count = onr_get_blob(reader, field, NULL, work->blob_lanes);
        } else {
            onr_get_lanes(reader, field, work->blob_lanes);
        }
        if (onr_reader_failed(reader) || onr_restore(field, work->blob_lanes, count, args))
            return field;
    }
    return NULL;
}

onrep_event onr_call_event(const onr_call *call) {
    onrep_event event = onr_make_event(NULL, ONREP_EVENT_RPC, NULL);
    event.actor = call->actors[0]->handle;
    event.class_id = call->actors[0]->type->id;
    event.index = call->rpc->index;
    return event;
}

void onr_count_call(onr_workspace *work, onr_tally *tally, const onr_call *call) {
    work->registry->stats.rpcs_sent++;
    if (!work->profiler) return;
    const onr_class *type = call->actors[0]->type;
    onr_count(work->profiler, tally, type, onr_rpc_cell(type, call->rpc->index),
              (size_t)call->size * 8);
}

void onr_warn_of_call(onr_registry *registry, onrep_event about, onrep_result code,
                      const char *why) {
    registry->stats.rpcs_dropped++;
    about.data = NULL;
    about.data_size = 0;
    if (about.class_id == ONREP_NO_INDEX || about.index == ONREP_NO_INDEX) {
        onr_warn(registry, about, code, "an RPC was dropped: %s", why);
        return;
    }
    const onr_class *type = &registry->schema->classes[about.class_id];
    onr_warn(registry, about, code, "class \"%s\", RPC \"%s\" was dropped: %s", type->desc->name,
             type->rpcs[about.index].desc->name, why);
}
